#include "exec/instantiate.h"
#include "exec/sort_task.h"
#include "rigid/store/dormant/activation_stages.h"
#include "rigid/store/dormant/clustering_stages.h"

namespace scree {

SCREE_INSTANTIATE(ForEach<RecallAround>);
SCREE_INSTANTIATE(ForEach<RecallInFields>);
SCREE_INSTANTIATE(ForEach<ActivateBodies>);
SCREE_INSTANTIATE(ForEach<FollowMoves>);
SCREE_INSTANTIATE(ForEach<ReadRecalled>);
SCREE_INSTANTIATE(ForEach<KeySources>);
SCREE_INSTANTIATE(ForEach<GatherPairs>);
SCREE_INSTANTIATE(ForEach<BeginClusters>);
SCREE_INSTANTIATE(ForEach<JoinPaired>);
SCREE_INSTANTIATE(ForEach<JoinOldClusters>);
SCREE_INSTANTIATE(ForEach<JoinMechanisms>);
SCREE_INSTANTIATE(ForEach<PollClusters>);
SCREE_INSTANTIATE(ForEach<KeyBodies>);
SCREE_INSTANTIATE(ForEach<KeyPairs>);
SCREE_INSTANTIATE(ForEach<ClearDormantBodies>);
SCREE_INSTANTIATE(ForEach<StoreDormantBodies>);
SCREE_INSTANTIATE(ForEach<StorePairs>);
SCREE_INSTANTIATE(ForEach<StoreValue<DormantSet>>);
SCREE_INSTANTIATE(SortTask<SourcesBySlots>);

}  // namespace scree
