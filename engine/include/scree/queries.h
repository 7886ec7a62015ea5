#pragma once

#include "scree/body.h"

namespace scree {

/// A body that holds the origin is not hit, nor is a trigger.
struct Ray {
    Float3 origin;
    Float3 direction{0, -1, 0};
    float length = 1e6F;
};

struct RayHit {
    BodyId body;
    Float3 point;
    Float3 normal;
    float distance = 0;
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
