#pragma once

// The stages that move bodies between steps. Values in device memory have not been validated, so each edit leaves out
// one that is not in range.

#include "rigid/step/controllers/controller_arrays.h"
#include "rigid/store/bodies/body_record.h"

namespace scree {

struct EditTarget {
    u32 slot;
    u32 place;  ///< Of its value.
};

/// For each target. They are sorted by slot, and the first of a body's edits makes them all, in their order.
template <class Edit>
struct EditBodies {
    static constexpr const char* kName = Edit::kName;
    Edit edit;
    const EditTarget* targets;
    u32 count;
    const typename Edit::Value* values;

    SCREE_HD void operator()(u32 first) const {
        const u32 slot = targets[first].slot;
        for (u32 i = first; i < count && targets[i].slot == slot && (first == 0 || targets[first - 1].slot != slot);
             ++i) {
            edit(slot, values[targets[i].place]);
        }
    }
};

/// Both copies of the controllers' states, since no step writes those of a frozen body.
struct ControllerStateCopies {
    ControllerState *first, *second;

    /// The legs of a character that is thrown upward let go of the ground.
    SCREE_HD void noteThrow(const BodyArrays& bodies, u32 slot, float upward) const {
        if (const u32 row = bodies.controllerOf(slot); row != kNone && upward > 0) {
            first[row].isAirborne = second[row].isAirborne = 1;
        }
    }
};

struct PoseEdit {
    static constexpr const char* kName = "set poses";
    using Value = Pose;
    BodyArrays bodies;
    Transform* previous;  ///< What frames blend from.

    SCREE_HD void operator()(u32 slot, const Pose& pose) const {
        const Rotation rotation = normalised(pose.rotation);
        if (isWithin(toVec3(pose.position), tolerance::kMaxDistance) &&
            isWithin({rotation.x, rotation.y, rotation.z + rotation.w}, 2)) {
            previous[slot] = bodies.transform[slot] = {pose.position, bodies.id[slot].index, rotation};
            bodies.remainder[slot] = {};
        }
        bodies.previousSlot[slot] = kNone;
        bodies.sleepTimer[slot] = {};
    }
};

struct VelocityEdit {
    static constexpr const char* kName = "set velocities";
    using Value = Velocities;
    BodyArrays bodies;
    ControllerStateCopies states;

    SCREE_HD void operator()(u32 slot, const Velocities& to) const {
        if (isWithin(toVec3(to.linear), tolerance::kMaxSpeed) && isWithin(toVec3(to.angular), tolerance::kMaxSpeed)) {
            const AxisLocks locks = bodies.locksOf(slot);
            states.noteThrow(bodies, slot, to.linear.y - bodies.velocity[slot].linear.value.y);
            bodies.velocity[slot] = {{locks.travel(toVec3(to.linear)), 0}, {locks.turn(toVec3(to.angular)), 0}};
            bodies.wake(slot);
        }
    }
};

struct ImpulseEdit {
    static constexpr const char* kName = "apply impulses";
    using Value = Impulse;
    BodyArrays bodies;
    ControllerStateCopies states;

    SCREE_HD void operator()(u32 slot, const Impulse& impulse) const {
        const Vec3 linear = toVec3(impulse.linear);
        Vec3 angular = toVec3(impulse.angular);
        if (impulse.point.has_value()) {
            angular += cross(toVec3(*impulse.point) - bodies.centreOf(slot, bodies.transform[slot]), linear);
        }
        const float size = squared(linear) + squared(angular);
        if (size > 0 && size < 3e38F && bodies.inverseMass[slot].linear > 0) {
            const AxisLocks locks = bodies.locksOf(slot);
            states.noteThrow(bodies, slot, linear.y);
            bodies.velocity[slot].linear.value += locks.travel(linear * bodies.inverseMass[slot].linear);
            bodies.velocity[slot].angular.value += locks.turn(bodies.inverseInertiaOf(slot) * angular);
            bodies.wake(slot);
        }
    }
};

struct ControlEdit {
    static constexpr const char* kName = "set controls";
    using Value = Control;
    BodyArrays bodies;
    ControllerStateCopies states;

    SCREE_HD void operator()(u32 slot, const Control& control) const {
        if (isWithin(toVec3(control.walk), kMostWalkSpeed) && abs(control.turn) <= kMostWalkTurn &&
            control.brake >= 0 && isWithin({control.throttle, control.steer, control.brake}, 1)) {
            const u32 row = bodies.extras[slot].controller;
            states.first[row].control = states.second[row].control = control;
        }
    }
};

}  // namespace scree
