#pragma once

// Finds the mechanisms among the joints, decides how each is to be solved, and lays out the direct solver's factor.

#include <functional>
#include <span>
#include <vector>

#include "rigid/step/refinement/joint_graph.h"

namespace scree {

/// What a joint needs to know of a body.
struct JointedBody {
    u32 slot = kNone;
    InverseMass inverseMass{};  ///< Zero unless it is dynamic.
    Vec3 centreOfMass{0};
    float size = 0;
    bool isDamped = false, hasLockedAxes = false;
};

/// The arrays that a mechanism takes a range of.
enum GraphArray : u32 { kNodes, kBlocks, kProducts, kUpdates, kEquations, kGraphArrays };
using GraphCounts = std::array<u32, kGraphArrays>;

/// One mechanism's share of a JointGraph, on the host. Its indices count from zero until it is placed.
struct MechanismLayout {
    std::vector<Joint*> joints;
    std::vector<Coupling*> couplings;
    std::vector<JointNode> nodes;
    std::vector<FactorBlock> blocks;
    std::vector<Product> products;
    std::vector<FactorUpdate> updates;
    u32 equationCount = 0;

    [[nodiscard]] GraphCounts sizes() const;
    /// Adds where its ranges begin to its indices, and to those of its joints and couplings.
    void placeAt(const GraphCounts& first);
};

/// Fills in the joints' nodes, first equations and mechanisms, and the couplings' first equations. Couplings name
/// joints by their places. On entry, Mechanism::needsDirect says whether the joint itself does. The layout of a
/// mechanism depends only on the order of its own joints, which are in the order of their ids. `bodyAt(slot)` is asked
/// only for dynamic bodies.
std::vector<MechanismLayout> layOutMechanisms(std::span<Joint> joints, std::span<Coupling> couplings,
                                              const std::function<const JointedBody&(u32)>& bodyAt);

}  // namespace scree
