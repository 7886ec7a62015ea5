#include "app/sandbox/tools/tool_bar.h"

#include "app/sandbox/building/build_commands.h"
#include "app/sandbox/panels/tabs/tabs.h"
#include "app/sandbox/window/widgets.h"
#include "scree/scene_properties.h"

namespace scree {
namespace {

/// The slider shows the value itself. The preference keeps its ratio to the scene's default, so that it suits any
/// scene.
void drawScaled(const char* id, const char* format, float byDefault, float& ratio) {
    ImGui::SetNextItemWidth(em(8));
    if (float value = byDefault * ratio; slider(id, &value, 0.1F * byDefault, 8 * byDefault, format, kWideRange)) {
        ratio = value / byDefault;
    }
    ImGui::SameLine();
}

void drawToolOptions(UiState& ui) {
    const Tool tool = ui.tool;
    if (tool != Tool::Grab) {
        drawScaled("##reach", tool == Tool::Shoot ? "size %.2f m" : "reach %.2f m", ui.defaultReach(),
                   ui.preferences.toolReach);
    }
    if (tool == Tool::Shoot || tool == Tool::Blast || tool >= Tool::Attractor) {
        drawScaled("##power", tool == Tool::Attractor ? "pull %.0f" : "%.0f m/s", ui.defaultPower(),
                   ui.preferences.toolPower);
    }
    if (tool == Tool::Pour) {
        ImGui::SetNextItemWidth(em(6));
        drawPourChoice(ui, "##matter");
        ImGui::SameLine();
    }
    if (tool == Tool::Shoot || (tool == Tool::Pour && !ui.spawnsFluid)) {
        ImGui::PushItemWidth(em(7.5F));
        drawShapeChoice(ui.spawnOrder, "##shape");
        ImGui::SameLine();
        drawSubstanceChoice(ui.spawnOrder, "##preset");
        ImGui::SameLine();
        ImGui::PopItemWidth();
    }
    ImGui::AlignTextToFramePadding();
    if (const std::optional<RiddenBody>& ridden = ui.sessionState.ridden) {
        ImGui::TextDisabled("%s", ridden->ride == Ride::Walk
                                      ? "W A S D walk, Shift runs, Space jumps. Right-drag looks round. Esc stops."
                                      : "W and S drive, A and D steer, Space brakes. Esc gets out.");
        return;
    }
    if (!ui.sessionState.boundKeys.empty() && tool == Tool::Grab) {
        std::string keys;
        for (const InputKey key : ui.sessionState.boundKeys) {
            keys += fmt::format("{}{}", keys.empty() ? "" : ", ", kInputKeyNames.at(static_cast<std::size_t>(key)));
        }
        ImGui::TextDisabled("The scene listens to these keys: %s.", keys.c_str());
        return;
    }
    ImGui::TextDisabled("%s%s", kToolLabels.at(static_cast<std::size_t>(tool)).help,
                        tool == Tool::Grab ? " Right-drag turns the view. F1 lists the keys." : "");
}

void drawScrubber(UiState& ui) {
    const SessionState& sessionState = ui.sessionState;
    const std::uint64_t last = std::max(sessionState.lastStep, sessionState.firstStep + 1);
    // While the world runs, its status lags behind the queued steps, which must not look like a rewind.
    std::uint64_t step = ui.status.pacing.paused ? ui.status.step : last;
    const auto secondsIn = [&](std::uint64_t steps) { return static_cast<double>(steps) * ui.status.physics.timestep; };
    std::string label = fmt::format("{:.1f} s", secondsIn(ui.status.step));
    label += ui.wantsVideo ? "   recording video (F10 stops)"
                           : (step < sessionState.lastStep
                                  ? fmt::format("   {:.1f} s back", secondsIn(sessionState.lastStep - step))
                                  : "");
    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderScalar("##time", ImGuiDataType_U64, &step, &sessionState.firstStep, &last, label.c_str(),
                            ImGuiSliderFlags_NoInput)) {
        ui.seek(step);
    }
    nameLastWidget("time");
    tooltip(fmt::format("Drag to rewind; playing or acting goes on from there.\n{:.0f} s are kept, in {} MB.",
                        secondsIn(last - sessionState.firstStep), sessionState.historyBytes / 1'000'000));
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    for (const std::uint64_t gesture : sessionState.gestureSteps) {
        const float x = glm::mix(
            low.x + em(0.4F), high.x - em(0.4F),
            static_cast<float>(gesture - sessionState.firstStep) / static_cast<float>(last - sessionState.firstStep));
        ImGui::GetWindowDrawList()->AddLine({x, high.y - em(0.4F)}, {x, high.y}, ImGui::GetColorU32(ImGuiCol_CheckMark),
                                            2);
    }
}

void drawTime(UiState& ui) {
    const auto timeButton = [](const char* label, std::string_view help) {
        const bool pressed = button(label, {em(3.7F), 0});
        tooltip(help);
        ImGui::SameLine();
        return pressed;
    };
    if (accentButton(ui.editor ? "Stop###build" : "Build###build", {em(5), 0}, ui.editor.has_value())) {
        toggleBuilding(ui);
    }
    tooltip(ui.editor ? "Back to the scene as you built it (F5)" : "Edit the scene's start (F5)");
    ImGui::SameLine();
    if (timeButton(ui.status.pacing.paused ? "Play###pause" : "Pause###pause", "Space")) {
        ui.setPaused(!ui.status.pacing.paused);
    }
    if (timeButton("Step", "One step (N)")) {
        ui.singleStep();
    }
    if (timeButton("Undo", "Back to before your last action (Ctrl+Z)")) {
        ui.session.undo();
    }
    if (timeButton("Reset", "Back to the scene's start (R)")) {
        ui.session.reset();
    }
    drawScrubber(ui);
}

}  // namespace

std::size_t drawToolButtons(std::span<const ToolLabel> labels, std::size_t chosen) {
    const float width = shareOfRow(labels.size());
    for (std::size_t i = 0; i < labels.size(); ++i) {
        if (i > 0) {
            ImGui::SameLine();
        }
        chosen = accentButton(labels[i].name, {width, em(1.9F)}, chosen == i) ? i : chosen;
        tooltip(fmt::format("{} ({})", labels[i].help, (i + 1) % 10));
    }
    return chosen;
}

void drawToolBar(UiState& ui) {
    if (beginBar("Tools", ui.preferences.barIsFolded)) {
        if (!ui.preferences.barIsFolded) {
            ui.tool = static_cast<Tool>(drawToolButtons(kToolLabels, static_cast<std::size_t>(ui.tool)));
            drawToolOptions(ui);
        }
        drawFoldButton(ui.preferences.barIsFolded);
        drawTime(ui);
    }
    ImGui::End();
}

}  // namespace scree
