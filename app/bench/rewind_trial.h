#pragma once

#include "scree/scene.h"
#include "scree/world.h"

namespace scree {

struct RewindFigures {
    double secondsKept = 0;
    double megabytes = 0;
    double longestSeek = 0;   ///< Milliseconds, as is the next.
    double longestPause = 0;  ///< Of a step that takes a checkpoint.
};

/// Plays a minute and a half of the scene as the sandbox would, and then seeks back through all that is kept.
RewindFigures tryRewind(World& world, const Scene& scene);

}  // namespace scree
