#include "exec/instantiate.h"
#include "spatial/tree_building.h"

namespace scree {

SCREE_INSTANTIATE(BuildBoxTree);

}  // namespace scree
