#pragma once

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

/// Every shape but the plane is a box core swollen by a radius: a sphere's core is a point, a capsule's a segment.
struct alignas(16) Surface {
    Vec3 core;
    float radius;
    float friction;
    float restitution;
    u32 colour;
    ShapeType shape;
    Motion motion;
};

struct alignas(16) InverseMass {
    Vec3 angular;  ///< About the body's own axes.
    float linear;
};

/// What lasts of the bodies from step to step, by slot.
struct BodyArrays {
    Count count;  ///< Zero in a step that has been called off.
    Transform* transform;
    Transform* previousTransform;
    Velocity* velocity;
    Surface* surface;
    InverseMass* inverseMass;
    u32* previousSlot;  ///< The slot that last step's pairs know the body by; kNone for a new body.
};

struct StepSettings {
    Vec3 gravity;
    float timestep;
    float substep;  ///< Seconds.
    float substepRate;
};

}  // namespace scree
