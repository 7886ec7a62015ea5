#include "deformable/step/deformable_step.h"
#include "exec/instantiate.h"

namespace scree {

SCREE_INSTANTIATE(soft::SolveGroups<false>);
SCREE_INSTANTIATE(soft::SolveGroups<true>);

}  // namespace scree
