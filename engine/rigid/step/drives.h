#pragma once

// The bodies that the program drives. The stages here run over those bodies only, so other bodies cost nothing.

#include "rigid/step/step_settings.h"
#include "scree/drive.h"

namespace scree {

struct Driven {
    Count count;       ///< Zero in a step that does nothing.
    const u32* slots;  ///< kNone for a body that has gone.
    ExternalAcceleration* accelerations;
};

/// For each driven body, before the step's graph, because the address of the drives is not part of the plan. It turns
/// forces into accelerations, and targets into velocities. Running it again for a step that halted changes nothing.
struct TakeDrives {
    static constexpr const char* kName = "take drives";

    BodyArrays bodies;
    Driven driven;
    const Drive* drives;
    const StepSettings* settings;
    const u32* halted;

    SCREE_HD void operator()(u32 i) const {
        const u32 slot = driven.slots[i];
        if (slot == kNone || *halted != 0) {
            return;
        }
        const Drive drive = drives[i];
        const Motion motion = bodies.shapeData[slot].motion;
        const ExternalAcceleration acceleration =
            motion == Motion::Dynamic ? accelerationOf(slot, drive) : ExternalAcceleration{Vec3(0), 0, Vec3(0), 0};
        driven.accelerations[i] = acceleration;
        if ((motion == Motion::Kinematic && aim(slot, drive.target)) || acceleration.wakes != 0) {
            bodies.recall(slot);
        }
    }

private:
    /// Drives in device memory have not been validated, so one that is not finite does nothing.
    [[nodiscard]] SCREE_HD ExternalAcceleration accelerationOf(u32 slot, const Drive& drive) const {
        const float size = squared(toVec3(drive.force)) + squared(toVec3(drive.torque));
        if (!(size > 0 && size < kFar)) {
            return {Vec3(0), 0, Vec3(0), 0};
        }
        return {toVec3(drive.force) * bodies.inverseMass[slot].linear, 1,
                bodies.inverseInertiaOf(slot) * toVec3(drive.torque), 0};
    }

    /// Returns whether the body moves.
    [[nodiscard]] SCREE_HD bool aim(u32 slot, const Pose& target) const {
        const Transform now = bodies.transform[slot];
        const Quat goal = unit(toQuat(target.rotation));
        Vec3 shift(0);
        Vec3 turn(0);
        if (abs(goal.w) <= 2 && squared(toVec3(target.position)) < kFar) {
            const Vec3 gap = toVec3(target.position) - toVec3(now.position);
            if (length(gap) > tolerance::kOnTarget) {
                shift = gap - bodies.remainder[slot].value;
            }
            const Quat between = compose(goal, inverse(toQuat(now.rotation)));
            const Vec3 axis = Vec3{between.x, between.y, between.z} * signOf(between.w);
            if (const float sine = length(axis); sine > tolerance::kOnTarget) {
                turn = axis * (2 * angleOf(sine, abs(between.w)) / sine);
                shift +=
                    bodies.centreOf(slot, {{}, 0, toRotation(goal)}) - bodies.centreOf(slot, {{}, 0, now.rotation});
            }
        }
        const float rate = 1 / settings->timestep;
        const float allowed = min(0.5F * tolerance::kMaxSpeed / max(length(shift), 1e-20F), rate);
        bodies.velocity[slot] = {{shift * allowed, 0}, {turn * rate, 0}};
        return squared(shift) + squared(turn) > 0;
    }
};

/// For each driven body, after GatherAccelerations.
struct AddDrives {
    static constexpr const char* kName = "add drives";

    Driven driven;
    ExternalAcceleration* accelerations;

    SCREE_HD void operator()(u32 i) const {
        if (const u32 slot = driven.slots[i]; slot != kNone && driven.accelerations[i].wakes != 0) {
            const ExternalAcceleration own = driven.accelerations[i];
            accelerations[slot] = {accelerations[slot].linear + own.linear, 1,
                                   accelerations[slot].angular + own.angular, 0};
        }
    }
};

}  // namespace scree
