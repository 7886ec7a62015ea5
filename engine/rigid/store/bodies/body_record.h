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

/// The definition must be valid.
BodyRecord makeRecord(const BodyDef& body, u32 idIndex);
/// Fills a blank row of arrays on the host, which must have the optional columns if the body `needsExtras`.
void writeBodyRow(const BodyArrays& rows, u32 row, const BodyDef& body, BodyId id, ShapeStore& shapes);

bool needsExtras(const BodyDef& body);
/// Leaves out the cooked shape and the model, which ShapeStore::attach fills in.
BodyExtras makeExtras(const BodyDef& body);
/// In the body's frame.
Vec3 centreOfMassOf(const BodyDef& body);

}  // namespace scree
