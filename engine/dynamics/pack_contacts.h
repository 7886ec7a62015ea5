#pragma once

#include "collision/pairs.h"
#include "collision/parts.h"
#include "dynamics/materials.h"
#include "dynamics/patch_frame.h"

namespace scree {

/// For each pair in colour order: writes its contact where the sweeps will stream it, and records the pair for the
/// next step's merge.
template <bool kDetailed>
struct PackContacts {
    static constexpr const char* kName = "pack contacts";
    BodyArrays bodies;
    SolverBodies solver;
    Pairs pairs;
    Contacts contacts;
    ConstraintGraph graph;
    MaterialTable materials;

    SCREE_HD void operator()(u32 place) const {
        const u32 pair = graph.byColour[place];
        const Edge edge = graph.edges[pair];
        if (edge.colour != kIdle) {
            pack(place, pair, edge);
        }
        pairs.previousKeys[place] = pairs.keys[place];
        if constexpr (kDetailed) {
            pairs.previousParts[place] = pairs.sortedParts[place].parts;
        }
        contacts.placeOfPair[pair] = edge.colour == kIdle ? kNone : place;
    }

private:
    struct Side {
        BodyLink link;
        u64 colours;
        WorldInverseMass inverseMass;
    };

    [[nodiscard]] SCREE_HD Side sideOf(u32 slot, u32 other, u32 colour) const {
        const Node node = graph.nodes[slot];
        WorldInverseMass mass = solver.inverseMass[slot];
        if (node.role() == Role::Hub) {
            const float split = static_cast<float>(graph.hubWeights[slot]) /
                                static_cast<float>(hubWeight(mass.linear, solver.inverseMass[other].linear));
            mass = {mass.angular * split, mass.linear * split, 0};
        }
        const u32 turn = countBits(node.colours & ((u64{1} << colour) - 1));
        return {BodyLink::of(slot, node.role(), turn), node.colours, mass};
    }

    [[nodiscard]] SCREE_HD Vec3 beltOf(u32 slot) const {
        return axesOf(toQuat(bodies.transform[slot].rotation)).toWorld(bodies.surfaceVelocity[slot].value);
    }

    /// The pair's friction and restitution, where a body has more to say than its Surface.
    SCREE_HD void combineSkins(u32 pair, const Edge& edge, Patch& patch, float& restitution) const {
        const PartIndices parts = pairs.sortedParts[pair].parts;
        const Skin a = Figure(bodies, edge.slotA).skin(parts.a);
        const Skin b = Figure(bodies, edge.slotB).skin(parts.b);
        const auto speedAt = [&](u32 slot, Vec3 arm) {
            const SubstepStart start = solver.substepStart[slot];
            return start.linear + cross(start.angular, arm) + beltOf(slot);
        };
        const Vec3 sliding = cross(speedAt(edge.slotB, patch.armB) - speedAt(edge.slotA, patch.armA), patch.normal);
        const MaterialEntry material = materials.between(a, b);
        patch.friction = length(sliding) < tolerance::kStickingSpeed ? material.staticFriction : material.friction;
        restitution = material.restitution;
    }

    SCREE_HD void pack(u32 place, u32 pair, const Edge& edge) const {
        Manifold manifold = contacts.manifolds[pair];
        const Side a = sideOf(edge.slotA, edge.slotB, edge.colour);
        const Side b = sideOf(edge.slotB, edge.slotA, edge.colour);
        const Surface surfaceA = bodies.surface[edge.slotA];
        const Surface surfaceB = bodies.surface[edge.slotB];
        const bool isLast = edge.asleep == 0 && (place + 1 == graph.edgeCount.get() ||
                                                 graph.edges[graph.byColour[place + 1]].rank() >= kColours);
        manifold.patch.friction = sqrt(surfaceA.friction * surfaceB.friction);
        float restitution = max(surfaceA.restitution, surfaceB.restitution);
        if (kDetailed && (surfaceA.hasDetail || surfaceB.hasDetail || materials.count > 0)) {
            combineSkins(pair, edge, manifold.patch, restitution);
        }
        manifold.patch.inverseMassA = a.inverseMass.linear;
        manifold.patch.inverseMassB = b.inverseMass.linear;
        const bool isLowest = lowestBit(~(a.colours | b.colours)) >= edge.colour;
        const bool onBelt = surfaceA.isBelt || surfaceB.isBelt;
        const u32 flags = (isLowest ? Contact::kKeepsColour : 0) | (onBelt ? Contact::kOnBelt : 0);
        const Contact contact{
            a.link, b.link, edge.colour, flags, manifold.patch, a.inverseMass.angular, b.inverseMass.angular};

        Approach approach{Vec3(0), restitution};
        if (approach.restitution > 0) {
            const SubstepStart startA = solver.substepStart[edge.slotA];
            const SubstepStart startB = solver.substepStart[edge.slotB];
            approach.opening =
                PatchFrame(contact).opening({startA.linear, startA.angular}, {startB.linear, startB.angular});
        }
        if (onBelt) {
            const Vec3 running = beltOf(edge.slotB) - beltOf(edge.slotA);
            const Tangents tangents = tangentsOf(contact.patch.normal);
            contacts.beltSpeed[place] = {dot(running, tangents.u), dot(running, tangents.v)};
        }
        contacts.packed.store(place, contact);
        contacts.impulses.store(place, manifold.impulses);
        contacts.approach[place] = approach;
        if (contacts.stepImpulse != nullptr) {
            contacts.stepImpulse[place] = 0;
        }
        if (isLast) {
            *contacts.packedCount = place + 1;
            *contacts.colourCount = edge.colour + 1;
        }
    }
};

}  // namespace scree
