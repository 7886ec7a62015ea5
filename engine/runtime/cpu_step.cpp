#include "runtime/cpu_step.h"

#include "runtime/step.h"

namespace scree {

void runStepOnCpu(CpuExecutor& executor, const StepData& data, const StepOutputs& outputs) {
    runStep(executor, data, outputs);
}

}  // namespace scree
