#pragma once

#include <functional>

#include "scree/snapshot.h"

namespace scree::soft {

/// Each throws InputError. One that is about a deformable names it by its place.
void validateBatch(std::span<const DeformableDef> deformables, const std::function<bool(BodyId)>& bodyExists);
void requireRoom(std::size_t deformables, std::size_t points, std::size_t elements);
/// The deformables' part of it, without their cache.
void validateDeformablesOf(const Snapshot& snapshot);

}  // namespace scree::soft
