#pragma once

// The layout of the direct solver's sparse factor, which the host works out for each mechanism whose joints change.

#include "rigid/step/solver/joint.h"

namespace scree {

/// A dynamic body that has joints. Nodes of one round do not neighbour each other, and are eliminated together.
struct JointNode {
    u32 slot;
    u32 round;     ///< kNone in a mechanism that is not direct.
    Range blocks;  ///< Its diagonal block, and then one for each neighbour that is eliminated later.
};

/// A 6x6 block of the factor.
struct FactorBlock {
    u32 rowNode, columnNode;
    Range products, updates;
};

/// Adds to a block, for each of `count` equations, its weight times the outer product of two of its terms.
struct Product {
    u32 rowEquation, columnEquation;
    u32 entry;  ///< Of its joint, or kNone for a coupling.
    u32 count : 30;
    u32 rowSide : 1;
    u32 columnSide : 1;

    /// It is of one term with itself. Such products list all that acts on a node.
    [[nodiscard]] SCREE_HD bool isSquare() const { return rowEquation == columnEquation && rowSide == columnSide; }
};

/// Subtracts from a block one earlier block times the transpose of another.
struct FactorUpdate {
    u32 rowBlock, columnBlock;
};

struct JointGraph {
    Count couplingCount;  ///< Zero in a step that does nothing.
    const JointNode* nodes;
    const Coupling* couplings;
    const FactorBlock* blocks;
    const Product* products;
    const FactorUpdate* updates;
    u32 nodeCount, blockCount, equationCount;  ///< With the room that is not in use.

    /// The slot that stands for the mechanism if that is direct, and otherwise the end's own.
    [[nodiscard]] SCREE_HD u32 leaderOf(const Joint& joint, const JointEnd& end) const {
        return joint.mechanism.isDirect != 0 ? nodes[joint.mechanism.firstNode].slot : end.slot;
    }
};

}  // namespace scree
