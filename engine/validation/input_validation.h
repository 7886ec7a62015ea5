#pragma once

#include <span>

#include "scree/drive.h"
#include "scree/error.h"
#include "scree/queries.h"
#include "validation/requirements.h"

namespace scree {

/// Newtons, or for an impulse newton seconds.
inline constexpr float kMaxForce = 1e14F;

/// Each throws InputError, naming the field.
void validate(const Ray& ray);
void validate(const ShapeCast& cast);
void validate(const Pose& pose);
void validate(const Control& control);
void validate(const Velocities& velocities);
void validate(const Impulse& impulse);
/// `motions` has each driven body's motion, or none if the body has been removed and its drive is ignored.
void validate(std::span<const Drive> drives, std::span<const std::optional<Motion>> motions);

}  // namespace scree
