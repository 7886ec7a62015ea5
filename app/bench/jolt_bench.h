#pragma once

#include <vector>

#include "app/bench/game_world.h"
#include "scree/scene.h"

namespace scree {

struct JoltRun {
    std::vector<double> stepMilliseconds;
    std::vector<BodyState> bodies;
};

/// Runs a scene in Jolt Physics at its default settings. Only in a build that found Jolt.
JoltRun runInJolt(const Scene& scene, std::uint64_t steps, std::uint32_t threads);
/// The same on one thread, with the joints as ball joints. Only one may exist at a time.
std::unique_ptr<GameWorld> makeJoltWorld(const Scene& scene);

}  // namespace scree
