#pragma once

#include <array>
#include <string>

#include "app/profiling/history.h"

namespace scree {

/// The bodies' first branch is on the compute stream, with all that runs between the forks. They have more where there
/// is no other matter.
enum class TimelineLane : std::uint8_t {
    Compute,
    SecondBranch,
    ThirdBranch,
    FourthBranch,
    FluidBranch,
    DeformableBranch,
    Copy,
    Worker,
    Render
};
inline constexpr std::array kLaneNames{"Compute stream", "Second branch", "Third branch",
                                       "Fourth branch",  "Fluid branch",  "Deformable branch",
                                       "Copy stream",    "Worker",        "Render thread"};

inline const char* nameOfLane(TimelineLane lane) {
    return kLaneNames.at(static_cast<std::size_t>(lane));
}

struct TimelineBlock {
    TimelineLane lane;
    const char* name;
    TimeSpan time;
    std::uint64_t step = 0;  ///< Zero for a block of the render thread.
    bool isKernel = false;   ///< A kernel's block is nested in that of its stage.
    double due = 0;          ///< For a step's block, as in PacedStep.
};

/// A time in which the compute stream and all branches were idle.
struct TimelineGap {
    TimeSpan time;
    bool isFault = true;  ///< A step was running or due. Otherwise the world was paused, or waiting for real time.
};

/// The blocks that overlap `window`. Within a lane they are in order of time.
std::vector<TimelineBlock> layOutTimeline(const History& history, TimeSpan window);

/// The lanes to show for these blocks, from the top. That of a branch is left out if it is empty.
std::vector<TimelineLane> lanesFor(std::span<const TimelineBlock> blocks);

/// A wait for a step that then came late is followed by a fault.
std::vector<TimelineGap> gapsBetween(std::span<const TimelineBlock> blocks);

/// The whole history in the Chrome trace format, which Perfetto opens.
std::string traceJson(const History& history);

}  // namespace scree
