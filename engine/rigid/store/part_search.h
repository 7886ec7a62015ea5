#pragma once

#include "rigid/store/body_arrays.h"

namespace scree {

/// Calls `visit(index, part)` for the parts of a body that a ball could meet on its way, as far as `limit` is when each
/// is reached. The ball's centre and the placed parts are relative to the body's centre of mass.
template <class Visit>
SCREE_HD void visitPartsAlong(const BodyArrays& bodies, u32 slot, Vec3 ball, float radius, Vec3 direction,
                              const float& limit, const Visit& visit) {
    const BodyShape shape = bodies.shapeOf(slot);
    const Quat rotation = toQuat(bodies.transform[slot].rotation);
    const Axes axes = axesOf(rotation);
    const SweptBox swept(axes.toLocal(ball), Vec3(mad(1e-5F, length(ball), radius)), axes.toLocal(direction));
    shape.visitParts(
        [&](const Extent& box) { return swept.entry(box.centre - box.half, box.centre + box.half, limit) < kFar; },
        [&](u32 index) { visit(index, shape.place(shape.part(index), Vec3(0), rotation)); });
}

}  // namespace scree
