#include "exec/instantiate.h"
#include "query/cast_stages.h"
#include "query/contact_queries.h"
#include "query/tree_building.h"

namespace scree {

SCREE_INSTANTIATE(BuildBodyTree);
SCREE_INSTANTIATE(ForEach<CastRays<false>>);
SCREE_INSTANTIATE(ForEach<CastRays<true>>);
SCREE_INSTANTIATE(ForEach<CastShapes>);
SCREE_INSTANTIATE(ForEach<FindOverlaps>);
SCREE_INSTANTIATE(ForEach<FindWithin>);
SCREE_INSTANTIATE(ForEach<MeasureExtent>);
SCREE_INSTANTIATE(ForEach<ListBounds>);
SCREE_INSTANTIATE(ForEach<ListContacts>);
SCREE_INSTANTIATE(ForEach<ListOverlaps>);

}  // namespace scree
