#pragma once

#include "rigid/store/body_arrays.h"

namespace scree {

/// For each body: its leaf of the queries' tree.
struct BoxBodies {
    static constexpr const char* kName = "box bodies";
    BodyArrays bodies;
    TreeBox* boxes;

    SCREE_HD void operator()(u32 slot) const {
        TreeBox leaf;
        if (bodies.shapeData[slot].shape == ShapeType::Plane) {
            leaf = {Vec3(-kFar), slot, Vec3(kFar)};
        } else if (isValid(bodies.transform[slot], bodies.velocity[slot])) {
            const auto [centre, half] = bodies.extentOf(slot);
            const Vec3 padded = half + mad(1e-4F, largest(half), 3e-7F * largest(abs(centre)));
            leaf = {centre - padded, slot, centre + padded};
        }
        boxes[slot] = leaf;
    }
};

}  // namespace scree
