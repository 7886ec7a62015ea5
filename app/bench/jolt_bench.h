#pragma once

#include <vector>

#include "scree/scene.h"

namespace scree {

struct JoltRun {
    std::vector<double> stepMilliseconds;
    std::vector<BodyState> bodies;
};

/// Runs a scene in Jolt Physics at its default settings. Only in a build that found Jolt.
JoltRun runInJolt(const Scene& scene, std::uint64_t steps, std::uint32_t threads);

}  // namespace scree
