#pragma once

#include "collision/body_shape.h"
#include "exec/column_set.h"
#include "exec/list.h"
#include "exec/versioned.h"
#include "exec/wide_access.h"
#include "rigid/step/refinement/tolerances.h"
#include "rigid/store/axis_locks.h"
#include "rigid/store/dormant/dormant_set.h"
#include "scree/frame.h"

namespace scree {

using Velocity = VersionedPair;
static_assert(sizeof(Velocity) == sizeof(BodyVelocity), "callers read the one as the other");

SCREE_HD bool isMoving(const Velocity& velocity) {
    return squared(velocity.linear.value) + squared(velocity.angular.value) > 0;
}

/// Accelerations besides gravity.
struct alignas(16) ExternalAcceleration {
    Vec3 linear;
    u32 wakes;  ///< Whether it keeps the body awake.
    Vec3 angular;
    u32 isHeldUp;  ///< It stands on legs or wheels, and so may sleep without a contact.
};

struct alignas(16) InverseMass {
    Vec3 angular;  ///< About the body's own axes.
    float linear;
};

struct alignas(16) PaddedVec3 {
    Vec3 value;
    float unused;
};

/// How near a body is to falling asleep.
struct alignas(16) SleepTimer {
    Vec3 linear{0};  ///< With `angular`: how far it has moved in the last `steps` steps.
    u32 steps : 22 = 0;
    u32 isInHeap : 1 = 0;     ///< See tolerance::kHeapBodies.
    u32 stepsAsleep : 2 = 0;  ///< In a row, up to kSettled. For a body that is not dynamic, the steps without moving.
    u32 heading : 4 = 0;      ///< The axis and sense in which it last left its place of rest, or zero.
    u32 streak : 3 = kTravelling;  ///< The times running that it has left it that way.
    Vec3 angular{0};
    u32 hold : 20 = kLongestHold;  ///< Steps for which it stays awake in any case.
    u32 contacts : 12 = 0;         ///< In the last step, modulo 4096.

    static constexpr u32 kMostSteps = (1U << 22U) - 1;
    /// The first step asleep stops a body, the second drops the pairs that only its speed had found, and the third
    /// changes nothing.
    static constexpr u32 kSettled = 3;
    static constexpr u32 kTravelling = 7;
    static constexpr u32 kLongestHold = (1U << 20U) - 1;

    /// Whether further steps would leave the body, its timer and its contacts as they are.
    [[nodiscard]] SCREE_HD bool isSettled(u32 stepsToSleep) const {
        return stepsAsleep == kSettled && steps == stepsToSleep;
    }
};

/// What a body's rate depends on from earlier steps.
struct RateMemory {
    static constexpr u32 kStepsToRest = 15;

    u32 level : 8 = 0;        ///< One more than the doublings of the substeps that its load last asked for, or zero.
    u32 steps : 8 = 0;        ///< For which that still holds.
    u32 massLevel : 4 = 0;    ///< It is solved with its mass times four to this power: see refinement/mass_scaling.h.
    u32 stepsAtRest : 4 = 0;  ///< In a row, for a body that may have its mass scaled.
    u32 contacts : 8 = 0;     ///< In the last step, up to 255.

    [[nodiscard]] SCREE_HD float massScale() const { return static_cast<float>(1U << (2U * massLevel)); }
};

/// See Collider::order.
SCREE_HD u32 orderOf(ShapeType shape, u32 idIndex) {
    return static_cast<u32>(shape) << kSlotBits | idIndex;
}

/// Whether a body's state is finite and within range.
SCREE_HD bool isValid(const Transform& transform, const Velocity& velocity) {
    const Rotation q = transform.rotation;
    return isWithin(toVec3(transform.position), tolerance::kMaxDistance) && isWithin({q.x, q.y, q.z + q.w}, 2) &&
           isWithin(velocity.linear.value, tolerance::kMaxSpeed) &&
           isWithin(velocity.angular.value, tolerance::kMaxSpeed);
}

/// The bodies' persistent state, by slot.
struct BodyArrays : ColumnSet {
    Transform* transform = column<Transform>(kStepped);
    Velocity* velocity = column<Velocity>(kStepped);
    /// The slot that the last step's pairs know the body by, or kNone for a new body.
    u32* previousSlot = column<u32>(kStepped | kSaved, kNone);
    /// What rounding has left out of the position. Far from the origin it is most of a step's motion.
    PaddedVec3* remainder = column<PaddedVec3>(kStepped | kSaved);
    SleepTimer* sleepTimer = column<SleepTimer>(kStepped | kSaved);
    RateMemory* rateMemory = column<RateMemory>(kStepped | kSaved);
    BodyShapeData* shapeData = column<BodyShapeData>();
    InverseMass* inverseMass = column<InverseMass>();
    PaddedVec3* surfaceVelocity = column<PaddedVec3>();
    BodyId* id = column<BodyId>();
    BodyExtras* extras = column<BodyExtras>(kOptional);

    Count count{};                                       ///< Zero in a step that does nothing.
    const ExternalAcceleration* acceleration = nullptr;  ///< Only in a step that has any.
    DormantSet* dormant = nullptr;                       ///< Null until a body has been dormant.

    [[nodiscard]] SCREE_HD bool isDormant(u32 slot) const {
        return dormant != nullptr && dormant->slotOf(id[slot].index) != kNone;
    }
    /// Whether it stood still in the last step, and has not been set moving since.
    [[nodiscard]] SCREE_HD bool hasSlept(u32 slot) const {
        return sleepTimer[slot].stepsAsleep > 0 && !isMoving(loadWide(velocity[slot]));
    }
    SCREE_HD void recall(u32 slot) const {
        if (dormant != nullptr) {
            dormant->recall(id[slot].index);
        }
    }
    /// The next step wakes its island. A static body is in none.
    SCREE_HD void wake(u32 slot) const {
        if (shapeData[slot].motion != Motion::Static) {
            restartRest(slot);
        }
    }

    /// The same for a body of any kind.
    SCREE_HD void restartRest(u32 slot) const {
        sleepTimer[slot] = {};
        rateMemory[slot].stepsAtRest = 0;
        recall(slot);
    }

    [[nodiscard]] SCREE_HD BodyShape shapeOf(u32 slot) const {
        return {shapeData + slot, shapeData[slot].hasExtras ? extras + slot : nullptr};
    }

    [[nodiscard]] SCREE_HD bool hasExtras(u32 slot) const { return extras != nullptr && shapeData[slot].hasExtras; }

    [[nodiscard]] SCREE_HD AxisLocks locksOf(u32 slot) const {
        return {hasExtras(slot) ? extras[slot].lockedAxes : 0U};
    }
    [[nodiscard]] SCREE_HD float rollingResistanceOf(u32 slot) const {
        return hasExtras(slot) ? extras[slot].rollingResistance : 0;
    }
    /// kNone for a body that all environments share.
    [[nodiscard]] SCREE_HD u32 environmentOf(u32 slot) const {
        return hasExtras(slot) ? u32{extras[slot].environment} - 1 : kNone;
    }
    /// The row of a character or a vehicle that is not frozen, and otherwise kNone.
    [[nodiscard]] SCREE_HD u32 controllerOf(u32 slot) const {
        return hasExtras(slot) && !shapeData[slot].isFrozen ? extras[slot].controller : kNone;
    }

    /// The centre of mass in the world. Transforms are of the shape's origin.
    [[nodiscard]] SCREE_HD Vec3 centreOf(u32 slot, const Transform& at) const {
        const Vec3 origin = toVec3(at.position);
        return hasExtras(slot) ? origin + axesOf(toQuat(at.rotation)).toWorld(extras[slot].centreOfMass) : origin;
    }

    /// The box around a body that is not a plane, along the world's axes.
    [[nodiscard]] SCREE_HD Extent extentOf(u32 slot) const {
        const Transform at = transform[slot];
        return {centreOf(slot, at), spanOf(axesOf(toQuat(at.rotation)), shapeData[slot].core) + shapeData[slot].radius};
    }

    /// The axes about which InverseMass::angular is given.
    [[nodiscard]] SCREE_HD Quat inertiaFrameOf(u32 slot, const Transform& at) const {
        return hasExtras(slot) ? compose(toQuat(at.rotation), extras[slot].inertiaFrame) : toQuat(at.rotation);
    }

    /// Along the world's axes.
    [[nodiscard]] SCREE_HD Symmetric inverseInertiaOf(u32 slot) const {
        return locksOf(slot).restrain(
            tensorInWorld(axesOf(inertiaFrameOf(slot, transform[slot])), inverseMass[slot].angular));
    }
};

}  // namespace scree
