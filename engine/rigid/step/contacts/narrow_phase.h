#pragma once

// The stages that make every pair's manifold at the step's start.

#include "rigid/step/contacts/manifolds.h"
#include "rigid/step/refinement/contact_demands.h"

namespace scree {

struct ClearNodes {
    static constexpr const char* kName = "clear nodes";
    ConstraintGraph graph;
    Demand* demands;

    SCREE_HD void operator()(u32 slot) const {
        graph.clearNode(slot, 0);
        demands[slot] = {};
    }
};

struct NarrowPhase : ManifoldStage {
    const Collider* colliders;
    PairArrays oldPairs;
    MaterialTable materials;
    Demand* demands;
    const StepSettings* settings;
    bool sleep;

    /// Such a pair is left to KeepSleepingContacts.
    [[nodiscard]] SCREE_HD bool hasSlept(PairKey key) const {
        return sleep && bodies.hasSlept(key.slotA()) && bodies.hasSlept(key.slotB());
    }

    template <class Collide>
    SCREE_HD void buildOverStep(u32 pair, PairKey key, u32 oldContact, const Collide& collide) const {
        build(pair, key, motionOverStep(bodies, colliders, key, settings->timestep),
              {oldPairs.contact, oldPairs.impulses}, oldContact, *settings, collide);
    }

    /// `margin` is that of the pair's thinner part.
    SCREE_HD void raiseDemands(u32 pair, PairKey key, float margin) const {
        if (graph.edges[pair].colour != kIdle) {
            const ContactDemands contact(bodies, key, prepared[pair], slopFor(margin), *settings);
            contact.raise(demands, motionOverStep(bodies, colliders, key, settings->timestep),
                          [&] { return materials.ofPair(bodies, pairs, pair, key).restitution; });
        }
    }
};

/// For each pair of primitives.
struct BuildManifolds : NarrowPhase {
    static constexpr const char* kName = "build manifolds";

    SCREE_HD void operator()(u32 pair) const {
        if (const PairKey key = pairs.key[pair]; !key.isOfParts()) {
            if (!hasSlept(key)) {
                buildOverStep(pair, key, oldPairs.findContact(key, bodies.previousSlot), CollidePrimitives{});
            }
            raiseDemands(pair, key, min(colliders[key.slotA()].margin(), colliders[key.slotB()].margin()));
        }
    }
};

}  // namespace scree
