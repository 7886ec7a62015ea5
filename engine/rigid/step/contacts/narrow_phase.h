#pragma once

// The stages that make every pair's manifold at the step's start.

#include "rigid/step/contacts/inactive_contacts.h"
#include "rigid/step/contacts/manifolds.h"
#include "rigid/step/refinement/contact_demands.h"

namespace scree {

struct NarrowPhase : ManifoldStage {
    const Collider* colliders;
    PairArrays oldPairs;
    MaterialTable materials;
    Demand* demands;
    Unrest unrest;
    u64* batchesToSpread;  ///< SpreadUnrest's count, which stays zero unless a body needs it.
    const StepSettings* settings;
    bool sleep;

    /// Such a pair is left to KeepSleepingContacts.
    [[nodiscard]] SCREE_HD bool hasSlept(PairKey key) const {
        return sleep && bodies.hasSlept(key.slotA()) && bodies.hasSlept(key.slotB());
    }

    /// Until the contacts are packed, that column holds what FindLastContacts has found.
    [[nodiscard]] SCREE_HD u32 lastContactOf(u32 pair) const { return pairs.contactOfPair[pair]; }

    template <class Collide>
    [[nodiscard]] SCREE_HD PairContact makeOverStep(PairKey key, u32 oldContact, const Collide& collide) const {
        return make(key, motionOverStep(bodies, colliders, key, settings->timestep),
                    {oldPairs.contact, oldPairs.impulses}, oldContact, *settings, collide);
    }

    [[nodiscard]] SCREE_HD PairContact stored(u32 pair) const {
        const Edge edge = loadWide(graph.edges[pair]);
        return {edge, edge.colour == kIdle ? PreparedContact{} : loadWide(prepared[pair])};
    }

    /// Raises a contact's demands, and returns Edge::isDistant. `marginOf(motion)` is the margin of the pair's thinner
    /// part.
    template <class MarginOf>
    [[nodiscard]] SCREE_HD bool assess(u32 pair, PairKey key, const PairContact& made, const MarginOf& marginOf) const {
        if (made.edge.colour == kIdle) {
            return false;
        }
        const PairMotion motion = motionOverStep(bodies, colliders, key, settings->timestep);
        const ContactDemands contact(bodies, key, made.contact, slopFor(marginOf(motion)), *settings);
        contact.raise(demands, motion, [&] { return materials.ofPair(bodies, pairs, pair, key).restitution; });
        return isDistant(made.contact, motion.a, motion.b);
    }
};

/// For each body.
struct ClearNodes : NarrowPhase {
    static constexpr const char* kName = "clear nodes";

    SCREE_HD void operator()(u32 slot) const {
        if (unrest.levels != nullptr && unrest.begin(bodies, slot, loadWide(colliders[slot]), *settings)) {
            raiseRarely(*batchesToSpread, SpreadUnrest::batchesFor(pairs.count.get()));
        }
        graph.clearNode(slot, 0);
        demands[slot] = {};
    }
};

/// For each pair. A search is a chain of loads, which a stage of its own can hide behind many more warps.
struct FindLastContacts : NarrowPhase {
    static constexpr const char* kName = "find last contacts";

    SCREE_HD void operator()(u32 pair) const {
        unrest.spread(bodies, pairs.key[pair]);
        const u32 old = oldPairs.findBefore(pairs, pair, bodies.previousSlot);
        pairs.contactOfPair[pair] = oldPairs.contactOf(old);
        if (pairs.key[pair].isOfParts()) {
            pairs.axis[pair] = old == kNone ? PackedDirection{} : oldPairs.axis[old];
        }
    }
};

/// For each pair of primitives.
struct BuildManifolds : NarrowPhase {
    static constexpr const char* kName = "build manifolds";
    static constexpr bool kRunsBesideOthers = true;

    SCREE_HD void operator()(u32 pair) const {
        const PairKey key = pairs.key[pair];
        const u32 oldContact = lastContactOf(pair);
        // SpreadUnrest may be running, and could not tell that it is done if levels also rose here.
        if (*batchesToSpread == 0) {
            unrest.spread(bodies, key);
        }
        if (key.isOfParts()) {
            return;
        }
        const bool isKept = hasSlept(key);
        PairContact made = isKept ? stored(pair) : makeOverStep(key, oldContact, CollidePrimitives{});
        const auto marginOf = [](const PairMotion& motion) { return min(motion.a.margin(), motion.b.margin()); };
        made.edge.isDistant = assess(pair, key, made, marginOf) ? 1 : 0;
        if (!isKept) {
            store(pair, key, made);
        }
    }
};

}  // namespace scree
