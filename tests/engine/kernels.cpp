#include "exec/instantiate.h"
#include "tests/engine/exec/test_tasks.h"
#include "tests/engine/pipeline/dust.h"

namespace scree {

SCREE_INSTANTIATE(test::SortsTask);
SCREE_INSTANTIATE(test::CollatzTask);
SCREE_INSTANTIATE(test::ScanGroups);
SCREE_INSTANTIATE(test::SortInTeams);
SCREE_INSTANTIATE(test::TakeTurns);
SCREE_INSTANTIATE(ForEach<test::CountGrains>);
SCREE_INSTANTIATE(ForEach<test::DustSubstep>);
SCREE_INSTANTIATE(test::DustSubstep);
SCREE_INSTANTIATE(test::DustLanding);

}  // namespace scree
