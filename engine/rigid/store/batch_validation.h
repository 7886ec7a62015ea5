#pragma once

// The checks of a whole batch, made before a world adds any of it. Each throws InputError, naming the item.

#include "rigid/store/bodies/body_table.h"
#include "rigid/store/saving/step_cache.h"
#include "scree/snapshot.h"

namespace scree {

/// `present` is how many the world has already.
void validateBodies(std::span<const BodyDef> bodies, std::size_t present, u32 threads);
void validateJoints(std::span<const JointDef> joints, std::size_t present, const std::function<bool(BodyId)>& exists);
void validateFields(std::span<const FieldDef> fields);

/// Takes joints that name their bodies by index into `ids`: returns them with the real ids.
std::vector<JointDef> withIdsForPlaces(std::span<const JointDef> joints, std::span<const BodyId> ids);

/// Checks the rigid bodies' part of a snapshot. The cache is empty if its physics version cannot be continued.
std::pair<BodyTable, StepCache> unpack(const Snapshot& snapshot, u32 threads);

}  // namespace scree
