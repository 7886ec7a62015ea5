#pragma once

#include <span>

#include "scree/drive.h"
#include "scree/error.h"
#include "scree/events.h"
#include "scree/queries.h"
#include "shapes/shape_checks.h"

namespace scree {

/// Each throws InputError, naming the field.
void validate(const Ray& ray);
void validate(const ShapeCast& cast);
void validate(const Pose& pose);
void validate(const Drive& drive, Motion motion);
/// The `touching` of a snapshot.
void validate(std::span<const ContactEvent> touches);

}  // namespace scree
