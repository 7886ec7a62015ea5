#pragma once

// Checks and edits of a list of couplings. In each, `ids` are those of all the joints, in rising order.

#include "scree/joint.h"

namespace scree {

/// Throws InputError, naming the coupling by its place in `added`, unless all of them can join those `present`.
void validateCouplings(std::span<const CouplingDef> added, std::span<const CouplingDef> present,
                       std::span<const JointId> ids, std::span<const JointDef> joints);

/// Those whose joints are both still there.
std::vector<CouplingDef> couplingsAmong(std::vector<CouplingDef> couplings, std::span<const JointId> ids);
/// Throws InputError if the two joints of an unwanted one are not coupled.
std::vector<CouplingDef> couplingsWithout(std::vector<CouplingDef> couplings, std::span<const CouplingDef> unwanted);

}  // namespace scree
