#pragma once

// A deformable's settings and its mesh, taken apart by the property table.

#include "scree/deformable.h"

namespace scree {

/// All but its lists and its model. World::changeDeformables takes that as a change of the material alone.
DeformableDef settingsOf(const DeformableDef& deformable);

/// The memory that its lists hold.
std::size_t bytesOfLists(const DeformableDef& deformable);

/// How far its surface lies from its points.
float marginOf(const DeformableDef& deformable);

/// Pins the points of an attachment where they are, for when its body is left behind.
void pinInstead(DeformableDef& deformable, const Attachment& attachment);

}  // namespace scree
