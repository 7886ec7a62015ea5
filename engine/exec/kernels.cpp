#include "exec/column_stages.h"
#include "exec/instantiate.h"
#include "exec/sort_task.h"

namespace scree {

SCREE_INSTANTIATE(Fork);
SCREE_INSTANTIATE(ForEach<ClearWords>);
SCREE_INSTANTIATE(ForEach<CopyRows>);
SCREE_INSTANTIATE(ForEach<StoreValue<u64>>);
SCREE_INSTANTIATE(ForEachGroup<CopyColumns>);
SCREE_INSTANTIATE(SortTask<IndicesByKey>);

}  // namespace scree
