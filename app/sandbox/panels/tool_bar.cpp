#include "app/sandbox/panels/tool_bar.h"

#include "app/sandbox/panels/tabs.h"
#include "app/sandbox/panels/widgets.h"

namespace scree {
namespace {

void drawTools(Desk& desk) {
    const float width = shareOfRow(kToolWords.size());
    for (std::size_t i = 0; i < kToolWords.size(); ++i) {
        if (i > 0) {
            ImGui::SameLine();
        }
        if (accentButton(kToolWords.at(i).name, {width, em(1.9F)}, desk.tool == static_cast<Tool>(i))) {
            desk.tool = static_cast<Tool>(i);
        }
        tooltip(fmt::format("{} ({})", kToolWords.at(i).help, (i + 1) % 10));
    }
}

/// The slider shows metres, and the preference keeps their ratio to what suits the scene.
void drawScaled(const char* id, const char* format, float usual, float& ratio) {
    ImGui::SetNextItemWidth(em(8));
    if (float value = usual * ratio; ImGui::SliderFloat(id, &value, 0.1F * usual, 8 * usual, format, kWideRange)) {
        ratio = value / usual;
    }
    ImGui::SameLine();
}

void drawToolOptions(Desk& desk) {
    const Tool tool = desk.tool;
    if (tool != Tool::Grab) {
        drawScaled("##reach", tool == Tool::Shoot ? "size %.1f m" : "reach %.1f m", desk.usualReach(),
                   desk.preferences.toolReach);
    }
    if (tool == Tool::Shoot || tool == Tool::Blast || tool >= Tool::Attractor) {
        drawScaled("##power", tool == Tool::Attractor ? "pull %.0f" : "%.0f m/s", desk.usualPower(),
                   desk.preferences.toolPower);
    }
    if (tool == Tool::Shoot || tool == Tool::Pour) {
        ImGui::PushItemWidth(em(7.5F));
        drawShapeChoice(desk.spawnOrder, "##shape");
        ImGui::SameLine();
        drawSubstanceChoice(desk.spawnOrder, "##substance");
        ImGui::SameLine();
        ImGui::PopItemWidth();
    }
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s%s", kToolWords.at(static_cast<std::size_t>(tool)).help,
                        tool == Tool::Grab ? " Right-drag turns the view. F1 lists the keys." : "");
}

void drawScrubber(Desk& desk) {
    const Standing& standing = desk.standing;
    const std::uint64_t last = std::max(standing.lastStep, standing.firstStep + 1);
    // While the world runs, the steps in flight are not the past.
    std::uint64_t step = desk.status.pacing.paused ? desk.status.step : last;
    const auto secondsIn = [&](std::uint64_t steps) {
        return static_cast<double>(steps) * desk.status.physics.timestep;
    };
    std::string label = fmt::format("{:.1f} s", secondsIn(desk.status.step));
    label +=
        desk.wantsVideo
            ? "   filming (F10 stops)"
            : (step < standing.lastStep ? fmt::format("   {:.1f} s back", secondsIn(standing.lastStep - step)) : "");
    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderScalar("##time", ImGuiDataType_U64, &step, &standing.firstStep, &last, label.c_str(),
                            ImGuiSliderFlags_NoInput)) {
        desk.seek(step);
    }
    tooltip(fmt::format("Drag to rewind; playing or acting goes on from there.\n{:.0f} s are kept, in {} MB.",
                        secondsIn(last - standing.firstStep), standing.historyBytes / 1'000'000));
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    for (const std::uint64_t gesture : standing.gestureSteps) {
        const float x =
            glm::mix(low.x + em(0.4F), high.x - em(0.4F),
                     static_cast<float>(gesture - standing.firstStep) / static_cast<float>(last - standing.firstStep));
        ImGui::GetWindowDrawList()->AddLine({x, high.y - em(0.4F)}, {x, high.y}, ImGui::GetColorU32(ImGuiCol_CheckMark),
                                            2);
    }
}

void drawTime(Desk& desk) {
    const auto button = [](const char* label, std::string_view help) {
        const bool pressed = ImGui::Button(label, {em(3.7F), 0});
        tooltip(help);
        ImGui::SameLine();
        return pressed;
    };
    if (button(desk.status.pacing.paused ? "Play###pause" : "Pause###pause", "Space")) {
        desk.setPaused(!desk.status.pacing.paused);
    }
    if (button("Step", "One step (N)")) {
        desk.singleStep();
    }
    if (button("Undo", "Back to before your last action (Ctrl+Z)")) {
        desk.director.undo();
    }
    if (button("Reset", "Back to the scene's start (R)")) {
        desk.director.reset();
    }
    drawScrubber(desk);
}

}  // namespace

void drawToolBar(Desk& desk) {
    if (beginBar("Tools")) {
        drawTools(desk);
        drawToolOptions(desk);
        drawTime(desk);
    }
    ImGui::End();
}

}  // namespace scree
