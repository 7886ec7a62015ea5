#pragma once

#include "exec/math.h"
#include "scree/fluid.h"
#include "scree/shapes.h"

namespace scree {

/// A box around matter as it is defined. It starts empty.
struct Footprint {
    Vec3 low{kUnlimited}, high{-kUnlimited};

    void add(Float3 centre, Vec3 half) {
        low = min(low, toVec3(centre) - half);
        high = max(high, toVec3(centre) + half);
    }

    void add(Float3 point, float margin) { add(point, Vec3(margin)); }

    void add(const ShapeDef& shape, const Pose& pose) {
        const bool isUpright = shape.type == ShapeType::Box && pose.rotation == Rotation{};
        add(pose.position, isUpright ? toVec3(shape.halfExtents) : Vec3(boundOf(shape)));
    }

    void add(const BodyDef& body) { add(body.shape, body.pose()); }

    void add(const FluidDef& fluid) {
        if (fluid.shape) {
            add(*fluid.shape, {fluid.position, fluid.rotation});
        }
        for (const Float3 point : fluid.points) {
            add(point, 0.5F * fluid.spacing);
        }
    }

    [[nodiscard]] bool isEmpty() const { return low.x > high.x; }

    [[nodiscard]] bool overlapsInPlan(const Footprint& other) const {
        const Vec3 apart = max(low - other.high, other.low - high);
        return apart.x < 0 && apart.z < 0;
    }
};

}  // namespace scree
