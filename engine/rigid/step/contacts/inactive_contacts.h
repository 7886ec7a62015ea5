#pragma once

// An eighth of the contacts in a heap at rest are between bodies that are near, but apart. They are there to catch a
// body that a third one strikes. Where nothing moves that could do so, they are inactive: they take no colour, and the
// sweeps leave them out.

#include "rigid/step/contacts/pairs.h"
#include "rigid/step/refinement/mass_scaling.h"

namespace scree {

/// For Edge::isDistant. A gap must hold the travel of both bodies, and the turning or the fall of either.
SCREE_HD bool isDistant(const PreparedContact& contact, const Collider& a, const Collider& b) {
    const float least = tolerance::kCalmShare * min(a.margin(), b.margin());
    return totalOf(contact.impulses.normal) == 0 &&
           leastOf(contact.patch.separation) >
               max(max(a.boundsPadding, b.boundsPadding), least) + (length(a.travel) + length(b.travel));
}

/// How far a blow may reach in this step. A body that moves has a level, and each pair hands one less to the body at
/// its other end. A blow is spent on the gaps that it closes, so a faster body starts from a higher level.
struct Unrest {
    /// That of a body that barely moves. Two stages of the narrow phase spread it on their way.
    static constexpr u32 kLeastLevel = 3;

    u32* levels;  ///< By slot. Null if no contact is to be inactive.

    /// Returns whether its level needs SpreadUnrest.
    [[nodiscard]] SCREE_HD bool begin(const BodyArrays& bodies, u32 slot, const Collider& body,
                                      const StepSettings& settings) const {
        const BodyShapeData shape = bodies.shapeData[slot];
        const float fall = shape.motion == Motion::Dynamic ? settings.fallInStep() : 0;
        const float belt = shape.isConveyor ? length(bodies.surfaceVelocity[slot].value) : 0;
        const float own = length(body.travel) + body.boundsPadding - (fall + roundingAt(body.position));
        const float motion = mad(belt, settings.timestep, shape.motion == Motion::Static ? 0 : own);
        const RateMemory memory = bodies.rateMemory[slot];
        const float calm = memory.massLevel > 0
                               ? stirringSpeedFor(body.halfThickness(), memory, settings) * settings.timestep
                               : tolerance::kCalmShare * body.margin();
        const float pairs = min(motion / (2 * calm), tolerance::kMostBlowPairs);
        const u32 level = motion > calm ? kLeastLevel + static_cast<u32>(pairs) : 0;
        levels[slot] = level;
        return level > kLeastLevel;
    }

    /// The level that one body of a pair hands to the other, or zero if that has as much already.
    struct Rise {
        u32 slot, level;
    };

    [[nodiscard]] SCREE_HD Rise riseAcross(PairKey key) const {
        const u32 a = cachedLoad(levels[key.slotA()]);
        const u32 b = cachedLoad(levels[key.slotB()]);
        return {a < b ? key.slotA() : key.slotB(), max(a, b) > min(a, b) + 1 ? max(a, b) - 1 : 0};
    }

    /// Returns whether it raised a level. A fixed body passes nothing on.
    SCREE_HD bool apply(const BodyArrays& bodies, Rise rise) const {  // NOLINT(modernize-use-nodiscard)
        const bool raises = rise.level > 0 && bodies.inverseMass[rise.slot].linear > 0;
        if (raises) {
            fetchMax(levels[rise.slot], rise.level);
        }
        return raises;
    }

    SCREE_HD void spread(const BodyArrays& bodies, PairKey key) const {
        if (levels != nullptr) {
            apply(bodies, riseAcross(key));
        }
    }
};

/// For each batch of pairs, until no level rises. Few do, so a thread's time goes on loads, which a batch overlaps.
struct SpreadUnrest {
    static constexpr const char* kName = "spread unrest";
    static constexpr bool kRunsBesideOthers = true;
    static constexpr u32 kBatch = 6;
    Unrest unrest;
    BodyArrays bodies;
    PairArrays pairs;

    SCREE_HD static u32 batchesFor(u32 pairCount) { return (pairCount + kBatch - 1) / kBatch; }

    SCREE_HD bool operator()(u32 batch, u32 /*round*/) const {
        const u32 count = pairs.count.get();
        std::array<Unrest::Rise, kBatch> rises;
        SCREE_UNROLL
        for (u32 i = 0; i < kBatch; ++i) {
            rises[i] = unrest.riseAcross(pairs.key[min(batch + i * batchesFor(count), count - 1)]);
        }
        bool hasRisen = false;
        SCREE_UNROLL
        for (u32 i = 0; i < kBatch; ++i) {
            hasRisen |= unrest.apply(bodies, rises[i]);
        }
        return !hasRisen;
    }
};

/// For each pair.
struct KeepColours {
    static constexpr const char* kName = "keep colours";
    static constexpr bool kRunsBesideOthers = true;
    ConstraintGraph graph;
    const InverseMass* inverseMass;
    const Demand* demands;
    const u32* unrest;  ///< Unrest::levels.

    SCREE_HD void operator()(u32 index) const {
        Edge edge = loadWide(graph.edges[index]);
        if (isNeedless(edge)) {
            edge.colour = 0;
            edge.isInactive = 1;
            storeWide(graph.edges[index], edge);
        } else if (edge.colour != kIdle && graph.keepOrBid(index, inverseMass)) {
            graph.uncoloured.append(index);
        }
    }

private:
    /// A joint may pass on a blow from any distance. Outside a crowd, a row of bodies would show the blow's path. A
    /// sleeping contact must be ready for the step in which it wakes.
    [[nodiscard]] SCREE_HD bool isNeedless(const Edge& edge) const {
        if (edge.colour == kIdle || edge.isDistant == 0 || unrest == nullptr) {
            return false;
        }
        const auto disturbanceOf = [&](u32 slot) {
            return unrest[slot] | demands[slot].isJointed | graph.nodes[slot].asleep;
        };
        return (disturbanceOf(edge.slotA) | disturbanceOf(edge.slotB)) == 0 &&
               max(graph.nodes[edge.slotA].degree, graph.nodes[edge.slotB].degree) > tolerance::kCrowdContacts;
    }
};

}  // namespace scree
