#pragma once

#include "rigid/step/contacts/pairs.h"
#include "rigid/step/step_settings.h"

namespace scree {

/// Last step's impulses, moved onto this step's points.
struct WarmStart {
    PerPoint normal{};
    Vec3 friction{0};
    float twist = 0;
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

/// The manifold as it will be halfway through the step, with the separations of the start. Forces that kept the
/// directions of the start would lag behind a rocking body and feed it energy, as explicit Euler does a pendulum.
/// A fast pair is moved by no more than the slop, and left to its time of impact.
template <class MakeSweptPair>
SCREE_HD Manifold manifoldAtMidstep(Collider a, Collider b, Vec3 nudge, Vec3 turnA, Vec3 turnB,
                                    const PreviousPoints& previous, const MakeSweptPair& makeSweptPair) {
    const auto sweptBy = [](const Collider& c, Vec3 turn) { return length(turn) * (length(c.core) + c.radius); };
    const Vec3 closing = a.travel - b.travel;
    const float slop = slopFor(min(a.margin(), b.margin()));
    const float share = slop / max(length(closing) + sweptBy(a, turnA) + sweptBy(b, turnB), 2 * slop);
    a.rotation = compose(turnBy(turnA * share), a.rotation);
    b.rotation = compose(turnBy(turnB * share), b.rotation);
    Manifold manifold = makeSweptPair(a, b).collide(mad(closing, share, nudge), previous);

    const Vec3 leverRate = cross(manifold.normal, turnA - turnB);
    const float closingAtB = dot(manifold.normal, closing - cross(turnA, manifold.centreA));
    SCREE_UNROLL
    for (u32 i = 0; i < kMaxPoints; ++i) {
        manifold.points.separation[i] += share * (closingAtB + dot(leverRate, manifold.points.position[i]));
    }
    return manifold;
}

struct ManifoldStage {
    BodyArrays bodies;
    const Collider* colliders;
    PairArrays pairs, oldPairs;
    PreparedContact* prepared;  ///< By pair.
    ConstraintGraph graph;
    const StepSettings* settings;

    /// Writes the pair's contact, with the impulses and the colour that it had last step, and its edge in the graph.
    /// `meet(a, b)` returns the SweptPair of two colliders.
    template <class MakeSweptPair>
    SCREE_HD void build(u32 pair, PairKey key, u32 oldContact, const MakeSweptPair& makeSweptPair) const {
        const PreviousPoints previous =
            oldContact == kNone ? PreviousPoints{}
                                : loadedPointsOf(oldPairs.contact.load(oldContact), oldPairs.impulses.load(oldContact));
        const Collider a = colliders[key.slotA()];
        const Collider b = colliders[key.slotB()];
        const Manifold manifold =
            manifoldAtMidstep(a, b, bodies.remainder[key.slotA()].value - bodies.remainder[key.slotB()].value,
                              bodies.velocity[key.slotA()].angular.value * settings->timestep,
                              bodies.velocity[key.slotB()].angular.value * settings->timestep, previous, makeSweptPair);
        const float deepest = leastOf(manifold.points.separation);

        Edge edge{key.slotA(), key.slotB(), kIdle, 0, scramble(scramble(a.order) + b.order) & 0xFFFFFU, 0};
        if (deepest < kFar) {
            edge.colour = kUncoloured;
            WarmStart inherited;
            const float closing = dot(a.travel - b.travel, manifold.normal);
            u32 impact = closing > tolerance::kImpactSpeed * settings->timestep ? Impulses::kImpact : 0;
            if (oldContact != kNone) {
                const CachedContact old = oldPairs.contact.load(oldContact);
                const Impulses impulses = oldPairs.impulses.load(oldContact);
                impact |= (impulses.pushedPoints & Impulses::kImpact) != 0 ? Impulses::kLastImpact : 0;
                inherited = transferImpulses(old, impulses, previous, manifold, settings->warmStartScale);
                edge.colour = (old.flags & Contact::kKeepsColour) != 0 ? old.colour : kUncoloured;
                edge.keptRoles = packRoles(old.a.role(), old.b.role()) & 15U;
            }
            PreparedContact contact = flatten(manifold, inherited, deepest);
            contact.impulses.pushedPoints = impact;
            prepared[pair] = contact;
            countEdgeAt(edge.slotA);
            countEdgeAt(edge.slotB);
        }
        graph.edges[pair] = edge;
    }

    SCREE_HD void countEdgeAt(u32 slot) const {
        if (bodies.inverseMass[slot].linear > 0) {
            fetchAdd(graph.nodes[slot].degree, 1U);
        }
    }
};

/// For each pair of primitives.
struct BuildManifolds : ManifoldStage {
    static constexpr const char* kName = "build manifolds";

    SCREE_HD void operator()(u32 pair) const {
        if (const PairKey key = pairs.key[pair]; !key.isOfParts()) {
            build(pair, key, oldPairs.findContact(key, bodies.previousSlot),
                  [](const Collider& a, const Collider& b) { return PrimitiveSweep(a, b); });
        }
    }
};

}  // namespace scree
