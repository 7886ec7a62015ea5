#pragma once

// From a body's definition to its row in the arrays.

#include "rigid/store/body_arrays.h"

namespace scree {

class ShapeStore;

/// The values of a row that are computed from the definition, and not just copied.
struct BodyRecord {
    Transform transform;
    Velocity velocity;
    BodyShapeData shapeData;
    InverseMass inverseMass;
};

/// Leaves a rotation that is already of unit length bit for bit, so that a saved state can be loaded again.
SCREE_HD Rotation normalised(Rotation q) {
    const double x = q.x;
    const double y = q.y;
    const double z = q.z;
    const double w = q.w;
    const double length = ::sqrt((x * x + y * y) + (z * z + w * w));
    if (length > 1 - 3e-7 && length < 1 + 3e-7) {
        return q;
    }
    return {static_cast<float>(x / length), static_cast<float>(y / length), static_cast<float>(z / length),
            static_cast<float>(w / length)};
}

/// The definition must be valid.
BodyRecord makeRecord(const BodyDef& body, u32 idIndex);
/// Fills a blank row of arrays on the host, which must have the optional columns if the body `needsExtras`.
void writeBodyRow(const BodyArrays& rows, u32 row, const BodyDef& body, BodyId id, ShapeStore& shapes);

AxisLocks locksOf(const BodyDef& body);
bool needsExtras(const BodyDef& body);
/// Leaves out the cooked shape and the model, which ShapeStore::attach fills in, and the controller's row.
BodyExtras makeExtras(const BodyDef& body);
/// In the body's frame.
Vec3 centreOfMassOf(const BodyDef& body);

}  // namespace scree
