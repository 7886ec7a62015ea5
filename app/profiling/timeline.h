#pragma once

#include <array>
#include <string>

#include "app/profiling/history.h"

namespace scree {

enum class TimelineLane : std::uint8_t { Compute, Copy, Worker, Render };
inline constexpr std::array<const char*, 4> kLaneNames{"Compute stream", "Copy stream", "Worker", "Render thread"};

struct TimelineBlock {
    TimelineLane lane;
    const char* name;
    TimeSpan time;
    std::uint64_t step = 0;  ///< Zero for a block of the render thread.
    bool isKernel = false;   ///< A kernel's block is nested in that of its stage.
};

/// The blocks that overlap `window`. Within a lane they are in order of time.
std::vector<TimelineBlock> layOutTimeline(const History& history, TimeSpan window);

/// The whole history in the Chrome trace format, which Perfetto opens.
std::string traceJson(const History& history);

}  // namespace scree
