#include "app/sandbox/panels/profiling/timeline_panel.h"

#include <fmt/format.h>

#include "app/profiling/timeline.h"
#include "app/sandbox/window/widgets.h"
#include "scenes/io/files.h"

namespace scree {
namespace {

constexpr float kLabelEms = 8.2F;
constexpr float kLaneEms = 1.7F;

ImU32 blockColour(std::string_view name) {
    static constexpr std::array<std::pair<std::string_view, ImU32>, 22> kColours{{
        {"Grid", IM_COL32(94, 180, 196, 255)},
        {"Pairs", IM_COL32(98, 146, 206, 255)},
        {"Manifolds", IM_COL32(152, 130, 208, 255)},
        {"Islands", IM_COL32(130, 190, 120, 255)},
        {"Colouring", IM_COL32(206, 122, 170, 255)},
        {"Prepare", IM_COL32(233, 196, 100, 255)},
        {"Solve", IM_COL32(238, 150, 84, 255)},
        {"Step", IM_COL32(238, 150, 84, 255)},
        {"Integrate", IM_COL32(226, 104, 80, 255)},
        {"Events", IM_COL32(176, 200, 96, 255)},
        {"Points", IM_COL32(214, 170, 224, 255)},
        {"Point search", IM_COL32(132, 204, 236, 255)},
        {"Point contacts", IM_COL32(176, 168, 244, 255)},
        {"Point solve", IM_COL32(244, 176, 150, 255)},
        {"Neighbours", IM_COL32(120, 214, 214, 255)},
        {"Fluid walls", IM_COL32(168, 196, 240, 255)},
        {"Fluid solve", IM_COL32(84, 164, 244, 255)},
        {"Mirror copy", IM_COL32(70, 214, 160, 255)},
        {"Enqueue", IM_COL32(240, 230, 210, 255)},
        {"Transfer", IM_COL32(94, 180, 196, 255)},
        {"Draw", IM_COL32(233, 196, 100, 255)},
        {"Publish", IM_COL32(240, 230, 210, 255)},
    }};
    const auto* entry =
        std::find_if(kColours.begin(), kColours.end(), [&](const auto& known) { return known.first == name; });
    return entry == kColours.end() ? IM_COL32(118, 130, 148, 255) : entry->second;
}

/// Maps lanes and times to the screen.
struct Canvas {
    ImVec2 corner;
    float width;
    TimeSpan window;
    std::vector<TimelineLane> lanes;
    ImDrawList* list = ImGui::GetWindowDrawList();

    [[nodiscard]] float xOf(double time) const {
        return corner.x + width * static_cast<float>(std::clamp((time - window.begin) / window.length(), 0.0, 1.0));
    }
    [[nodiscard]] float topOf(TimelineLane lane) const {
        return corner.y + em(kLaneEms) * static_cast<float>(std::ranges::find(lanes, lane) - lanes.begin());
    }

    void caption(TimelineLane lane, TimeSpan time, const std::string& words, ImU32 colour) const {
        const float needed = ImGui::CalcTextSize(words.c_str()).x;
        if (needed + 2 < xOf(time.end) - xOf(time.begin)) {
            list->AddText({(xOf(time.begin) + xOf(time.end) - needed) / 2, topOf(lane) + em(0.25F)}, colour,
                          words.c_str());
        }
    }

    void block(const TimelineBlock& shown) const {
        const float left = xOf(shown.time.begin);
        const float bottom = topOf(shown.lane) + em(kLaneEms - 0.2F);
        if (!shown.isKernel) {
            list->AddRectFilled({left, topOf(shown.lane)}, {std::max(xOf(shown.time.end), left + 1.5F), bottom},
                                blockColour(shown.name));
            caption(shown.lane, shown.time, shown.name, IM_COL32(16, 20, 26, 255));
        } else if (xOf(shown.time.end) - left > 3) {
            list->AddLine({left, bottom - em(0.3F)}, {left, bottom}, IM_COL32(16, 20, 26, 200));
        }
    }

    void gap(const TimelineGap& idle) const {
        const float bottom = topOf(TimelineLane::Compute) + em(kLaneEms - 0.2F);
        list->AddRectFilled({xOf(idle.time.begin), bottom - 2}, {xOf(idle.time.end), bottom},
                            idle.isFault ? IM_COL32(235, 90, 80, 255) : IM_COL32(118, 130, 148, 255));
        caption(TimelineLane::Compute, idle.time,
                (idle.isFault ? "gap " : "not due for ") + duration(idle.time.length()),
                idle.isFault ? IM_COL32(245, 150, 140, 255) : ImGui::GetColorU32(ImGuiCol_TextDisabled));
    }
};

/// Draws the blocks and the compute stream's gaps, and returns a description of what is under the pointer.
std::string drawBlocks(const Canvas& canvas, std::span<const TimelineBlock> blocks) {
    const ImVec2 pointer = ImGui::GetIO().MousePos;
    const auto isUnderPointer = [&](TimelineLane lane, TimeSpan time) {
        return pointer.y >= canvas.topOf(lane) && pointer.y < canvas.topOf(lane) + em(kLaneEms) &&
               pointer.x >= canvas.xOf(time.begin) - 0.5F && pointer.x <= canvas.xOf(time.end) + 0.5F;
    };
    std::string hovered;
    for (const TimelineBlock& block : blocks) {
        canvas.block(block);
        if (isUnderPointer(block.lane, block.time)) {
            const std::string step = block.isKernel || block.step == 0 ? "" : fmt::format(", step {}", block.step);
            hovered += fmt::format("{}{}: {}{}\n", block.isKernel ? "    " : "", block.name,
                                   duration(block.time.length()), step);
        }
    }
    for (const TimelineGap& idle : gapsBetween(blocks)) {
        canvas.gap(idle);
        if (isUnderPointer(TimelineLane::Compute, idle.time)) {
            hovered += fmt::format("{}: {}\n", idle.isFault ? "Gap" : "Paused, or waiting for real time",
                                   duration(idle.time.length()));
        }
    }
    return hovered;
}

void exportTrace(UiState& ui, const History& history) {
    try {
        const auto path = datedPath("scree-trace", ".json");
        writeFile(path, traceJson(history));
        ui.notify(fmt::format("Wrote {}. Open it in Perfetto.", path.string()));
    } catch (const std::exception& error) {
        ui.notify(error.what(), true);
    }
}

/// Long enough for two whole steps. It is rounded up to a quarter of an octave, so that the scale does not change with
/// every step.
double fittingLength(const History& history) {
    std::vector<double> lengths;
    for (std::size_t i = history.steps.size() - 1; i > 0 && lengths.size() < kRecentSteps; --i) {
        lengths.push_back(history.steps[i].compute.end - history.steps[i - 1].compute.begin);
    }
    return std::exp2(std::ceil(4 * std::log2(1.1 * std::max(median(lengths), 0.1))) / 4);
}

}  // namespace

void TimelinePanel::draw(UiState& ui) {
    if (!ui.showTimeline) {
        return;
    }
    const float indent = em(kScenePanelEms + kMarginEms);
    if (beginPanel("Timeline", {0, 1}, std::max(middleWidth(), em(34)), indent, &ui.showTimeline)) {
        drawToolbar(ui, frozen_ ? *frozen_ : ui.history);
        drawLanes(frozen_ ? *frozen_ : ui.history);
    }
    ImGui::End();
}

void TimelinePanel::drawToolbar(UiState& ui, const History& shown) {
    const StepTotals totals = shown.totalsOfLast(kRecentSteps);
    bool freeze = frozen_.has_value();
    checkbox("Freeze", &freeze);
    tooltip("Scroll to zoom. Drag to freeze and pan.");
    ImGui::SameLine();
    if (button("Fit")) {
        chosenLength_.reset();
    }
    ImGui::SameLine();
    if (button("Export")) {
        exportTrace(ui, shown);
    }
    tooltip("Write a trace for Perfetto into the working folder");
    ImGui::SameLine();
    hint(fmt::format("{} in view     compute busy {:.1f}%     copy hidden {:.0f}%", duration(window_.length()),
                     100 * totals.busyShare(), 100 * totals.hiddenShare()));
    if (freeze != frozen_.has_value()) {
        frozen_ = freeze ? std::optional(ui.history) : std::nullopt;
    }
}

void TimelinePanel::drawLanes(const History& shown) {
    if (shown.steps.empty()) {
        hint("No step has run yet.");
        return;
    }
    const double length = chosenLength_.value_or(fittingLength(shown));
    const double end = frozen_ ? window_.end : shown.steps.back().compute.end + 0.02 * length;
    window_ = {end - length, end};

    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const std::vector<TimelineBlock> blocks = layOutTimeline(shown, window_);
    // The lanes come from a whole step too, so that zooming in on a part of one does not move them.
    const std::vector<TimelineLane> ofLastStep = lanesFor(layOutTimeline(shown, shown.steps.back().compute));
    std::vector<TimelineLane> lanes;
    std::ranges::set_union(lanesFor(blocks), ofLastStep, std::back_inserter(lanes));
    const Canvas canvas{{corner.x + em(kLabelEms), corner.y}, width - em(kLabelEms), window_, lanes};
    ImGui::InvisibleButton("lanes", {width, em(kLaneEms) * static_cast<float>(lanes.size())});
    for (const TimelineLane lane : lanes) {
        const float top = canvas.topOf(lane);
        canvas.list->AddText({corner.x, top + em(0.25F)}, ImGui::GetColorU32(ImGuiCol_TextDisabled), nameOfLane(lane));
        canvas.list->AddRectFilled({canvas.corner.x, top}, {corner.x + width, top + em(kLaneEms - 0.2F)},
                                   IM_COL32(255, 255, 255, 14));
    }
    if (const std::string hovered = drawBlocks(canvas, blocks); !hovered.empty()) {
        tooltip(hovered);
    }

    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        const double zoomed = std::clamp(length * std::pow(0.8, io.MouseWheel), 0.01, 5000.0);
        window_.end -= (length - zoomed) * (1 - (io.MousePos.x - canvas.corner.x) / canvas.width);
        chosenLength_ = zoomed;
    }
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
        if (!frozen_) {
            frozen_ = shown;
        }
        window_.end -= length * io.MouseDelta.x / canvas.width;
    }
}

}  // namespace scree
