#pragma once

// A snapshot's couplings name joints by id, and a scene's by place. Each function throws InputError for a joint that
// is not there.

#include "scree/snapshot.h"

namespace scree {

std::vector<CouplingDef> couplingsByPlace(const Snapshot& snapshot);
std::vector<CouplingDef> couplingsById(std::vector<CouplingDef> byPlace, std::span<const JointId> ids);

}  // namespace scree
