#pragma once

#include "collision/part_sweep.h"
#include "rigid/step/contacts/pairs.h"
#include "rigid/step/step_settings.h"

namespace scree {

/// Last step's impulses, moved onto this step's points.
struct WarmStart {
    PerPoint normal{};
    Vec3 friction{0};
    float twist = 0;

    SCREE_HD void add(const WarmStart& other) {
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            normal[i] += other.normal[i];
        }
        friction += other.friction;
        twist += other.twist;
    }
};

SCREE_HD PreviousPoints loadedPointsOf(const CachedContact& old, const Impulses& impulses) {
    const Tangents tangents = tangentsOf(old.normal);
    PreviousPoints previous;
    SCREE_UNROLL
    for (u32 i = 0; i < kMaxPoints; ++i) {
        const Vec3 was = mad(tangents.u, old.u[i], mad(tangents.v, old.v[i], old.armB));
        previous.position[i] = select(impulses.normal[i] > 0, was, previous.position[i]);
    }
    return previous;
}

/// Each old point hands its impulse to the nearest new one. Unlike a match by feature, that keeps the whole load
/// when clipping changes the number of points, as it does all the time between flush faces.
SCREE_HD WarmStart transferImpulses(const CachedContact& old, const Impulses& impulses, const PreviousPoints& previous,
                                    const Manifold& manifold, float scale) {
    WarmStart result;
    if (dot(old.normal, manifold.normal) < tolerance::kWarmStartCosine) {
        return result;
    }
    const Tangents tangents = tangentsOf(old.normal);
    SCREE_UNROLL
    for (u32 i = 0; i < kMaxPoints; ++i) {
        u32 nearest = 0;
        float least = kFar;
        SCREE_UNROLL
        for (u32 j = 0; j < kMaxPoints; ++j) {
            const float distance = squared(manifold.points.position[j] - previous.position[i]);
            const bool wins = manifold.points.separation[j] < kFar && distance < least;
            nearest = wins ? j : nearest;
            least = wins ? distance : least;
        }
        SCREE_UNROLL
        for (u32 j = 0; j < kMaxPoints; ++j) {
            result.normal[j] += j == nearest ? impulses.normal[i] * scale : 0;
        }
    }
    result.friction = mad(tangents.u, impulses.u, tangents.v * impulses.v) * scale;
    result.twist = impulses.twist * scale;
    return result;
}

/// The centre of pressure, or for a new contact the middle of the points that will touch first.
SCREE_HD Vec3 patchCentre(const Manifold& manifold, const PerPoint& loads, float deepest) {
    const bool loaded = totalOf(loads) > 1e-20F;
    Vec3 sum(0);
    float total = 0;
    SCREE_UNROLL
    for (u32 i = 0; i < kMaxPoints; ++i) {
        const float weight = loaded ? loads[i] : max(manifold.slop - (manifold.points.separation[i] - deepest), 0.0F);
        sum = mad(manifold.points.position[i], weight, sum);
        total += weight;
    }
    return sum * (1 / total);
}

/// The manifold as a flat patch.
SCREE_HD PreparedContact flatten(const Manifold& manifold, const WarmStart& inherited, float deepest) {
    const Vec3 centre = patchCentre(manifold, inherited.normal, deepest);
    const Tangents tangents = tangentsOf(manifold.normal);
    PreparedContact prepared{
        {manifold.normal, 0, centre - manifold.centreA, 0, centre, 0, {}, {}, manifold.points.separation},
        {inherited.normal, dot(inherited.friction, tangents.u), dot(inherited.friction, tangents.v), inherited.twist,
         0}};
    SCREE_UNROLL
    for (u32 i = 0; i < kMaxPoints; ++i) {
        const Vec3 offset = select(manifold.points.separation[i] < kFar, manifold.points.position[i] - centre, Vec3(0));
        prepared.patch.u[i] = dot(offset, tangents.u);
        prepared.patch.v[i] = dot(offset, tangents.v);
    }
    return prepared;
}

/// Two bodies over the time that one manifold serves for: the step, or a share of it if the pair is refined.
struct PairMotion {
    Collider a, b;
    Vec3 nudge;         ///< What rounding has left out of A's position, less that of B's.
    Vec3 turnA, turnB;  ///< Rotation vectors, at the present spins.
};

SCREE_HD PairMotion motionOverStep(const BodyArrays& bodies, const Collider* colliders, PairKey key, float timestep) {
    return {loadWide(colliders[key.slotA()]), loadWide(colliders[key.slotB()]),
            loadWide(bodies.remainder[key.slotA()]).value - loadWide(bodies.remainder[key.slotB()]).value,
            loadWide(bodies.velocity[key.slotA()].angular).value * timestep,
            loadWide(bodies.velocity[key.slotB()].angular).value * timestep};
}

/// The pair as it will be halfway through that time. Forces that kept the directions of the start would lag behind a
/// rocking body and feed it energy, as explicit Euler does a pendulum. A fast pair is moved by no more than the slop,
/// and left to its time of impact.
struct Midstep {
    Collider a, b;
    Vec3 nudge;   ///< To be added to A's position.
    float share;  ///< Of the time, by which the two have been moved.

    SCREE_HD explicit Midstep(const PairMotion& motion) : a(motion.a), b(motion.b) {
        const auto sweptBy = [](const Collider& c, Vec3 turn) { return length(turn) * (length(c.core) + c.radius); };
        const Vec3 closing = a.travel - b.travel;
        const float slop = slopFor(min(a.margin(), b.margin()));
        share = slop / max(length(closing) + sweptBy(a, motion.turnA) + sweptBy(b, motion.turnB), 2 * slop);
        a.rotation = compose(turnBy(motion.turnA * share), a.rotation);
        b.rotation = compose(turnBy(motion.turnB * share), b.rotation);
        nudge = mad(closing, share, motion.nudge);
    }
};

/// The manifold at mid-step, with the separations of the start.
template <class Collide>
SCREE_HD Manifold manifoldAtMidstep(const PairMotion& motion, const PreviousPoints& previous, const Collide& collide) {
    const Midstep midstep(motion);
    Manifold manifold = collide(midstep, previous);

    const Vec3 leverRate = cross(manifold.normal, motion.turnA - motion.turnB);
    const float closingAtB =
        dot(manifold.normal, motion.a.travel - motion.b.travel - cross(motion.turnA, manifold.centreA));
    SCREE_UNROLL
    for (u32 i = 0; i < kMaxPoints; ++i) {
        manifold.points.separation[i] += midstep.share * (closingAtB + dot(leverRate, manifold.points.position[i]));
    }
    return manifold;
}

/// For bodies that close by this distance in the time that a manifold serves for.
SCREE_HD u32 impactFlagOf(float closing, const StepSettings& settings) {
    return closing > tolerance::kImpactSpeed * settings.speedScale * settings.timestep ? Impulses::kImpact : 0;
}

struct CollidePrimitives {
    SCREE_HD Manifold operator()(const Midstep& midstep, const PreviousPoints& previous) const {
        return PrimitiveSweep(midstep.a, midstep.b).collide(midstep.nudge, previous);
    }
};

/// The contacts that new manifolds inherit from.
struct OldContacts {
    Tiled<CachedContact> contact;
    Tiled<Impulses> impulses;
    bool areOfThisStep = false;
};

struct PairContact {
    Edge edge;
    PreparedContact contact;  ///< It means nothing if the edge is idle.
};

struct ManifoldStage {
    BodyArrays bodies;
    PairArrays pairs;
    PreparedContact* prepared;  ///< By pair.
    ConstraintGraph graph;
    u32* models;  ///< By pair, for ManifoldMerger.

    /// The pair's contact, with the impulses and the colour that it had before. `collide(midstep, previous)` returns
    /// the manifold.
    template <class Collide>
    SCREE_HD static PairContact make(PairKey key, const PairMotion& motion, const OldContacts& olds, u32 oldContact,
                                     const StepSettings& settings, const Collide& collide) {
        const PreviousPoints previous =
            oldContact == kNone ? PreviousPoints{}
                                : loadedPointsOf(olds.contact.load(oldContact), olds.impulses.load(oldContact));
        const Manifold manifold = manifoldAtMidstep(motion, previous, collide);
        const float deepest = leastOf(manifold.points.separation);

        Edge edge{key.slotA(), key.slotB(), kIdle, 0, priorityOf(motion.a, motion.b) & 0xFFFFFU, 0};
        PreparedContact contact{};
        if (deepest < kFar) {
            edge.colour = kUncoloured;
            WarmStart inherited;
            u32 flags = impactFlagOf(dot(motion.a.travel - motion.b.travel, manifold.normal), settings);
            if (oldContact != kNone) {
                const CachedContact old = olds.contact.load(oldContact);
                const Impulses impulses = olds.impulses.load(oldContact);
                const u32 aged = (impulses.flags & Impulses::kImpact) != 0 ? Impulses::kLastImpact : 0;
                flags |= olds.areOfThisStep ? impulses.flags & Impulses::kAnyImpact : aged;
                inherited = transferImpulses(old, impulses, previous, manifold, settings.warmStartScale);
                edge.colour = (old.flags & Contact::kKeepsColour) != 0 ? old.place.colour() : kUncoloured;
                edge.keptRoles = packRoles(old.a.role(), old.b.role()) & 15U;
            }
            contact = flatten(manifold, inherited, deepest);
            contact.impulses.flags = flags;
        }
        return {edge, contact};
    }

    /// Loads wait behind scattered stores, so a stage should do this last.
    SCREE_HD void store(u32 pair, PairKey key, const PairContact& made) const {
        if (made.edge.colour != kIdle) {
            countEdge(key, 1);
            storeWide(prepared[pair], made.contact);
        }
        storeWide(graph.edges[pair], made.edge);
    }

    [[nodiscard]] SCREE_HD float marginOfParts(u32 pair) const {
        const PairKey key = pairs.key[pair];
        const PartIndices parts = pairs.parts[pair];
        return min(marginOf(bodies.shapeOf(key.slotA()).part(parts.a)),
                   marginOf(bodies.shapeOf(key.slotB()).part(parts.b)));
    }

    /// Adds to the degrees of the pair's dynamic bodies.
    SCREE_HD void countEdge(PairKey key, int count) const {
        const bool movesA = bodies.inverseMass[key.slotA()].linear > 0;
        const bool movesB = bodies.inverseMass[key.slotB()].linear > 0;
        if (movesA) {
            fetchAdd(graph.nodes[key.slotA()].degree, static_cast<u32>(count));
        }
        if (movesB) {
            fetchAdd(graph.nodes[key.slotB()].degree, static_cast<u32>(count));
        }
    }

    SCREE_HD void leaveIdle(u32 pair, PairKey key) const {
        graph.edges[pair] = {key.slotA(), key.slotB(), kIdle, 0, 0, 0};
    }
};

}  // namespace scree
