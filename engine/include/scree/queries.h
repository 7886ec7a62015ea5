#pragma once

#include "scree/body.h"

namespace scree {

inline constexpr std::uint64_t kAllGroups = ~std::uint64_t{0};
inline constexpr std::uint32_t kMaxQueries = 1U << 28U;  ///< In one batch.

/// A body that holds the origin is not hit, nor is a trigger.
struct Ray {
    Float3 origin;
    Float3 direction{0, -1, 0};
    float length = 1e6F;
};

/// A shape that moves without turning. What it touches at the start is hit only if it moves farther in.
struct ShapeCast {
    Pose from;
    Float3 direction{0, -1, 0};
    float length = 1e6F;
};

struct RayHit {
    BodyId body;  ///< In a batch, kNoBody for a miss.
    Float3 point;
    Float3 normal;  ///< Of the body's surface.
    float distance = 0;
};

struct ShapeOverlap {
    std::uint32_t query = 0;  ///< Its place in the batch.
    BodyId body;

    friend bool operator==(const ShapeOverlap&, const ShapeOverlap&) = default;
};

/// A contact as the last step left it.
struct ContactInfo {
    BodyId bodyA, bodyB;
    Float3 point;
    Float3 normal;             ///< From A to B.
    float force = 0;           ///< Newtons, along the normal.
    std::uint32_t colour = 0;  ///< The solver's.
};

struct Bounds {
    Float3 low, high;
};

/// The box with which a body enters the grid, and the width of the cells that it enters.
struct GridBounds {
    Bounds bounds;
    float cellWidth = 0;
};

struct TriggerOverlap {
    BodyId trigger, other;

    friend bool operator==(const TriggerOverlap&, const TriggerOverlap&) = default;
};

}  // namespace scree
