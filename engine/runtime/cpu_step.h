#pragma once

#include "exec/cpu/cpu_executor.h"
#include "runtime/step_data.h"

namespace scree {

/// In a file of its own, so that the step compiles beside the edits.
void runStepOnCpu(CpuExecutor& executor, const StepData& data, const StepOutputs& outputs);

}  // namespace scree
