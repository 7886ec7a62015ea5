#include "app/sandbox/panels/pipeline_panel.h"

#include <fmt/format.h>

#include "app/sandbox/panels/widgets.h"

namespace scree {
namespace {

constexpr std::size_t kGraphLength = 200;

bool compareButton() {
    alignRight(ImGui::CalcTextSize("Compare").x + 2 * ImGui::GetStyle().FramePadding.x);
    const bool pressed = ImGui::Button("Compare");
    tooltip("Run it each way from the present state");
    return pressed;
}

void timingBar(std::string_view label, double milliseconds, double longest, float width) {
    const std::string caption = fmt::format("{} {}", label, duration(milliseconds));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::ProgressBar(static_cast<float>(milliseconds / longest), {width, 0}, "");
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    ImGui::GetWindowDrawList()->AddText({corner.x + padding.x / 2, corner.y + padding.y}, IM_COL32_WHITE,
                                        caption.c_str());
}

template <class Record, class Time>
void drawGraph(const char* label, const std::deque<Record>& records, const Time& timeOf) {
    std::vector<double> times;
    for (std::size_t i = records.size() - std::min(records.size(), kGraphLength); i < records.size(); ++i) {
        times.push_back(timeOf(records[i]));
    }
    const std::span recent = std::span(times).last(std::min(times.size(), kRecentSteps));
    figure(label, duration(median(recent)));
    const std::vector<float> points(times.begin(), times.end());
    ImGui::PushID(label);
    ImGui::PlotLines("", points.data(), static_cast<int>(points.size()), 0, nullptr, 0,
                     1.4F * static_cast<float>(percentile(times, 0.98)), {ImGui::GetContentRegionAvail().x, em(2.2F)});
    ImGui::PopID();
}

void drawHiddenShare(const Desk& desk) {
    const StepTotals totals = desk.history.totalsOfLast(kRecentSteps);
    const std::string caption =
        fmt::format("{:.0f}% of a {} copy hidden", 100 * totals.hiddenShare(), duration(totals.meanCopy()));
    const char* whyNone =
        desk.director.worker().onGpu() ? "no copy: the mirror is off" : "no copy: physics is on the CPU";
    ImGui::ProgressBar(static_cast<float>(totals.hiddenShare()), {-1, 0},
                       totals.copies > 0 ? caption.c_str() : whyNone);
    tooltip("The share of the mirror's copy that ran beside compute, by device timestamps");
}

void drawCounts(const WorkerStatus& status) {
    figure("Grid entries", grouped(status.counts.gridEntries));
    figure("Pairs found / kept", grouped(status.counts.candidates) + " / " + grouped(status.counts.pairs));
    figure("Contacts", fmt::format("{} in {} colours", grouped(status.counts.contacts), status.counts.colours));
    figure("Memory", fmt::format("{:.1f} MB", static_cast<double>(status.memory.bytes) / 1e6));
    figure("Buffer growths", grouped(status.memory.growths));
    tooltip("Steps that were run again after a buffer grew. No contact is dropped.");
}

}  // namespace

void PipelinePanel::draw(Desk& desk) {
    trial_.advance(desk);
    if (beginPanel("Pipeline", {1, 0}, em(kPipelinePanelEms))) {
        drawSwitch(desk, 0);
        heading(desk.director.worker().deviceName());
        drawGraph("Step", desk.history.steps, [](const StepRecord& step) {
            return step.compute.length() + step.copy.length() - step.hiddenCopy();
        });
        drawGraph("Frame", desk.history.frames, [](const FrameRecord& frame) { return frame.milliseconds; });
        figure("Bodies / awake", grouped(desk.status.bodies) + " / " + grouped(desk.status.counts.awake));
        ImGui::Checkbox("Timeline (T)", &desk.showTimeline);
        ImGui::SameLine();
        ImGui::Checkbox("Kernels (K)", &desk.showKernels);
        ImGui::SetNextItemOpen(desk.preferences.showAllSwitches);
        desk.preferences.showAllSwitches = ImGui::CollapsingHeader("More switches and counts");
        if (desk.preferences.showAllSwitches) {
            for (std::size_t i = 1; i < kSwitches.size(); ++i) {
                drawSwitch(desk, i);
            }
            drawTransfer(desk);
            heading("Counts");
            drawCounts(desk.status);
        }
    }
    ImGui::End();
}

void PipelinePanel::drawSwitch(Desk& desk, std::size_t index) {
    const SwitchInfo& info = kSwitches.at(index);
    ImGui::PushID(info.flag);
    bool value = desk.switches.*info.value;
    if (ImGui::Checkbox(info.label, &value)) {
        desk.toggle(info.value);
    }
    ImGui::BeginDisabled(!desk.activity.label.empty());
    if (compareButton()) {
        const double lastStep = desk.history.steps.empty() ? 10 : desk.history.steps.back().compute.length();
        desk.director.compare(index, stepsToCompare(lastStep));
    }
    ImGui::EndDisabled();
    hint(info.explanation);
    if (info.value == &PipelineSwitches::overlap) {
        drawHiddenShare(desk);
    }

    std::optional<Comparison>& comparison = comparisons_.at(index);
    if (std::optional<Comparison> fresh = desk.director.comparisons.at(index).take()) {
        comparison = std::move(fresh);
    }
    if (comparison) {
        const auto& [on, off] = *comparison;
        const double longest = std::max(on.stepMilliseconds, off.stepMilliseconds);
        const float half = shareOfRow(2);
        timingBar("on", on.stepMilliseconds, longest, half);
        ImGui::SameLine();
        timingBar("off", off.stepMilliseconds, longest, half);
        figure(on.hash == off.hash ? "Same hash" : "THE HASHES DIFFER", on.hash);
    }
    ImGui::PopID();
}

void PipelinePanel::drawTransfer(Desk& desk) {
    const TransferPath path = desk.transfer.pathFor(desk.wantedPath);
    heading(fmt::format("Transfer: {}", reportName(path)));
    if (const std::string whyNot = desk.transfer.whyNoInterop(); !whyNot.empty()) {
        hint("No interop, because " + whyNot + ".");
        return;
    }
    ImGui::BeginDisabled(trial_.isRunning());
    int choice = static_cast<int>(path);
    ImGui::SetNextItemWidth(-em(5.6F));
    if (ImGui::Combo("##transfer", &choice, kTransferLabels.data(), kTransferLabels.size())) {
        desk.wantedPath = static_cast<TransferPath>(choice);
    }
    if (compareButton()) {
        trial_.start(desk);
    }
    ImGui::EndDisabled();
    hint("How transforms reach the vertex buffer.");
    for (std::size_t i = 0; i < trial_.medians().size(); ++i) {
        timingBar(kTransferLabels.at(i), trial_.medians()[i], percentile(trial_.medians(), 1), -1);
    }
}

}  // namespace scree
