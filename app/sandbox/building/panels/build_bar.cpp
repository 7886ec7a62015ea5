#include "app/sandbox/building/build_commands.h"
#include "app/sandbox/building/panels/build_panels.h"
#include "app/sandbox/tools/tool_bar.h"
#include "app/sandbox/window/widgets.h"

namespace scree {
namespace {

/// In the order of BuildTool, and of the keys from 1 on.
constexpr std::array<ToolLabel, 8> kBuildTools{{
    {"Move", "Click or drag a box to select. Drag a thing, or an arrow, to move it."},
    {"Turn", "Drag a ring to turn the selection."},
    {"Resize", "Drag a knob to move that side. Ctrl keeps the proportions."},
    {"Place", "Click to put down what the Add tab has chosen. R turns it."},
    {"Draw", "Drag to draw a row of what the Add tab has chosen."},
    {"Join", "Click a body or the ground, and then the body to mount on it."},
    {"Pin", "Click a rope, a cloth or a soft solid to pin it there, or to free it."},
    {"Attach", "Click a rope, a cloth or a soft solid, and then the body that is to hold it."},
}};

void drawOptions(BuildSettings& settings) {
    const char* help = kBuildTools.at(static_cast<std::size_t>(settings.tool)).help;
    if (settings.tool == BuildTool::Join) {
        for (std::size_t i = 0; i < kConnectionNames.size(); ++i) {
            if (accentButton(kConnectionNames.at(i), {0, 0}, settings.connection == static_cast<Connection>(i))) {
                settings.connection = static_cast<Connection>(i);
            }
            ImGui::SameLine();
        }
        help = settings.connection == Connection::Gear ? "Click two bodies that each have a hinge or a slider." : help;
    } else if (settings.tool == BuildTool::Draw) {
        ImGui::SetNextItemWidth(em(9));
        slider("##spacing", &settings.drawSpacing, 0.005F, 50, "every %.3f m", kWideRange);
        ImGui::SameLine();
    } else if (settings.tool == BuildTool::Place && settings.partName.empty() && settings.order.stock == Stock::Rope) {
        help = "Click where the rope starts, and then where it ends. It is fastened at both.";
    }
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", help);
}

void drawHistory(UiState& ui) {
    if (accentButton("Play", {em(5), 0})) {
        toggleBuilding(ui);
    }
    tooltip("Runs the scene. Stop comes back to it as it is now. (F5)");
    const auto step = [&](const char* label, const std::string* next, void (*take)(UiState&), const char* keys) {
        ImGui::SameLine();
        ImGui::BeginDisabled(next == nullptr);
        const bool isPressed = button(label, {em(3.7F), 0});
        tooltip(fmt::format("{} ({})", next != nullptr ? *next : "Nothing", keys));
        ImGui::EndDisabled();
        if (isPressed) {
            take(ui);
        }
    };
    step("Undo", ui.editor.value().document.nextUndo(), undoEdit, "Ctrl+Z");
    step("Redo", ui.editor.value().document.nextRedo(), redoEdit, "Ctrl+Y");
    ImGui::SameLine(0, em(1.5F));
    checkbox("Snap", &ui.building.snaps);
    ImGui::BeginDisabled(!ui.building.snaps);
    ImGui::PushItemWidth(em(6));
    ImGui::SameLine();
    slider("##grid", &ui.building.gridStep, 0.001F, 10, "%.3f m", kWideRange);
    tooltip("Ctrl+click to type");
    ImGui::SameLine();
    slider("##degrees", &ui.building.degreesStep, 1, 90, "%.0f°", ImGuiSliderFlags_AlwaysClamp);
    ImGui::PopItemWidth();
    ImGui::EndDisabled();
    ImGui::SameLine(0, em(1.5F));
    ImGui::TextDisabled("%s", ui.editor.value().isModified() ? "Not saved (Ctrl+S)" : "");
}

}  // namespace

void drawBuildBar(UiState& ui) {
    if (beginBar("Tools", ui.preferences.barIsFolded)) {
        if (!ui.preferences.barIsFolded) {
            ui.building.tool =
                static_cast<BuildTool>(drawToolButtons(kBuildTools, static_cast<std::size_t>(ui.building.tool)));
            drawOptions(ui.building);
        }
        drawFoldButton(ui.preferences.barIsFolded);
        drawHistory(ui);
    }
    ImGui::End();
}

}  // namespace scree
