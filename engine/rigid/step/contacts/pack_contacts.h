#pragma once

#include "rigid/step/contacts/materials.h"
#include "rigid/step/solver/patch_frame.h"
#include "rigid/step/solver/sweep_order.h"

namespace scree {

/// Turns a pair's manifold and colour into the contact that the sweeps read.
template <bool kDetailed>
struct ContactPacker {
    BodyArrays bodies;
    SolverBodies solver;
    PairArrays pairs;
    const PreparedContact* prepared;
    Contacts contacts;
    ConstraintGraph graph;
    MaterialTable materials;

    /// `velocityOf(slot)` is a body's present velocity. `oldRolling()` is the contact's last impulse against rolling.
    /// Returns the restitution.
    template <class VelocityOf, class OldRolling>
    SCREE_HD float pack(u32 contactIndex, u32 pair, const Edge& edge, u32 phase, u32 flags,
                        const StepSettings& settings, const VelocityOf& velocityOf,
                        const OldRolling& oldRolling) const {
        PreparedContact unpacked = loadWide(prepared[pair]);
        Patch& patch = unpacked.patch;
        const Side a = sideOf(edge.slotA, edge.slotB, edge);
        const Side b = sideOf(edge.slotB, edge.slotA, edge);
        const MaterialEntry material =
            materials.ofPair<kDetailed>(bodies, pairs, pair, PairKey::of(edge.slotA, edge.slotB));
        patch.friction = material.friction;
        patch.inverseMassA = a.inverseMass.linear;
        patch.inverseMassB = b.inverseMass.linear;
        const bool keepsColour = edge.asleep != 0 || lowestBit(~(a.colours | b.colours)) >= edge.colour;
        flags |= edge.isInactive != 0 ? u32{Contact::kInactive} : (keepsColour ? u32{Contact::kKeepsColour} : 0);

        if constexpr (kDetailed) {
            const auto locksOf = [&](u32 slot) { return solver.substepStart[slot].locks().bits & 7U; };
            flags |= (locksOf(edge.slotA) | locksOf(edge.slotB) << 3U) << Contact::kLockShift;
        }

        Vec3 running(0);
        if (bodies.shapeData[edge.slotA].isConveyor || bodies.shapeData[edge.slotB].isConveyor) {
            running = surfaceVelocityOf(edge.slotB) - surfaceVelocityOf(edge.slotA);
            flags |= Contact::kOnConveyor;
        }
        if (kDetailed && material.staticFriction != material.friction) {
            const auto speedAt = [](Twist twist, Vec3 arm) { return twist.linear + cross(twist.angular, arm); };
            const Vec3 slip = speedAt(velocityOf(edge.slotB), patch.armB) - speedAt(velocityOf(edge.slotA), patch.armA);
            const bool sticks = length(cross(slip + running, patch.normal)) < tolerance::kStickingSpeed;
            patch.friction = sticks ? material.staticFriction : material.friction;
        }
        if (const float arm = kDetailed ? rollingArmOf(edge, patch) : 0; arm > 0) {
            const Vec3 last = oldRolling();
            contacts.rolling[contactIndex] = select(edge.asleep != 0, last, perpendicular(last, patch.normal));
            contacts.rollingArm[contactIndex] = arm;
            flags |= Contact::kResistsRolling;
        }
        flags |= totalOf(unpacked.impulses.normal) > 0 ? carrierOf(edge, velocityOf) : 0;
        Contact contact{a.link,
                        b.link,
                        SweepPlace::of(edge.colour, phase),
                        flags,
                        patch,
                        a.inverseMass.angular,
                        b.inverseMass.angular};
        if (contact.rides() || (flags & Contact::kOnConveyor) != 0) {
            // The warm start acts all the time, so its arm is that of halfway.
            const Vec3 ride =
                perpendicular(velocityOf(edge.slotB).linear - velocityOf(edge.slotA).linear, patch.normal) * 0.5F;
            const Vec3 lead = ride * (settings.timestep - settings.substep);
            const Tangents tangents = tangentsOf(patch.normal);
            contact.followRider(ride * settings.timestep);
            contacts.surfaceMotion[contactIndex] = {dot(running, tangents.u), dot(running, tangents.v),
                                                    dot(lead, tangents.u), dot(lead, tangents.v)};
        }
        if (material.restitution > 0 && (flags & Contact::kRefined) == 0) {
            contact.flags |= writeRebound(contactIndex, contact, material.restitution, settings, velocityOf);
        }
        contacts.store<Caching::Streamed>(contactIndex, contact);
        contacts.impulses.store<Caching::Streamed>(contactIndex, unpacked.impulses);
        return material.restitution;
    }

private:
    struct Side {
        BodyLink link;
        u64 colours;
        WorldInverseMass inverseMass;
    };

    [[nodiscard]] SCREE_HD Side sideOf(u32 slot, u32 other, const Edge& edge) const {
        const Node node = loadWide(graph.nodes[slot]);
        const u32 colour = edge.colour;
        SCREE_ASSERT(colour < kColours &&
                     (node.role() != Role::Owned || edge.isInactive != 0 || (node.colours >> colour & 1U) != 0));
        WorldInverseMass mass = loadWide(solver.inverseMass[slot]);
        if (node.role() == Role::MassSplit) {
            const float split =
                static_cast<float>(graph.splitWeights[slot]) /
                static_cast<float>(splitWeight(bodies.inverseMass[slot].linear, bodies.inverseMass[other].linear));
            mass = {mass.angular * split, mass.linear * split, 0};
        }
        const u32 turn = countBits(node.colours & ((u64{1} << colour) - 1));
        const bool endsSubstep = node.role() == Role::Owned && node.colours >> colour == 1 &&
                                 (solver.substepStart[slot].flags & SubstepStart::kRefined) == 0;
        return {BodyLink::of(slot, node.role(), turn, endsSubstep), node.colours, mass};
    }

    [[nodiscard]] SCREE_HD Vec3 surfaceVelocityOf(u32 slot) const {
        return axesOf(toQuat(bodies.transform[slot].rotation)).toWorld(bodies.surfaceVelocity[slot].value);
    }

    /// By Newton's law, a point that strikes at the speed c leaves at e c. Returns the flag if any is fast enough.
    template <class VelocityOf>
    [[nodiscard]] SCREE_HD u32 writeRebound(u32 contactIndex, const Contact& contact, float restitution,
                                            const StepSettings& settings, const VelocityOf& velocityOf) const {
        const PatchFrame frame(contact);
        const Patch& patch = contact.patch;
        const Vec3 opening = frame.opening(velocityOf(contact.a.slot()), velocityOf(contact.b.slot()));
        const float least = bounceSpeedFor(thinnerDynamicOf(bodies, PairKey::of(contact.a.slot(), contact.b.slot())),
                                           patch.normal, settings);
        const float falling = dot(settings.gravity, patch.normal) *
                              ((patch.inverseMassA > 0 ? 1.0F : 0.0F) - (patch.inverseMassB > 0 ? 1.0F : 0.0F));
        Rebound rebound{};
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            const float closing = max(-frame.atPoint(i, opening), 0.0F);
            const float impact = sqrt(max(mad(2 * falling, max(patch.separation[i], 0.0F), square(closing)), 0.0F));
            rebound.speed[i] = patch.separation[i] < kFar && impact > least ? impact * restitution : 0;
        }
        contacts.rebound[contactIndex] = rebound;
        return totalOf(rebound.speed) > 0 ? Contact::kRebounds : 0;
    }

    [[nodiscard]] SCREE_HD float sizeOf(u32 slot) const {
        const BodyShapeData data = loadWide(bodies.shapeData[slot]);
        return data.shape == ShapeType::Plane ? 0.1F * kFar : data.size();
    }

    /// The flag for the body that carries the other, if one does. A ball's normals all meet in its centre, which an arm
    /// that moved sideways would miss.
    template <class VelocityOf>
    [[nodiscard]] SCREE_HD u32 carrierOf(const Edge& edge, const VelocityOf& velocityOf) const {
        const float sizeA = sizeOf(edge.slotA);
        const float sizeB = sizeOf(edge.slotB);
        const u32 larger = sizeA > sizeB ? edge.slotA : edge.slotB;
        const bool carries = max(sizeA, sizeB) > tolerance::kCarrierSizeRatio * min(sizeA, sizeB) &&
                             bodies.shapeData[larger].shape != ShapeType::Sphere &&
                             squared(velocityOf(larger).angular) > 0;
        return carries ? (sizeA > sizeB ? Contact::kRidesOnA : Contact::kRidesOnB) : 0;
    }

    /// The larger of the two resistances, times the rolling radius of the smaller body.
    [[nodiscard]] SCREE_HD float rollingArmOf(const Edge& edge, const Patch& patch) const {
        const float resistance = max(bodies.rollingResistanceOf(edge.slotA), bodies.rollingResistanceOf(edge.slotB));
        if (resistance == 0) {
            return 0;
        }
        return resistance *
               abs(dot(select(sizeOf(edge.slotA) < sizeOf(edge.slotB), patch.armA, patch.armB), patch.normal));
    }
};

/// The impulse against rolling that a pair of this step had in the last.
SCREE_HD Vec3 lastRollingOf(const BodyArrays& bodies, const PairArrays& pairs, const PairArrays& oldPairs, u32 pair) {
    const u32 old = oldPairs.contactOf(oldPairs.findBefore(pairs, pair, bodies.previousSlot));
    const bool resisted = old != kNone && (oldPairs.contact.load(old).flags & Contact::kResistsRolling) != 0;
    return resisted ? oldPairs.rolling[old] : Vec3(0);
}

/// For each pair in the order of the sweeps: writes its contact where they will read it in one stream.
template <bool kDetailed>
struct PackContacts {
    static constexpr const char* kName = "pack contacts";
    ContactPacker<kDetailed> packer;
    const RankedPair* sorted;
    const u32* tiles;  ///< From TilesByPairs, or null to take them as they lie.
    PairArrays oldPairs;
    const StepSettings* settings;
    u64 *contactCount, *colourCount;
    u64* sharing;  ///< A Sharing.

    SCREE_HD void operator()(u32 place) const {
        const ConstraintGraph& graph = packer.graph;
        const u32 contactIndex = tiles == nullptr ? place : tiles[place / kTileSize] * kTileSize + place % kTileSize;
        if (contactIndex >= graph.edgeCount.get()) {
            return;
        }
        const RankedPair ranked = sorted[contactIndex];
        const u32 pair = ranked.pair;
        const u32 phase = ranked.phase;
        packer.pairs.contactOfPair[pair] = phase == SweepOrder::kIdlePhase ? kNone : contactIndex;
        if (phase == SweepOrder::kIdlePhase) {
            return;
        }
        const Edge edge = loadWide(graph.edges[pair]);
        const bool isLast = edge.isSwept() && (contactIndex + 1 == graph.edgeCount.get() ||
                                               sorted[contactIndex + 1].phase >= SweepOrder::kUnsweptPhase);
        const SubstepStart a = loadWide(packer.solver.substepStart[edge.slotA]);
        const SubstepStart b = loadWide(packer.solver.substepStart[edge.slotB]);
        packer.pack(
            contactIndex, pair, edge, phase, isMover(a) || isMover(b) ? Contact::kOnMover : 0, *settings,
            [&](u32 slot) {
                return Twist{select(slot == edge.slotA, a.linear, b.linear),
                             select(slot == edge.slotA, a.angular, b.angular)};
            },
            [&] { return lastRollingOf(packer.bodies, packer.pairs, oldPairs, pair) * settings->warmStartScale; });
        if (packer.contacts.stepImpulse != nullptr) {
            packer.contacts.stepImpulse[contactIndex] = 0;
        }
        if (isLast) {
            *contactCount = contactIndex + 1;
        }
        raiseTogether(*colourCount, edge.isSwept() ? edge.colour + 1 : 0);
        if (const Sharing shared = max(sharingOf(a), sharingOf(b)); edge.isSwept() && shared != Sharing::None) {
            raiseRarely(*sharing, static_cast<u64>(shared));
        }
    }

private:
    SCREE_HD static Sharing sharingOf(const SubstepStart& body) {
        const Sharing kind = (body.flags & SubstepStart::kRefined) != 0 ? Sharing::WithGroup : Sharing::InSweep;
        return body.role == Role::MassSplit ? kind : Sharing::None;
    }
    SCREE_HD static bool isMover(const SubstepStart& body) {
        return body.role == Role::Fixed && largest(abs(body.linear) + abs(body.angular)) > 0;
    }
};

}  // namespace scree
