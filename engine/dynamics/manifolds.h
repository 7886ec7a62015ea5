#pragma once

#include "collision/pairs.h"
#include "dynamics/contact.h"

namespace scree {

/// Last step's impulses, moved onto this step's points.
struct Inheritance {
    PerPoint normal{};
    Vec3 friction{0};
    float twist = 0;
};

SCREE_HD Footholds footholdsOf(const Patch& old, const Impulses& impulses) {
    const Tangents tangents = tangentsOf(old.normal);
    Footholds footholds;
    SCREE_UNROLL
    for (u32 i = 0; i < kMaxPoints; ++i) {
        const Vec3 was = mad(tangents.u, old.u[i], mad(tangents.v, old.v[i], old.armB));
        footholds.position[i] = select(impulses.normal[i] > 0, was, footholds.position[i]);
    }
    return footholds;
}

/// Each old point hands its impulse to the nearest new one. Unlike a match by feature, that keeps the whole load
/// when clipping changes the number of points, as it does all the time between flush faces.
SCREE_HD Inheritance inherit(const Patch& old, const Impulses& impulses, const Footholds& footholds, const Touch& touch,
                             float scale) {
    Inheritance result;
    if (dot(old.normal, touch.normal) < tolerance::kWarmStartCosine) {
        return result;
    }
    const Tangents tangents = tangentsOf(old.normal);
    SCREE_UNROLL
    for (u32 i = 0; i < kMaxPoints; ++i) {
        u32 nearest = 0;
        float least = kFar;
        SCREE_UNROLL
        for (u32 j = 0; j < kMaxPoints; ++j) {
            const float distance = squared(touch.points.position[j] - footholds.position[i]);
            const bool wins = touch.points.separation[j] < kFar && distance < least;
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
SCREE_HD Vec3 patchCentre(const Touch& touch, const PerPoint& loads, float deepest) {
    const bool loaded = totalOf(loads) > 1e-20F;
    Vec3 sum(0);
    float total = 0;
    SCREE_UNROLL
    for (u32 i = 0; i < kMaxPoints; ++i) {
        const float weight = loaded ? loads[i] : max(touch.slop - (touch.points.separation[i] - deepest), 0.0F);
        sum = mad(touch.points.position[i], weight, sum);
        total += weight;
    }
    return sum * (1 / total);
}

SCREE_HD Manifold flatten(const Touch& touch, const Inheritance& inherited, float deepest) {
    const Vec3 centre = patchCentre(touch, inherited.normal, deepest);
    const Tangents tangents = tangentsOf(touch.normal);
    Manifold manifold{{touch.normal, 0, centre - touch.centreA, 0, centre, 0, {}, {}, touch.points.separation},
                      {inherited.normal, dot(inherited.friction, tangents.u), dot(inherited.friction, tangents.v),
                       inherited.twist, 0}};
    SCREE_UNROLL
    for (u32 i = 0; i < kMaxPoints; ++i) {
        const Vec3 offset = select(touch.points.separation[i] < kFar, touch.points.position[i] - centre, Vec3(0));
        manifold.patch.u[i] = dot(offset, tangents.u);
        manifold.patch.v[i] = dot(offset, tangents.v);
    }
    return manifold;
}

/// The touch as it will be halfway through the step, with the separations of the start. Forces that kept the
/// directions of the start would lag behind a rocking body and feed it energy, as explicit Euler does a pendulum.
/// A fast pair is moved by no more than the slop, and left to its time of impact.
template <class Meet>
SCREE_HD Touch touchAtMidstep(Collider a, Collider b, Vec3 nudge, Vec3 turnA, Vec3 turnB, const Footholds& footholds,
                              const Meet& meet) {
    const auto sweptBy = [](const Collider& c, Vec3 turn) { return length(turn) * (length(c.core) + c.radius); };
    const Vec3 closing = a.travel - b.travel;
    const float slop = slopFor(min(a.margin(), b.margin()));
    const float share = slop / max(length(closing) + sweptBy(a, turnA) + sweptBy(b, turnB), 2 * slop);
    a.rotation = compose(turnBy(turnA * share), a.rotation);
    b.rotation = compose(turnBy(turnB * share), b.rotation);
    Touch touch = meet(a, b).touch(mad(closing, share, nudge), footholds);

    const Vec3 leverRate = cross(touch.normal, turnA - turnB);
    const float closingAtB = dot(touch.normal, closing - cross(turnA, touch.centreA));
    SCREE_UNROLL
    for (u32 i = 0; i < kMaxPoints; ++i) {
        touch.points.separation[i] += share * (closingAtB + dot(leverRate, touch.points.position[i]));
    }
    return touch;
}

struct ManifoldStage {
    BodyArrays bodies;
    const Collider* colliders;
    Pairs pairs;
    Contacts contacts;
    ConstraintGraph graph;
    const StepSettings* settings;

    [[nodiscard]] SCREE_HD u32 oldPlaceOf(u32 previous) const {
        return previous == kNone ? kNone : contacts.placeOfPair[previous];
    }

    /// Writes the pair's manifold, with the impulses and the colour that it had last step, and its edge in the graph.
    /// `meet` makes a Meeting of two colliders.
    template <class Meet>
    SCREE_HD void build(u32 pair, PairKey key, u32 oldPlace, const Meet& meet) const {
        const Footholds footholds =
            oldPlace == kNone ? Footholds{}
                              : footholdsOf(contacts.packed.load(oldPlace).patch, contacts.impulses.load(oldPlace));
        const Collider a = colliders[key.slotA()];
        const Collider b = colliders[key.slotB()];
        const Touch touch =
            touchAtMidstep(a, b, bodies.remainder[key.slotA()].value - bodies.remainder[key.slotB()].value,
                           bodies.velocity[key.slotA()].angular.value * settings->timestep,
                           bodies.velocity[key.slotB()].angular.value * settings->timestep, footholds, meet);
        const PerPoint& gaps = touch.points.separation;
        const float deepest = min(min(gaps[0], gaps[1]), min(gaps[2], gaps[3]));

        Edge edge{key.slotA(), key.slotB(), kIdle, 0, scramble(scramble(a.order) + b.order) & 0xFFFFFU, 0};
        if (deepest < kFar) {
            edge.colour = kUncoloured;
            Inheritance inherited;
            const float closing = dot(a.travel - b.travel, touch.normal);
            u32 blow = closing > tolerance::kBlowSpeed * settings->timestep ? Impulses::kStruck : 0;
            if (oldPlace != kNone) {
                blow |=
                    (contacts.impulses.load(oldPlace).pushedPoints & Impulses::kStruck) != 0 ? Impulses::kWasStruck : 0;
                const Contact old = contacts.packed.load(oldPlace);
                inherited =
                    inherit(old.patch, contacts.impulses.load(oldPlace), footholds, touch, settings->warmStartScale);
                edge.colour = (old.flags & Contact::kKeepsColour) != 0 ? old.colour : kUncoloured;
                edge.keptRoles = packRoles(old.a.role(), old.b.role()) & 15U;
            }
            Manifold manifold = flatten(touch, inherited, deepest);
            manifold.impulses.pushedPoints = blow;
            contacts.manifolds[pair] = manifold;
            countEdgeAt(edge.slotA);
            countEdgeAt(edge.slotB);
        }
        graph.edges[pair] = edge;
    }

    SCREE_HD void countEdgeAt(u32 slot) const {
        if (bodies.inverseMass[slot].linear > 0) {
            sharedAdd(graph.nodes[slot].degree, 1U);
        }
    }
};

/// For each pair of plain solids.
struct BuildManifolds : ManifoldStage {
    static constexpr const char* kName = "build manifolds";

    SCREE_HD void operator()(u32 pair) const {
        if (const PairKey key = pairs.keys[pair]; !key.isOfParts()) {
            build(pair, key, oldPlaceOf(pairs.findPrevious(key, bodies.previousSlot)),
                  [](const Collider& a, const Collider& b) { return Encounter(a, b); });
        }
    }
};

}  // namespace scree
