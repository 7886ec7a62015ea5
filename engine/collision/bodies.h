#pragma once

#include "collision/cooked.h"
#include "collision/tolerances.h"
#include "exec/handoff.h"
#include "exec/list.h"
#include "exec/math.h"
#include "scree/frame.h"

namespace scree {

/// Bits in a body's slot: its place in storage, which changes when other bodies are removed.
inline constexpr u32 kSlotBits = 22;
inline constexpr u32 kSlotMask = (1U << kSlotBits) - 1;
static_assert(kMaxBodies == 1U << kSlotBits);

struct Velocity {
    Baton linear, angular;
};
static_assert(sizeof(Velocity) == sizeof(BodyVelocity), "callers read the one as the other");

/// Every shape but the plane is a box core swollen by a radius: a sphere's core is a point, a capsule's a segment.
/// For a body in parts, the core is a box around them, about the centre of mass.
struct alignas(16) Surface {
    Vec3 core;
    float radius;
    float friction;
    float restitution;
    u32 colour;
    ShapeType shape;
    Motion motion;
    bool isBelt;
    Finish finish : 3;
    bool isFrozen : 1;
    bool hasDetail : 1;  ///< Without it, the body's place in `detail` holds nothing.
    bool inParts : 1;    ///< Its pairs are between convex parts, and not between plain solids.
    bool isTrigger : 1;  ///< As a whole.
    bool hasEvents : 1;
};

/// Accelerations besides gravity.
struct alignas(16) Push {
    Vec3 linear;
    u32 wakes;
    Vec3 angular;
    float unused;
};

struct alignas(16) InverseMass {
    Vec3 angular;  ///< About the body's own axes.
    float linear;
};

struct alignas(16) PaddedVec3 {
    Vec3 value;
    float unused;
};

/// A body's progress toward sleep.
struct alignas(16) Rest {
    Vec3 linear{0};  ///< With `angular`: how far it has strayed in the last `steps` steps.
    u32 steps = 0;
    Vec3 angular{0};
    u32 hold : 20 = kLongestHold;  ///< Steps for which it stays awake in any case.
    u32 contacts : 12 = 0;         ///< In the last step, modulo 4096.

    static constexpr u32 kLongestHold = (1U << 20U) - 1;
};

/// False for a NaN, too.
SCREE_HD bool isSound(const Transform& transform, const Velocity& velocity) {
    const auto within = [](Vec3 v, float limit) { return abs(v.x) <= limit && abs(v.y) <= limit && abs(v.z) <= limit; };
    const Rotation q = transform.rotation;
    return within(toVec3(transform.position), tolerance::kMaxDistance) && within({q.x, q.y, q.z + q.w}, 2) &&
           within(velocity.linear.value, tolerance::kMaxSpeed) && within(velocity.angular.value, tolerance::kMaxSpeed);
}

/// What lasts of the bodies from step to step, by slot.
struct BodyArrays {
    Count count;  ///< Zero in a step that has been called off.
    Transform* transform;
    Transform* previousTransform;
    Velocity* velocity;
    Surface* surface;
    InverseMass* inverseMass;
    PaddedVec3* surfaceVelocity;
    PaddedVec3* remainder;  ///< What rounding has left out of the position. Far from the origin it is most of a step.
    Rest* rest;
    u32* previousSlot;  ///< The slot that last step's pairs know the body by; kNone for a new body.
    Detail* detail;     ///< Null until a body needs it.
    const Push* push;   ///< Null in a step in which nothing pushes.
    BodyId* id;

    [[nodiscard]] SCREE_HD bool hasDetail(u32 slot) const { return detail != nullptr && surface[slot].hasDetail; }

    /// The centre of mass in the world. Transforms are of the shape's origin.
    [[nodiscard]] SCREE_HD Vec3 centreOf(u32 slot, const Transform& at) const {
        const Vec3 origin = toVec3(at.position);
        return hasDetail(slot) ? origin + axesOf(toQuat(at.rotation)).toWorld(detail[slot].centreOfMass) : origin;
    }

    /// The axes about which InverseMass::angular is given.
    [[nodiscard]] SCREE_HD Quat inertiaFrameOf(u32 slot, const Transform& at) const {
        return hasDetail(slot) ? compose(toQuat(at.rotation), detail[slot].inertiaFrame) : toQuat(at.rotation);
    }
};

struct StepSettings {
    Vec3 gravity;
    float timestep;
    float substep;  ///< Seconds.
    float substepRate;
    float warmStartScale;  ///< This step's substep over the last one's.
    u32 stepsToSleep;
    float boostImpulse;  ///< Per unit mass, in a substep: see tolerance::kBoostAcceleration.
    float plainSubstep;  ///< Without the boost.
    u32 impactRounds;
};

}  // namespace scree
