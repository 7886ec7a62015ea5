#include "exec/instantiate.h"
#include "pipeline/step_control.h"

namespace scree {

SCREE_INSTANTIATE(BeginStep);
SCREE_INSTANTIATE(CheckStep);

}  // namespace scree
