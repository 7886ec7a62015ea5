#pragma once

#include "rigid/store/rigid_store.h"

namespace scree {

/// Reads the arrays back, and throws Error if the ids, pairs, colours or islands in them are inconsistent.
void checkInvariants(RigidStore& store);

}  // namespace scree
