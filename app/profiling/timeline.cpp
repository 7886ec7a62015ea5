#include "app/profiling/timeline.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "scenes/io/json/json_writer.h"

namespace scree {
namespace {

template <class Add>
void layOutStep(const StepRecord& step, const Add& add) {
    add({step.copyOnOwnStream ? TimelineLane::Copy : TimelineLane::Compute, "Mirror copy", step.copy, step.step - 1});
    add({TimelineLane::Worker, "Enqueue", step.enqueue, step.step});
    add({TimelineLane::Worker, "Wait", step.wait, step.step});
    if (step.kernels.empty()) {
        add({TimelineLane::Compute, "Step", step.compute, step.step});
        return;
    }
    for (std::size_t first = 0, next = 0; first < step.kernels.size(); first = next) {
        const std::string_view stage = step.kernels[first].stage;
        while (next < step.kernels.size() && step.kernels[next].stage == stage) {
            ++next;
        }
        add({TimelineLane::Compute,
             stage.data(),
             {step.kernels[first].time.begin, step.kernels[next - 1].time.end},
             step.step});
    }
    add({TimelineLane::Compute, "Publish", {step.kernels.back().time.end, step.compute.end}, step.step});
    for (const KernelSpan& kernel : step.kernels) {
        add({TimelineLane::Compute, kernel.kernel, kernel.time, step.step, true});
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
    for (const StepRecord& step : history.steps) {
        if (std::max(step.wait.end, step.compute.end) >= window.begin && step.enqueue.begin <= window.end) {
            layOutStep(step, add);
        }
    }
    for (const FrameRecord& frame : history.frames) {
        add({TimelineLane::Render, "Transfer", frame.transfer});
        add({TimelineLane::Render, "Draw", frame.draw});
        add({TimelineLane::Render, "Swap", frame.swap});
    }
    return blocks;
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
    for (std::size_t lane = 0; lane < kLaneNames.size(); ++lane) {
        json.beginObject().member("ph", "M").member("name", "thread_name").member("pid", 1).member("tid", lane + 1);
        json.key("args").beginObject().member("name", kLaneNames.at(lane)).endObject().endObject();
    }
    for (const TimelineBlock& block : blocks) {
        const double begin = nanoseconds(block.time.begin);
        json.beginObject().member("ph", "X").member("name", block.name);
        json.member("pid", 1).member("tid", static_cast<int>(block.lane) + 1);
        json.member("ts", begin / 1000).member("dur", (nanoseconds(block.time.end) - begin) / 1000);
        json.key("args").beginObject().member("step", block.step).endObject().endObject();
    }
    return json.endList().endObject().take() + '\n';
}

}  // namespace scree
