// The deformables' stages that run between steps.

#include "deformable/output/output_stages.h"
#include "deformable/step/step_arrays.h"
#include "deformable/store/edit_stages.h"
#include "exec/column_stages.h"
#include "exec/instantiate.h"

namespace scree {

SCREE_INSTANTIATE(ForEach<StoreValue<soft::HeldPoint>>);
SCREE_INSTANTIATE(ForEach<soft::WakeObjects>);
SCREE_INSTANTIATE(ForEach<soft::BlastPoints>);
SCREE_INSTANTIATE(ForEach<soft::PublishPoints>);
SCREE_INSTANTIATE(ForEach<soft::PublishElements>);
SCREE_INSTANTIATE(ForEach<soft::BoundObjects>);
SCREE_INSTANTIATE(ForEach<soft::BoxPrimitives>);
SCREE_INSTANTIATE(ForEach<soft::CastAtPrimitives>);

}  // namespace scree
