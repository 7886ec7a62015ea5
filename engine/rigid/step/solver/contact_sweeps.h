#pragma once

// The three sweeps over the contacts. Each splits its work in two: `begin` does all that needs no velocity, and so
// runs while earlier phases are still busy; `finish` waits for its turn at the bodies, and updates them.
// A refined group runs the same code between barriers, so there `finish` does not wait.

#include "exec/versioned_pairs.h"
#include "rigid/step/solver/soft_contact.h"

namespace scree {

struct ContactSweep {
    SolverBodies bodies;
    Contacts contacts;
    const StepSettings* settings;

    [[nodiscard]] SCREE_HD u32 phase(u32 contactIndex) const {
        return contacts.cached.load(contactIndex).place.phase();
    }

    /// The points' separations now, taking the motion since the step's start as linear.
    [[nodiscard]] SCREE_HD PerPoint separations(const PatchFrame& frame) const {
        return frame.separations(bodies.displacementOf(frame.contact.a.slot()),
                                 bodies.displacementOf(frame.contact.b.slot()));
    }

    SCREE_HD void addToStepImpulse(u32 contactIndex, float impulse) const {
        if (contacts.stepImpulse != nullptr) {
            contacts.stepImpulse[contactIndex] += impulse;
        }
    }

    /// Lets `update` change the velocities of the contact's bodies. With `kWaits` it waits for its turn at both, and
    /// then passes them on.
    template <bool kWaits, class Update>
    SCREE_HD void withBodies(const Contact& contact, bool isDue, const Update& update) const {
        const auto updateAndSum = [&](Twist& a, Twist& b) {
            update(a, b);
            addToSplitSums(contact, a, b);
        };
        if constexpr (kWaits) {
            PerWord<Vec3> own{};
            takeTurn<true>(contact, isDue, own, updateAndSum);
        } else {
            Twist a = bodies.velocityOf(contact.a.slot());
            Twist b = bodies.velocityOf(contact.b.slot());
            updateAndSum(a, b);
            if (contact.a.role() == Role::Owned) {
                bodies.setVelocity(contact.a.slot(), a);
            }
            if (contact.b.role() == Role::Owned) {
                bodies.setVelocity(contact.b.slot(), b);
            }
        }
    }

    /// The link that each of the lane's words belongs to. If the lane is not to take part, its own are kNoLink.
    SCREE_HD static PerWord<BodyLink> linksByWord(const Contact& contact, bool takesPart) {
        const PerWord<u32> tags =
            tagsByWord(takesPart ? contact.a.bits : kNoLink, takesPart ? contact.b.bits : kNoLink);
        return {{{tags[0]}, {tags[1]}, {tags[2]}, {tags[3]}}};
    }

    /// A lane that is due also leaves its bodies' new velocities in `own`.
    template <bool kAlsoLast, class Update>
    SCREE_HD void takeTurn(const Contact& contact, bool isDue, PerWord<Vec3>& own, const Update& update) const {
        const PerWord<BodyLink> links = linksByWord(contact, isDue);
        PerWord<Vec3> seen =
            AwaitedWords([&](u32 word) {
                const BodyLink link = links[word];
                return WordRequest{bodies.velocity + link.slot(), link.role() == Role::Owned ? link.turn() : kNone};
            }).await(*bodies.stalls);
        swapWithNeighbour(seen);
        if (isDue) {
            Twist a{seen[0], seen[1]};
            Twist b{seen[2], seen[3]};
            update(a, b);
            own = {a.linear, a.angular, b.linear, b.angular};
        }
        PerWord<Vec3> words = own;
        swapWithNeighbour(words);
        passOn<kAlsoLast>(links, words);
    }

    /// Stores the velocities for the next contacts at their bodies. With `kAlsoLast`, it does so where there is none.
    template <bool kAlsoLast>
    SCREE_HD void passOn(const PerWord<BodyLink>& links, const PerWord<Vec3>& words) const {
        SCREE_UNROLL
        for (u32 word = 0; word < kLaneWords; ++word) {
            if (const BodyLink link = links[word]; link.role() == Role::Owned && (kAlsoLast || !link.endsSubstep())) {
                storeVersioned(wordOf(bodies.velocity[link.slot()], isAngularWord(word)), words[word], link.turn() + 1);
            }
        }
    }

    SCREE_HD void addToSplitSums(const Contact& contact, Twist a, Twist b) const {
        if (contact.a.role() == Role::MassSplit || contact.b.role() == Role::MassSplit) {
            addToSplitSum(contact.a, contact.patch.inverseMassA, a);
            addToSplitSum(contact.b, contact.patch.inverseMassB, b);
        }
    }

    /// Ends a contact's part in a substep, and returns the impulses to store.
    [[nodiscard]] SCREE_HD Impulses noteSolved(u32 contactIndex, Impulses impulses) const {
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            impulses.flags |= impulses.normal[i] > 0 ? 1U << i : 0;
        }
        addToStepImpulse(contactIndex, totalOf(impulses.normal));
        return impulses;
    }

private:
    /// No body has both roles.
    static constexpr u32 kNoLink = 3U << kSlotBits;

    SCREE_HD void addToSplitSum(BodyLink link, float splitInverseMass, Twist twist) const {
        if (link.role() == Role::MassSplit) {
            const Velocity before = bodies.velocity[link.slot()];
            const float share = bodies.inverseMass[link.slot()].linear / splitInverseMass;
            bodies.splitSums[link.slot()].add(
                {(twist.linear - before.linear.value) * share, (twist.angular - before.angular.value) * share});
        }
    }
};

/// Applies last step's impulses. Later substeps need no such sweep: see TakeSubsteps.
struct ApplyWarmStart : ContactSweep {
    static constexpr const char* kName = "warm start";

    struct Work {
        PatchFrame frame;
        Impulses impulses;
        u32 contactIndex;
    };

    [[nodiscard]] SCREE_HD Work begin(u32 contactIndex) const {
        return {PatchFrame(contacts.load<Caching::Streamed>(contactIndex)),
                contacts.impulses.load<Caching::Streamed>(contactIndex), contactIndex};
    }

    template <bool kWaits = true>
    SCREE_HD void finish(const Work& work, bool isDue) const {
        withBodies<kWaits>(work.frame.contact, isDue, [&](Twist& a, Twist& b) {
            work.frame.applyPressure(work.frame.pressure(work.impulses.normal), a, b);
            work.frame.applyFriction({work.impulses.u, work.impulses.v, work.impulses.twist}, a, b);
            if ((work.frame.contact.flags & Contact::kResistsRolling) != 0) {
                work.frame.applyTorque(contacts.rolling[work.contactIndex], a, b);
            }
        });
    }
};

/// One substep's pass: the points, and then friction. The world runs it through TakeSubsteps.
struct SolveContacts : ContactSweep {
    struct Work : SoftContact<Contact> {
        Impulses impulses;
        float conveyorU, conveyorV;
        u32 contactIndex;
    };

    /// `moved()` gives the two bodies' displacements since the manifold was made. It is called as late as it can be.
    template <bool kRefined, class Moved>
    [[nodiscard]] SCREE_HD Work begin(u32 contactIndex, const Contact& contact, const Impulses& impulses,
                                      const Moved& moved) const {
        const float substepRate = settings->substepRate;
        const float rigidDepth = tolerance::kRigidImpactDepth * square(settings->speedScale);
        Work work{{PatchFrame(contact), impulses.normal}, impulses, 0, 0, contactIndex};
        const auto [movedA, movedB] = moved();
        const PerPoint gaps = work.frame.separations(movedA, movedB);
        if (contact.rides() || (contact.flags & Contact::kOnConveyor) != 0) {
            const SurfaceMotion surface = contacts.surfaceMotion[contactIndex];
            PatchFrame frame = work.frame;
            frame.contact.followRider(perpendicular(movedB.linear - movedA.linear, contact.patch.normal) -
                                      mad(frame.tangents.u, surface.leadU, frame.tangents.v * surface.leadV));
            work = {{frame, impulses.normal}, impulses, surface.conveyorU, surface.conveyorV, contactIndex};
        }
        const bool isSplit = contact.a.role() == Role::MassSplit || contact.b.role() == Role::MassSplit;
        const bool isRigid = (impulses.flags & Impulses::kImpact) != 0 && leastOf(gaps) > -rigidDepth;
        const float rigidity = isSplit ? float{Work::kSplitRigidity} : (isRigid ? 1 : float{Work::kRigidity});
        work.aim(impulses.normal, gaps, rigidity, substepRate);
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            if (kRefined && gaps[i] < 0) {
                work.targets[i] = min(work.targets[i], -gaps[i] * tolerance::kMostRecoveryRate);
            }
        }
        return work;
    }

    /// Returns the new impulses.
    SCREE_HD Impulses solve(const Work& work, float speedScale, Twist& a, Twist& b) const {
        Impulses impulses = work.impulses;
        const Vec3 inherited = work.frame.pressure(impulses.normal);
        const u32 rounds = (impulses.flags & Impulses::kAnyImpact) != 0 ? tolerance::kImpactRounds : 1;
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
        if ((work.frame.contact.flags & Contact::kResistsRolling) != 0) {
            relaxRolling(work, totalOf(impulses.normal), a, b);
        }
        return impulses;
    }

    /// For a group.
    template <bool kWaits>
    SCREE_HD void finish(const Work& work, bool isDue) const {
        Impulses impulses{};
        withBodies<kWaits>(work.frame.contact, isDue,
                           [&](Twist& a, Twist& b) { impulses = solve(work, settings->speedScale, a, b); });
        contacts.impulses.store(work.contactIndex, noteSolved(work.contactIndex, impulses));
    }

private:
    /// The torque that would stop the bodies rolling on each other, up to its limit.
    SCREE_HD void relaxRolling(const Work& work, float load, Twist& a, Twist& b) const {
        const Symmetric& response = work.points.response();
        const Vec3 last = contacts.rolling[work.contactIndex];
        const Vec3 spin = perpendicular(b.angular - a.angular, work.frame.contact.patch.normal);
        const float inertia = 1 / (max(response.yy, response.zz) + abs(response.yz));
        const Vec3 impulse =
            limitLength(mad(spin, -min(inertia, 1e15F), last), contacts.rollingArm[work.contactIndex] * load);
        work.frame.applyTorque(impulse - last, a, b);
        contacts.rolling[work.contactIndex] = impulse;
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
        const PatchFrame frame(contacts.load<Caching::Streamed>(contactIndex));
        const Impulses impulses = contacts.impulses.load<Caching::Streamed>(contactIndex);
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
    SCREE_HD void finish(const Work& work, bool isDue) const {
        const PatchFrame& frame = work.frame;
        PerPoint impulses = work.impulses;
        withBodies<kWaits>(frame.contact, isDue, [&](Twist& a, Twist& b) {
            const u32 passes = work.bounces ? tolerance::kBouncePasses : tolerance::kPointPasses;
            work.points.converge(frame, work.targets, frame.opening(a, b), impulses, passes);
            frame.applyPressure(frame.pressure(impulses) - frame.pressure(work.impulses), a, b);
        });
        if (isDue) {
            addToStepImpulse(work.contactIndex, totalOf(impulses) - totalOf(work.impulses));
        }
        if (isDue && work.bounces) {
            contacts.impulses.store(work.contactIndex, {});  // The bodies are parting: there is no load to carry over.
        }
    }
};

}  // namespace scree
