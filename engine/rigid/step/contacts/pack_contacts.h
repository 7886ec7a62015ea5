#pragma once

#include "collision/part_sweep.h"
#include "rigid/step/contacts/materials.h"
#include "rigid/step/contacts/pairs.h"
#include "rigid/step/solver/patch_frame.h"

namespace scree {

/// For each pair in colour order: writes its contact where the sweeps will read it in one stream.
template <bool kDetailed>
struct PackContacts {
    static constexpr const char* kName = "pack contacts";
    BodyArrays bodies;
    SolverBodies solver;
    PairArrays pairs;
    const PreparedContact* prepared;
    Contacts contacts;
    ConstraintGraph graph;
    MaterialTable materials;
    u64 *contactCount, *colourCount;

    SCREE_HD void operator()(u32 contactIndex) const {
        const u32 pair = graph.byColour[contactIndex];
        const Edge edge = graph.edges[pair];
        if (edge.colour != kIdle) {
            pack(contactIndex, pair, edge);
        }
        pairs.contactOfPair[pair] = edge.colour == kIdle ? kNone : contactIndex;
    }

private:
    struct Side {
        BodyLink link;
        u64 colours;
        WorldInverseMass inverseMass;
    };

    [[nodiscard]] SCREE_HD Side sideOf(u32 slot, u32 other, u32 colour) const {
        const Node node = graph.nodes[slot];
        SCREE_ASSERT(colour < kColours && (node.role() != Role::Owned || (node.colours >> colour & 1U) != 0));
        WorldInverseMass mass = solver.inverseMass[slot];
        if (node.role() == Role::MassSplit) {
            const float split = static_cast<float>(graph.splitWeights[slot]) /
                                static_cast<float>(splitWeight(mass.linear, solver.inverseMass[other].linear));
            mass = {mass.angular * split, mass.linear * split, 0};
        }
        const u32 turn = countBits(node.colours & ((u64{1} << colour) - 1));
        return {BodyLink::of(slot, node.role(), turn), node.colours, mass};
    }

    [[nodiscard]] SCREE_HD Vec3 surfaceVelocityOf(u32 slot) const {
        return axesOf(toQuat(bodies.transform[slot].rotation)).toWorld(bodies.surfaceVelocity[slot].value);
    }

    /// The pair's friction and restitution, where a body has extras or the world has material pairs.
    SCREE_HD void combineMaterials(u32 pair, const Edge& edge, Patch& patch, float& restitution) const {
        const PartIndices parts = pairs.parts[pair];
        const SurfaceMaterial a = bodies.shapeOf(edge.slotA).material(parts.a);
        const SurfaceMaterial b = bodies.shapeOf(edge.slotB).material(parts.b);
        const auto speedAt = [&](u32 slot, Vec3 arm) {
            const SubstepStart start = solver.substepStart[slot];
            return start.linear + cross(start.angular, arm) + surfaceVelocityOf(slot);
        };
        const Vec3 sliding = cross(speedAt(edge.slotB, patch.armB) - speedAt(edge.slotA, patch.armA), patch.normal);
        const MaterialEntry material = materials.between(a, b);
        patch.friction = length(sliding) < tolerance::kStickingSpeed ? material.staticFriction : material.friction;
        restitution = material.restitution;
    }

    SCREE_HD void pack(u32 contactIndex, u32 pair, const Edge& edge) const {
        PreparedContact unpacked = prepared[pair];
        const Side a = sideOf(edge.slotA, edge.slotB, edge.colour);
        const Side b = sideOf(edge.slotB, edge.slotA, edge.colour);
        const BodyShapeData dataA = bodies.shapeData[edge.slotA];
        const BodyShapeData dataB = bodies.shapeData[edge.slotB];
        const bool isLast = edge.asleep == 0 && (contactIndex + 1 == graph.edgeCount.get() ||
                                                 graph.edges[graph.byColour[contactIndex + 1]].rank() >= kColours);
        unpacked.patch.friction = sqrt(dataA.friction * dataB.friction);
        float restitution = max(dataA.restitution, dataB.restitution);
        if (kDetailed && (dataA.hasExtras || dataB.hasExtras || materials.count > 0)) {
            combineMaterials(pair, edge, unpacked.patch, restitution);
        }
        unpacked.patch.inverseMassA = a.inverseMass.linear;
        unpacked.patch.inverseMassB = b.inverseMass.linear;
        const bool isLowest = lowestBit(~(a.colours | b.colours)) >= edge.colour;
        const bool onConveyor = dataA.isConveyor || dataB.isConveyor;
        const u32 flags = (isLowest ? Contact::kKeepsColour : 0) | (onConveyor ? Contact::kOnConveyor : 0);
        const Contact contact{
            a.link, b.link, edge.colour, flags, unpacked.patch, a.inverseMass.angular, b.inverseMass.angular};

        Approach approach{Vec3(0), restitution};
        if (approach.restitution > 0) {
            const SubstepStart startA = solver.substepStart[edge.slotA];
            const SubstepStart startB = solver.substepStart[edge.slotB];
            approach.opening =
                PatchFrame(contact).opening({startA.linear, startA.angular}, {startB.linear, startB.angular});
        }
        if (onConveyor) {
            const Vec3 running = surfaceVelocityOf(edge.slotB) - surfaceVelocityOf(edge.slotA);
            const Tangents tangents = tangentsOf(contact.patch.normal);
            contacts.conveyorSpeed[contactIndex] = {dot(running, tangents.u), dot(running, tangents.v)};
        }
        contacts.store(contactIndex, contact);
        contacts.impulses.store(contactIndex, unpacked.impulses);
        contacts.approach[contactIndex] = approach;
        if (contacts.stepImpulse != nullptr) {
            contacts.stepImpulse[contactIndex] = 0;
        }
        if (isLast) {
            *contactCount = contactIndex + 1;
            *colourCount = edge.colour + 1;
        }
    }
};

}  // namespace scree
