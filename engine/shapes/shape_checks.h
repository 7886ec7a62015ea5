#pragma once

#include "scree/shapes.h"
#include "validation/requirements.h"

namespace scree {

/// Each throws InputError, naming the field.
void validate(const ShapeDef& shape);
void validate(const ShapeSource& source);

}  // namespace scree
