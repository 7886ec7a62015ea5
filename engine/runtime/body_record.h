#pragma once

#include "runtime/edits.h"

namespace scree {

/// A valid definition as the arrays store it, with its mass properties worked out.
BodyRecord makeRecord(const BodyDef& body, u32 idIndex);

}  // namespace scree
