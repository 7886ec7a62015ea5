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

/// Each old point hands its impulse to the nearest new one. Unlike a match by feature, that keeps the whole load
/// when clipping changes the number of points, as it does all the time between flush faces.
SCREE_HD Inheritance inherit(const Patch& old, const Impulses& impulses, const Touch& touch, float scale) {
    Inheritance result;
    if (dot(old.normal, touch.normal) < tolerance::kWarmStartCosine) {
        return result;
    }
    const Tangents tangents = tangentsOf(old.normal);
    SCREE_UNROLL
    for (u32 i = 0; i < kMaxPoints; ++i) {
        const Vec3 was = mad(tangents.u, old.u[i], mad(tangents.v, old.v[i], old.armB));
        u32 nearest = 0;
        float least = kFar;
        SCREE_UNROLL
        for (u32 j = 0; j < kMaxPoints; ++j) {
            const float distance = squared(touch.points.position[j] - was);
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
        const float weight = loaded ? loads[i] : greater(touch.slop - (touch.points.separation[i] - deepest), 0.0F);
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

/// For each pair: its manifold, with the impulses and the colour that it had last step, and its edge in the graph.
struct BuildManifolds {
    static constexpr const char* kName = "build manifolds";
    BodyArrays bodies;
    const Collider* colliders;
    Pairs pairs;
    Contacts contacts;
    ConstraintGraph graph;
    const StepSettings* settings;

    SCREE_HD void operator()(u32 pair) const {
        const PairKey key = pairs.keys[pair];
        const u32 previous = pairs.findPrevious(key, bodies.previousSlot);
        const u32 oldPlace = previous == kNone ? kNone : contacts.placeOfPair[previous];
        const Collider a = colliders[key.slotA()];
        const Collider b = colliders[key.slotB()];
        const Touch touch =
            Encounter(a, b).touch(bodies.remainder[key.slotA()].value - bodies.remainder[key.slotB()].value);
        const PerPoint& gaps = touch.points.separation;
        const float deepest = lesser(lesser(gaps[0], gaps[1]), lesser(gaps[2], gaps[3]));

        Edge edge{key.slotA(), key.slotB(), kIdle, 0, scramble(scramble(a.order) + b.order) & 0xFFFFFU, 0};
        if (deepest < kFar) {
            edge.colour = kUncoloured;
            Inheritance inherited;
            if (oldPlace != kNone) {
                const Contact old = contacts.packed.load(oldPlace);
                inherited = inherit(old.patch, contacts.impulses.load(oldPlace), touch, settings->warmStartScale);
                edge.colour = (old.flags & Contact::kKeepsColour) != 0 ? old.colour : kUncoloured;
                edge.keptRoles = packRoles(old.a.role(), old.b.role()) & 15U;
            }
            contacts.manifolds[pair] = flatten(touch, inherited, deepest);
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

}  // namespace scree
