#include "app/profiling/timeline.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "scenes/io/json/json_writer.h"

namespace scree {
namespace {

TimelineLane laneOf(const KernelSpan& kernel, const StepRecord& step) {
    switch (step.branches.at(kernel.branch)) {
        case Matter::Fluids:
            return TimelineLane::FluidBranch;
        case Matter::Deformables:
            return TimelineLane::DeformableBranch;
        case Matter::Bodies:
            break;
    }
    return static_cast<TimelineLane>(kernel.branch);
}

bool isBranch(TimelineLane lane) {
    return lane > TimelineLane::Compute && lane < TimelineLane::Copy;
}

template <class Add>
void layOutStep(const StepRecord& step, const Add& add) {
    add(TimelineBlock{step.copyOnOwnStream ? TimelineLane::Copy : TimelineLane::Compute, "Mirror copy", step.copy,
                      step.step - 1});
    add(TimelineBlock{TimelineLane::Worker, "Enqueue", step.enqueue, step.step});
    add(TimelineBlock{TimelineLane::Worker, "Wait", step.wait, step.step});
    if (step.kernels.empty()) {
        add(TimelineBlock{TimelineLane::Compute, "Step", step.compute, step.step});
        return;
    }
    double end = step.compute.begin;
    for (std::size_t first = 0, next = 0; first < step.kernels.size(); first = next) {
        const KernelSpan& opening = step.kernels[first];
        const std::string_view stage = opening.stage;
        while (next < step.kernels.size() && step.kernels[next].stage == stage &&
               step.kernels[next].branch == opening.branch) {
            ++next;
        }
        const TimeSpan time{opening.time.begin, step.kernels[next - 1].time.end};
        add(TimelineBlock{laneOf(opening, step), opening.stage, time, step.step});
        end = std::max(end, time.end);
    }
    add(TimelineBlock{TimelineLane::Compute, "Publish", {end, step.compute.end}, step.step});
    for (const KernelSpan& kernel : step.kernels) {
        add(TimelineBlock{laneOf(kernel, step), kernel.kernel, kernel.time, step.step, true});
    }
}

void addGap(TimeSpan idle, double due, std::vector<TimelineGap>& gaps) {
    // To wake the worker and launch a step takes this long at most, unless something is wrong.
    constexpr double kUsualLateness = 1;
    if (due <= idle.begin) {
        gaps.push_back({idle, true});
    } else if (idle.end <= due + kUsualLateness) {
        gaps.push_back({idle, false});
    } else {
        gaps.push_back({{idle.begin, due}, false});
        gaps.push_back({{due, idle.end}, true});
    }
}

}  // namespace

std::vector<TimelineBlock> layOutTimeline(const History& history, TimeSpan window) {
    std::vector<TimelineBlock> blocks;
    const auto add = [&](const TimelineBlock& block) {
        if (block.time.length() > 0 && block.time.end >= window.begin && block.time.begin <= window.end) {
            blocks.push_back(block);
        }
    };
    for (const PacedStep& step : history.steps) {
        if (std::max(step.wait.end, step.compute.end) >= window.begin && step.enqueue.begin <= window.end) {
            layOutStep(step, [&](TimelineBlock block) {
                block.due = step.due;
                add(block);
            });
        }
    }
    for (const FrameRecord& frame : history.frames) {
        add({TimelineLane::Render, "Transfer", frame.transfer});
        add({TimelineLane::Render, "Draw", frame.draw});
        add({TimelineLane::Render, "Swap", frame.swap});
    }
    return blocks;
}

std::vector<TimelineLane> lanesFor(std::span<const TimelineBlock> blocks) {
    std::vector<TimelineLane> lanes;
    for (std::size_t i = 0; i < kLaneNames.size(); ++i) {
        const auto lane = static_cast<TimelineLane>(i);
        if (!isBranch(lane) || std::ranges::find(blocks, lane, &TimelineBlock::lane) != blocks.end()) {
            lanes.push_back(lane);
        }
    }
    return lanes;
}

std::vector<TimelineGap> gapsBetween(std::span<const TimelineBlock> blocks) {
    constexpr double kLeastGap = 0.002;
    // Each join of the branches takes a few microseconds, and a step has dozens.
    constexpr double kLeastGapInStep = 0.02;
    std::vector<TimelineBlock> busy;
    std::ranges::copy_if(blocks, std::back_inserter(busy), [](const TimelineBlock& block) {
        return !block.isKernel && (block.lane == TimelineLane::Compute || isBranch(block.lane));
    });
    std::ranges::sort(busy, {}, [](const TimelineBlock& block) { return block.time.begin; });
    std::vector<TimelineGap> gaps;
    for (std::size_t i = 1, last = 0; i < busy.size(); ++i) {
        const TimeSpan idle{busy[last].time.end, busy[i].time.begin};
        if (idle.length() > (busy[i].step == busy[last].step ? kLeastGapInStep : kLeastGap)) {
            addGap(idle, busy[i].due, gaps);
        }
        last = busy[i].time.end > idle.begin ? i : last;
    }
    return gaps;
}

std::string traceJson(const History& history) {
    constexpr double kForever = std::numeric_limits<double>::infinity();
    const std::vector<TimelineBlock> blocks = layOutTimeline(history, {-kForever, kForever});
    double origin = kForever;
    for (const TimelineBlock& block : blocks) {
        origin = std::min(origin, block.time.begin);
    }
    // Whole nanoseconds, so that rounding cannot push a kernel out of its stage.
    const auto nanoseconds = [&](double time) { return std::round((time - origin) * 1e6); };

    JsonWriter json;
    json.beginObject().key("traceEvents").beginList(JsonWriter::Layout::LineEach);
    const auto threadOf = [](TimelineLane lane) { return static_cast<int>(lane) + 1; };
    for (const TimelineLane lane : lanesFor(blocks)) {
        json.beginObject()
            .member("ph", "M")
            .member("name", "thread_name")
            .member("pid", 1)
            .member("tid", threadOf(lane));
        json.key("args").beginObject().member("name", nameOfLane(lane)).endObject().endObject();
    }
    for (const TimelineBlock& block : blocks) {
        const double begin = nanoseconds(block.time.begin);
        json.beginObject().member("ph", "X").member("name", block.name);
        json.member("pid", 1).member("tid", threadOf(block.lane));
        json.member("ts", begin / 1000).member("dur", (nanoseconds(block.time.end) - begin) / 1000);
        json.key("args").beginObject().member("step", block.step).endObject().endObject();
    }
    return json.endList().endObject().take() + '\n';
}

}  // namespace scree
