#pragma once

// The three sweeps over the contacts. Each splits its work in two: `begin` does all that needs no velocity, and so
// runs while lower colours are still busy; `finish` waits for its turn at the bodies, and updates them.
// A refined group runs the same code between barriers, so there `finish` does not wait.

#include "rigid/step/solver/soft_contact.h"

namespace scree {

struct ContactSweep {
    SolverBodies bodies;
    Contacts contacts;
    const StepSettings* settings;

    [[nodiscard]] SCREE_HD u32 colour(u32 contactIndex) const { return contacts.cached.load(contactIndex).colour; }

    /// The points' separations now, taking the motion since the step's start as linear.
    [[nodiscard]] SCREE_HD PerPoint separations(const PatchFrame& frame) const {
        return frame.separations(bodies.displacement[frame.contact.a.slot()].twist(),
                                 bodies.displacement[frame.contact.b.slot()].twist());
    }

    SCREE_HD void addToStepImpulse(u32 contactIndex, float impulse) const {
        if (contacts.stepImpulse != nullptr) {
            contacts.stepImpulse[contactIndex] += impulse;
        }
    }

    /// Waits for the contact's turn at both bodies, lets `update` change their velocities, and passes them on.
    template <bool kWaits, class Update>
    SCREE_HD void withBodies(const Contact& contact, u32 lanes, const Update& update) const {
        Velocity seenA{};
        Velocity seenB{};
        if constexpr (kWaits) {
            bool hasA = false;
            bool hasB = false;
            awaitTurn(lanes, *bodies.stalls, [&] {
                readVelocity(contact.a, hasA, seenA);
                readVelocity(contact.b, hasB, seenB);
                hasA = isTurnOf(contact.a, seenA);
                hasB = isTurnOf(contact.b, seenB);
                return hasA && hasB;
            });
        } else {
            seenA = bodies.velocity[contact.a.slot()];
            seenB = bodies.velocity[contact.b.slot()];
        }

        Twist a = twistOf(seenA);
        Twist b = twistOf(seenB);
        update(a, b);
        writeVelocity<kWaits>(contact.a, a);
        writeVelocity<kWaits>(contact.b, b);
        addToSplitSum(contact.a, contact.patch.inverseMassA, a);
        addToSplitSum(contact.b, contact.patch.inverseMassB, b);
    }

    SCREE_HD static bool isTurnOf(BodyLink link, const Velocity& seen) {
        return seen.linear.version == link.turn() && seen.angular.version == link.turn();
    }

    template <bool kWaits>
    SCREE_HD void writeVelocity(BodyLink link, Twist twist) const {
        if (link.role() == Role::Owned && !kWaits) {
            bodies.setVelocity(link.slot(), twist);
        } else if (link.role() == Role::Owned) {
            storeVersioned(bodies.velocity[link.slot()].linear, twist.linear, link.turn() + 1);
            storeVersioned(bodies.velocity[link.slot()].angular, twist.angular, link.turn() + 1);
        }
    }

    /// Ends a contact's part in a substep.
    SCREE_HD void storeSolved(u32 contactIndex, Impulses impulses) const {
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            impulses.flags |= impulses.normal[i] > 0 ? 1U << i : 0;
        }
        contacts.impulses.store(contactIndex, impulses);
        addToStepImpulse(contactIndex, totalOf(impulses.normal));
    }

private:
    SCREE_HD void readVelocity(BodyLink link, bool has, Velocity& seen) const {
        if (!has) {
            seen = {loadVersioned(bodies.velocity[link.slot()].linear),
                    loadVersioned(bodies.velocity[link.slot()].angular)};
        }
    }

    SCREE_HD void addToSplitSum(BodyLink link, float splitInverseMass, Twist twist) const {
        if (link.role() == Role::MassSplit) {
            const Velocity before = bodies.velocity[link.slot()];
            const float share = bodies.inverseMass[link.slot()].linear / splitInverseMass;
            bodies.splitSums[link.slot()].add(
                {(twist.linear - before.linear.value) * share, (twist.angular - before.angular.value) * share});
        }
    }
};

/// Applies last step's impulses. Later substeps need no such sweep: see AdvanceBodies.
struct ApplyWarmStart : ContactSweep {
    static constexpr const char* kName = "warm start";

    struct Work {
        PatchFrame frame;
        Impulses impulses;
        u32 contactIndex;
    };

    [[nodiscard]] SCREE_HD Work begin(u32 contactIndex) const {
        return {PatchFrame(contacts.load(contactIndex)), contacts.impulses.load(contactIndex), contactIndex};
    }

    template <bool kWaits = true>
    SCREE_HD void finish(const Work& work, u32 lanes) const {
        withBodies<kWaits>(work.frame.contact, lanes, [&](Twist& a, Twist& b) {
            work.frame.applyPressure(work.frame.pressure(work.impulses.normal), a, b);
            work.frame.applyFriction({work.impulses.u, work.impulses.v, work.impulses.twist}, a, b);
            if ((work.frame.contact.flags & Contact::kResistsRolling) != 0) {
                work.frame.applyTorque(contacts.rolling[work.contactIndex].impulse, a, b);
            }
        });
    }
};

/// Solves up to kSweepBatch contacts of a piece of one colour at once, with the same bits as SolveContacts. It returns
/// a bit for each that it has solved, and leaves those that need a special case. The processor must have AVX2 and FMA.
u32 solvePlainContacts(const ContactSweep& sweep, Range piece, u32 first);

/// One substep's pass: the points, and then friction.
template <bool kDetailed>
struct SolveContacts : ContactSweep {
    static constexpr const char* kName = "solve contacts";

    struct Work : SoftContact<Contact> {
        Impulses impulses;
        float conveyorU, conveyorV;
        u32 contactIndex;
    };

#ifdef __x86_64__
    [[nodiscard]] u32 runBatch(Range piece, u32 first) const {
        return solvePlainContacts(*this, piece, first);
    }
#endif

    [[nodiscard]] SCREE_HD Work begin(u32 contactIndex) const {
        return begin<false>(contactIndex, [&](u32 slot) { return bodies.displacement[slot].twist(); });
    }

    /// `moved(slot)` is a body's displacement since the manifold was made.
    template <bool kRefined, class Moved>
    [[nodiscard]] SCREE_HD Work begin(u32 contactIndex, const Moved& moved) const {
        PatchFrame frame(contacts.load(contactIndex));
        const Twist movedA = moved(frame.contact.a.slot());
        const Twist movedB = moved(frame.contact.b.slot());
        const PerPoint gaps = frame.separations(movedA, movedB);
        SurfaceMotion surface{};
        if (frame.contact.rides() || (frame.contact.flags & Contact::kOnConveyor) != 0) {
            surface = contacts.surfaceMotion[contactIndex];
            frame.contact.followRider(perpendicular(movedB.linear - movedA.linear, frame.contact.patch.normal) -
                                      mad(frame.tangents.u, surface.leadU, frame.tangents.v * surface.leadV));
        }
        const Impulses impulses = contacts.impulses.load(contactIndex);
        const bool isSplit = frame.contact.a.role() == Role::MassSplit || frame.contact.b.role() == Role::MassSplit;
        const bool isRigid = (impulses.flags & Impulses::kImpact) != 0 &&
                             leastOf(gaps) > -tolerance::kRigidImpactDepth * square(settings->speedScale);
        const float rigidity = isSplit ? float{Work::kSplitRigidity} : (isRigid ? 1 : float{Work::kRigidity});
        Work work{{frame, impulses.normal, gaps, rigidity, settings->substepRate},
                  impulses,
                  surface.conveyorU,
                  surface.conveyorV,
                  contactIndex};
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            if (kRefined && gaps[i] < 0) {
                work.targets[i] = min(work.targets[i], -gaps[i] * tolerance::kMostRecoveryRate);
            }
        }
        return work;
    }

    template <bool kWaits = true>
    SCREE_HD void finish(const Work& work, u32 lanes) const {
        const PatchFrame& frame = work.frame;
        Impulses impulses = work.impulses;
        const Vec3 inherited = frame.pressure(impulses.normal);
        const bool isImpact = (impulses.flags & Impulses::kAnyImpact) != 0;
        const float speedScale = kWaits ? 1 : settings->speedScale;
        const u32 rounds = isImpact ? tolerance::kImpactRounds : 1;
        withBodies<kWaits>(frame.contact, lanes, [&](Twist& a, Twist& b) {
            const PerPoint targets = work.targetsAt(a, b, speedScale);
            Vec3 pressure = inherited;
            Vec3 yielded(0);
            SCREE_ROLLED
            for (u32 round = 1;; ++round) {
                pressure = work.press(targets, pressure, yielded, impulses.normal, a, b);
                // An impact's friction tips the bodies, and the points must answer within this substep. The next one
                // cannot take an impulse back, and would leave them bouncing.
                if (relaxFriction(work, impulses, a, b) < tolerance::kTippingSpeed * speedScale || round >= rounds) {
                    break;
                }
                yielded = work.yieldingUnder(pressure - inherited);
            }
            if (kDetailed && (frame.contact.flags & Contact::kResistsRolling) != 0) {
                relaxRolling(work, totalOf(impulses.normal), a, b);
            }
        });
        storeSolved(work.contactIndex, impulses);
    }

private:
    /// The torque that would stop the bodies rolling on each other, up to its limit.
    SCREE_HD void relaxRolling(const Work& work, float load, Twist& a, Twist& b) const {
        const Symmetric& response = work.points.response();
        const Rolling rolling = contacts.rolling[work.contactIndex];
        const Vec3 spin = perpendicular(b.angular - a.angular, work.frame.contact.patch.normal);
        const float inertia = 1 / (max(response.yy, response.zz) + abs(response.yz));
        const Vec3 impulse = limitLength(mad(spin, -min(inertia, 1e15F), rolling.impulse), rolling.arm * load);
        work.frame.applyTorque(impulse - rolling.impulse, a, b);
        contacts.rolling[work.contactIndex].impulse = impulse;
    }

    /// Returns about how much it changed the bodies' speeds.
    SCREE_HD static float relaxFriction(const Work& work, Impulses& impulses, Twist& a, Twist& b) {
        const Patch& patch = work.frame.contact.patch;
        const Vec3 before{impulses.u, impulses.v, impulses.twist};
        const Vec3 after = work.rub(before, {work.conveyorU, work.conveyorV, 0}, impulses.normal, a, b);
        impulses.u = after.x;
        impulses.v = after.y;
        impulses.twist = after.z;
        return (abs(after.x - before.x) + abs(after.y - before.y)) * (patch.inverseMassA + patch.inverseMassB);
    }
};

/// After the last substep, one rigid pass. It removes the velocity that only served to resolve overlap, and makes the
/// bounces that are too weak to be refined.
struct SettleContacts : ContactSweep {
    static constexpr const char* kName = "settle contacts";

    struct Work {
        PatchFrame frame;
        PointRows points;
        PerPoint impulses;
        PerPoint targets;
        bool bounces;
        u32 contactIndex;
    };

    [[nodiscard]] SCREE_HD Work begin(u32 contactIndex) const {
        const PatchFrame frame(contacts.load(contactIndex));
        const Impulses impulses = contacts.impulses.load(contactIndex);
        const Rebound rebound =
            (frame.contact.flags & Contact::kRebounds) != 0 ? contacts.rebound[contactIndex] : Rebound{};
        Work work{frame, PointRows(frame), impulses.normal, {}, false, contactIndex};
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            const bool bounces = (impulses.flags >> i & 1U) != 0 && rebound.speed[i] > 0;
            work.targets[i] = bounces ? rebound.speed[i] : (impulses.normal[i] > 0 ? 0 : -kFar);
            work.bounces = work.bounces || bounces;
        }
        return work;
    }

    template <bool kWaits = true>
    SCREE_HD void finish(const Work& work, u32 lanes) const {
        const PatchFrame& frame = work.frame;
        PerPoint impulses = work.impulses;
        withBodies<kWaits>(frame.contact, lanes, [&](Twist& a, Twist& b) {
            Vec3 opening = frame.opening(a, b);
            const u32 passes = work.bounces ? tolerance::kBouncePasses : tolerance::kPointPasses;
            for (u32 pass = 0; pass < passes; ++pass) {
                work.points.relax(frame, work.targets, opening, impulses);
            }
            frame.applyPressure(frame.pressure(impulses) - frame.pressure(work.impulses), a, b);
        });
        addToStepImpulse(work.contactIndex, totalOf(impulses) - totalOf(work.impulses));
        if (work.bounces) {
            contacts.impulses.store(work.contactIndex, {});  // The bodies are parting: there is no load to carry over.
        }
    }
};

}  // namespace scree
