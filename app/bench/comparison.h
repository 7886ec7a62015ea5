#pragma once

#include <string>

#include "app/profiling/switches.h"
#include "scree/snapshot.h"

namespace scree {

/// The same steps, timed with one pipeline switch on and off.
struct Comparison {
    struct Side {
        double stepMilliseconds = 0;  ///< The median.
        double copyMilliseconds = 0;
        std::string hash;
    };
    Side on, off;
};

/// Works in a world of its own. The other switches stay as `def` has them.
Comparison compareSwitch(const SwitchInfo& info, WorldDef def, const Snapshot& state, std::uint64_t steps);

/// The number of steps that makes each side of a comparison last about half a second.
std::uint64_t stepsToCompare(double stepMilliseconds);

}  // namespace scree
