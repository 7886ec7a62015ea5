#pragma once

#include "runtime/edits.h"

namespace scree {

/// A valid definition as the arrays store it, with its mass properties worked out.
BodyRecord makeRecord(const BodyDef& body, u32 idIndex);

bool needsDetail(const BodyDef& body);
/// All but where its shape and model are, which a ShapeStore knows.
Detail makeDetail(const BodyDef& body);
/// The point of the body's frame about which the step has it.
Vec3 centreOfMassOf(const BodyDef& body);

}  // namespace scree
