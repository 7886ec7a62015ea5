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
    bool isDamped = false;
};

/// The arrays of a JointGraph, on the host.
struct MechanismLayout {
    std::vector<JointNode> nodes;
    std::vector<FactorBlock> blocks;
    std::vector<Product> products;
    std::vector<FactorUpdate> updates;
    u32 equationCount = 0;
};

/// Fills in the joints' nodes, first equations and mechanisms, and the couplings' first equations. On entry,
/// Mechanism::needsDirect says whether the joint itself does. The layout of a mechanism depends only on the order of
/// its own joints, which are in the order of their ids. `bodyAt(slot)` is asked only for dynamic bodies.
MechanismLayout layOutMechanisms(std::span<Joint> joints, std::span<Coupling> couplings,
                                 const std::function<const JointedBody&(u32)>& bodyAt);

}  // namespace scree
