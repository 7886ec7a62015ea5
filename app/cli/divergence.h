#pragma once

#include <optional>
#include <span>
#include <string>

#include "scree/world.h"

namespace scree {

/// Names the first body whose bits differ between two worlds, and says how. Nothing if there is none.
std::optional<std::string> findDifference(std::span<const BodyState> first, std::span<const BodyState> second);
/// The same for the points of one deformable.
std::optional<std::string> findDifference(DeformableId id, std::span<const PointState> first,
                                          std::span<const PointState> second);
/// The same for the particles of all fluids.
std::optional<std::string> findDifference(std::span<const ParticleState> first, std::span<const ParticleState> second);
/// The first body that differs, or else the first point, or else the first particle.
std::optional<std::string> findDifference(World& first, World& second);

}  // namespace scree
