#include "exec/column_stages.h"
#include "exec/instantiate.h"

namespace scree {

SCREE_INSTANTIATE(Fork);
SCREE_INSTANTIATE(ForEach<ClearWords>);
SCREE_INSTANTIATE(ForEach<CopyRows>);

}  // namespace scree
