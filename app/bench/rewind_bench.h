#pragma once

#include "scree/scene.h"
#include "scree/world.h"

namespace scree {

struct RewindMeasurements {
    double secondsKept = 0;
    double megabytes = 0;
    double longestSeek = 0;   ///< Milliseconds.
    double longestPause = 0;  ///< Milliseconds for which taking a checkpoint holds up a step.
};

/// Plays a minute and a half of the scene as the sandbox would, and then seeks back through all that is kept.
RewindMeasurements benchRewind(World& world, const Scene& scene);

}  // namespace scree
