#pragma once

// The three sweeps over the contacts. Each splits its work in two: `begin` does all that needs no velocity, and so
// runs while lower colours are still busy; `finish` waits for its turn at the bodies, and updates them.

#include "rigid/step/solver/contact_rows.h"

namespace scree {

struct ContactSweep {
    SolverBodies bodies;
    Contacts contacts;
    const StepSettings* settings;

    [[nodiscard]] SCREE_HD u32 colour(u32 contactIndex) const { return contacts.cached.load(contactIndex).colour; }

    /// The points' separations now, taking the motion since the step's start as linear.
    [[nodiscard]] SCREE_HD PerPoint separations(const PatchFrame& frame) const {
        const Displacement a = bodies.displacement[frame.contact.a.slot()];
        const Displacement b = bodies.displacement[frame.contact.b.slot()];
        const Vec3 opened = frame.opening({a.linear, a.angular}, {b.linear, b.angular});
        PerPoint gaps;
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            gaps[i] = frame.contact.patch.separation[i] + frame.atPoint(i, opened);
        }
        return gaps;
    }

    SCREE_HD void addToStepImpulse(u32 contactIndex, float impulse) const {
        if (contacts.stepImpulse != nullptr) {
            contacts.stepImpulse[contactIndex] += impulse;
        }
    }

    /// Waits for the contact's turn at both bodies, lets `update` change their velocities, and passes them on.
    template <class Update>
    SCREE_HD void withBodies(const Contact& contact, u32 lanes, const Update& update) const {
        Velocity seenA{};
        Velocity seenB{};
        bool hasA = false;
        bool hasB = false;
        awaitTurn(lanes, *bodies.stalls, [&] {
            readVelocity(contact.a, hasA, seenA);
            readVelocity(contact.b, hasB, seenB);
            hasA = isTurnOf(contact.a, seenA);
            hasB = isTurnOf(contact.b, seenB);
            return hasA && hasB;
        });

        Twist a{seenA.linear.value, seenA.angular.value};
        Twist b{seenB.linear.value, seenB.angular.value};
        update(a, b);
        writeVelocity(contact.a, a);
        writeVelocity(contact.b, b);
        addToSplitSum(contact.a, contact.patch.inverseMassA, a);
        addToSplitSum(contact.b, contact.patch.inverseMassB, b);
    }

private:
    SCREE_HD void readVelocity(BodyLink link, bool has, Velocity& seen) const {
        if (!has) {
            seen = {loadVersioned(bodies.velocity[link.slot()].linear),
                    loadVersioned(bodies.velocity[link.slot()].angular)};
        }
    }

    SCREE_HD static bool isTurnOf(BodyLink link, const Velocity& seen) {
        return seen.linear.version == link.turn() && seen.angular.version == link.turn();
    }

    SCREE_HD void writeVelocity(BodyLink link, Twist twist) const {
        if (link.role() == Role::Owned) {
            storeVersioned(bodies.velocity[link.slot()].linear, twist.linear, link.turn() + 1);
            storeVersioned(bodies.velocity[link.slot()].angular, twist.angular, link.turn() + 1);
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
    };

    [[nodiscard]] SCREE_HD Work begin(u32 contactIndex) const {
        return {PatchFrame(contacts.load(contactIndex)), contacts.impulses.load(contactIndex)};
    }

    SCREE_HD void finish(const Work& work, u32 lanes) const {
        withBodies(work.frame.contact, lanes, [&](Twist& a, Twist& b) {
            work.frame.applyPressure(work.frame.pressure(work.impulses.normal), a, b);
            work.frame.applyFriction({work.impulses.u, work.impulses.v, work.impulses.twist}, a, b);
        });
    }
};

/// One substep's pass: the points, and then friction. There is one pass in each of many substeps (Macklin et al.,
/// "Small Steps in Physics Simulation", 2019), and each point is a soft constraint (Catto, "Soft Constraints", 2011):
/// a stiff, overdamped spring, solved implicitly. With C for the separation, h for the substep, K for the response
/// and s = kPushRate / kStiffness, the impulses L satisfy
///
///   J v + b + s K L >= 0,   L >= 0,   and one of the two is zero,
///
/// where b = kPushRate C / h in overlap. Across a gap b = C / h, which lets the bodies just touch: a speculative
/// contact. The compliance is a multiple of the patch's own response, so it has the same frequency in every way it can
/// rock. The code divides the first line by 1 + s, which is the `rigidity`.
struct SolveContacts : ContactSweep {
    static constexpr const char* kName = "solve contacts";

    struct Work {
        PatchFrame frame;
        PointRows points;
        FrictionRows friction;
        Impulses impulses;
        PerPoint targets;
        ConveyorSpeed conveyor;
        float rigidity;
        u32 contactIndex;
    };

    [[nodiscard]] SCREE_HD Work begin(u32 contactIndex) const {
        const PatchFrame frame(contacts.load(contactIndex));
        const Impulses impulses = contacts.impulses.load(contactIndex);
        Work work{frame, PointRows(frame), FrictionRows(frame, impulses.normal), impulses, {}, {}, 0, contactIndex};
        if ((frame.contact.flags & Contact::kOnConveyor) != 0) {
            work.conveyor = contacts.conveyorSpeed[contactIndex];
        }

        constexpr float kSoftness = tolerance::kPushRate / tolerance::kStiffness;
        constexpr float kSplitSoftness = tolerance::kPushRate / tolerance::kSplitStiffness;
        const bool isSplit = frame.contact.a.role() == Role::MassSplit || frame.contact.b.role() == Role::MassSplit;
        work.rigidity = isSplit ? 1 / (1 + kSplitSoftness) : 1 / (1 + kSoftness);
        // The closing speed that the spring's compliance allows under its present load.
        const Vec3 yielding = work.points.response() * frame.pressure(work.impulses.normal) * (1 - work.rigidity);

        const PerPoint gaps = separations(frame);
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            const float toTouch = -gaps[i] * settings->substepRate;
            const float target = (gaps[i] > 0 ? toTouch : toTouch * tolerance::kPushRate) * work.rigidity;
            work.targets[i] = target - frame.atPoint(i, yielding);
        }
        return work;
    }

    SCREE_HD void finish(const Work& work, u32 lanes) const {
        const PatchFrame& frame = work.frame;
        Impulses impulses = work.impulses;
        const Vec3 inherited = frame.pressure(impulses.normal);
        const bool isImpact = (impulses.pushedPoints & (Impulses::kImpact | Impulses::kLastImpact)) != 0;
        const u32 rounds = isImpact ? tolerance::kImpactRounds : 1;
        withBodies(frame.contact, lanes, [&](Twist& a, Twist& b) {
            const Vec3 normal = frame.contact.patch.normal;
            const float separating = max(max(dot(b.linear, normal), -dot(a.linear, normal)), 0.0F);
            const float limit =
                max(mad(separating, -tolerance::kMaxPushSpeed / tolerance::kSeparatingSpeed, tolerance::kMaxPushSpeed),
                    tolerance::kLeastPushSpeed);
            const PerPoint targets{min(work.targets[0], limit), min(work.targets[1], limit),
                                   min(work.targets[2], limit), min(work.targets[3], limit)};
            Vec3 pressure = inherited;
            Vec3 yielded(0);  // The same speed for the load that earlier rounds have added.
            SCREE_ROLLED
            for (u32 round = 1;; ++round) {
                Vec3 opening = mad(frame.opening(a, b), work.rigidity, yielded);
                SCREE_UNROLL
                for (u32 pass = 0; pass < tolerance::kPointPasses; ++pass) {
                    work.points.relax(frame, targets, opening, impulses.normal);
                }
                const Vec3 pressed = frame.pressure(impulses.normal);
                frame.applyPressure(pressed - pressure, a, b);
                // An impact's friction tips the bodies, and the points must answer within this substep. The next one
                // cannot take an impulse back, and would leave them bouncing.
                if (relaxFriction(work, impulses, a, b) < tolerance::kTippingSpeed || round >= rounds) {
                    break;
                }
                pressure = pressed;
                yielded = work.points.response() * (pressure - inherited) * (1 - work.rigidity);
            }
        });
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            impulses.pushedPoints |= impulses.normal[i] > 0 ? 1U << i : 0;
        }
        contacts.impulses.store(work.contactIndex, impulses);
        addToStepImpulse(work.contactIndex, totalOf(impulses.normal));
    }

private:
    /// Returns about how much it changed the bodies' speeds.
    SCREE_HD static float relaxFriction(const Work& work, Impulses& impulses, Twist& a, Twist& b) {
        const Patch& patch = work.frame.contact.patch;
        const Vec3 before{impulses.u, impulses.v, impulses.twist};
        const Vec3 sliding = work.frame.sliding(a, b) + Vec3{work.conveyor.u, work.conveyor.v, 0};
        const Vec3 after = work.friction.relax(before, sliding, patch.friction * totalOf(impulses.normal));
        work.frame.applyFriction(after - before, a, b);
        impulses.u = after.x;
        impulses.v = after.y;
        impulses.twist = after.z;
        return (abs(after.x - before.x) + abs(after.y - before.y)) * (patch.inverseMassA + patch.inverseMassB);
    }
};

/// After the last substep, one rigid pass: it removes the velocity that only served to resolve overlap, and makes
/// impacts bounce. By Newton's law of restitution, a point that closed at the speed c before the step leaves at e c.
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
        const Approach approach = contacts.approach[contactIndex];
        Work work{frame, PointRows(frame), impulses.normal, {}, false, contactIndex};
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            const float impact = -frame.atPoint(i, approach.opening);
            const bool bounces = (impulses.pushedPoints >> i & 1U) != 0 && impact > tolerance::kBounceSpeed;
            const float resting = impulses.normal[i] > 0 ? 0 : -kFar;
            work.targets[i] = bounces ? impact * approach.restitution : resting;
            work.bounces = work.bounces || bounces;
        }
        askForBoost(frame.contact.patch, totalOf(impulses.normal));
        return work;
    }

    /// A light body's contacts are only as stiff as its own mass allows, so a heavy load needs shorter substeps.
    SCREE_HD void askForBoost(const Patch& patch, float load) const {
        const float light = max(patch.inverseMassA, patch.inverseMassB);
        const float heavy = min(patch.inverseMassA, patch.inverseMassB);
        if (load > 0 && heavy > 0 && light > tolerance::kBoostMassRatio * heavy) {
            // The heavy one's weight counts before it has settled, or it would first sink and then bounce.
            const float weight = dot(settings->gravity, patch.normal) *
                                 signOf(patch.inverseMassB - patch.inverseMassA) * settings->substep / heavy;
            askForSubsteps(*bodies.neededBoost, max(load, weight) * light / settings->boostImpulse);
        }
    }

    SCREE_HD void finish(const Work& work, u32 lanes) const {
        const PatchFrame& frame = work.frame;
        PerPoint impulses = work.impulses;
        withBodies(frame.contact, lanes, [&](Twist& a, Twist& b) {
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
