#pragma once

#include "fluid/particles.h"
#include "pipeline/step_storage.h"

namespace scree::fluid {

/// The fluids' domains and counters.
struct FluidStorage {
    FluidStorage(Memory& backendMemory, StepStorage& stepStorage) : memory(backendMemory), step(stepStorage) {}

    Memory& memory;
    StepStorage& step;
    const u32 firstCounter = step.counterCount();

    Columns<ParticleArrays> particleColumns{memory};
    Columns<ProxyRecordArrays> recordColumns{memory};

    Domain particles{step, &particleColumns};
    Domain twigs{step}, pairs{step}, walls{step}, bodyProxies{step};
    Domain records{step, &recordColumns};
    Counter movers{step}, substeps{step};

    const u32 endOfCounters = step.counterCount();
};

}  // namespace scree::fluid
