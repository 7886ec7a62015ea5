#pragma once

#include "fluid/store/fluid_store.h"

namespace scree::fluid {

// World's queries about fluids. Each waits for the steps in flight, and downloads only its answers.

std::vector<std::optional<FluidHit>> castRays(const FluidStore& store, std::span<const Ray> rays, u64 groups);
std::vector<FluidId> fluidsWithin(const FluidStore& store, const Ball& ball);

}  // namespace scree::fluid
