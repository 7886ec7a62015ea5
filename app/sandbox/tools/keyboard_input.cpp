#include "app/sandbox/tools/keyboard_input.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>

#include <algorithm>
#include <array>

#include "scenes/io/files.h"

namespace scree {
namespace {

template <bool UiState::*Flag>
void toggleFlag(UiState& ui) {
    ui.*Flag = !(ui.*Flag);
}

void removeSelected(UiState& ui) {
    if (const std::optional<BodyId> body = idAs<BodyId>(ui.selected)) {
        ui.session.act(RemoveBody{*body});
    } else if (const std::optional<DeformableId> deformable = idAs<DeformableId>(ui.selected)) {
        ui.session.act(RemoveDeformable{*deformable});
    } else if (const std::optional<FluidId> fluid = idAs<FluidId>(ui.selected)) {
        ui.session.act(RemoveFluid{*fluid});
    }
}

void cancelAll(UiState& ui) {
    ui.showHelp = false;
    ui.fileTask.reset();
    if (!ui.sceneries.empty()) {
        ui.sceneries.pop_front();
    }
    ui.tool = Tool::Grab;
    ui.select({});
    ui.session.stopBake();
    ui.session.ride({});
}

constexpr std::array kShortcuts = std::to_array<Shortcut>({
    {{GLFW_KEY_SPACE, false}, "Space", "Pause or play", [](UiState& ui) { ui.setPaused(!ui.status.pacing.paused); }},
    {{GLFW_KEY_N, false}, "N", "One step", [](UiState& ui) { ui.singleStep(); }},
    {{GLFW_KEY_LEFT, false}, "Left", "Back a second", [](UiState& ui) { ui.skip(-1); }},
    {{GLFW_KEY_RIGHT, false}, "Right", "Forward again", [](UiState& ui) { ui.skip(1); }},
    {{GLFW_KEY_Z, true}, "Ctrl+Z", "Undo", [](UiState& ui) { ui.session.undo(); }},
    {{GLFW_KEY_R, false}, "R", "Start the scene again", [](UiState& ui) { ui.session.reset(); }},
    {{GLFW_KEY_B, false}, "B", "Spawn", [](UiState& ui) { ui.spawn(); }},
    {{GLFW_KEY_DELETE, false}, "Delete", "Remove what is selected", removeSelected},
    {{GLFW_KEY_ESCAPE, false}, "Esc", "Deselect, close, stop a ride or a bake", cancelAll},
    {{GLFW_KEY_F, false}, "F", "Frame the scene", [](UiState& ui) { ui.frameScene(); }},
    {{GLFW_KEY_HOME, false}, "Home", "Frame all that moves", [](UiState& ui) { ui.session.measureExtent(); }},
    {{GLFW_KEY_C, false},
     "C",
     "Orbit or fly camera",
     [](UiState& ui) { ui.preferences.flyCamera = !ui.preferences.flyCamera; }},
    {{GLFW_KEY_P, false}, "P", "Walk in first person", [](UiState& ui) { ui.toggleRide(Ride::Walk); }},
    {{GLFW_KEY_M, false}, "M", "Drive a car", [](UiState& ui) { ui.toggleRide(Ride::Drive); }},
    {{GLFW_KEY_G, false}, "G", "Follow what is selected", toggleFlag<&UiState::following>},
    {{GLFW_KEY_V, false},
     "V",
     "Next colouring",
     [](UiState& ui) {
         ui.setGauge(static_cast<Gauge>((static_cast<int>(ui.gauge) + 1) % (static_cast<int>(Gauge::Pressure) + 1)));
     }},
    {{GLFW_KEY_X, false}, "X", "Cutting plane", [](UiState& ui) { ui.toggleCut(); }},
    {{GLFW_KEY_O, false}, "O", "Stream overlap", [](UiState& ui) { ui.toggle(&PipelineSwitches::overlap); }},
    {{GLFW_KEY_T, false}, "T", "Timeline", toggleFlag<&UiState::showTimeline>},
    {{GLFW_KEY_K, false}, "K", "Kernel table", toggleFlag<&UiState::showKernels>},
    {{GLFW_KEY_H, false}, "H", "Hide the panels", toggleFlag<&UiState::showPanels>},
    {{GLFW_KEY_O, true}, "Ctrl+O", "Open a file", [](UiState& ui) { ui.fileTask = FileTask::Open; }},
    {{GLFW_KEY_S, true}, "Ctrl+S", "Save the world", [](UiState& ui) { ui.fileTask = FileTask::Save; }},
    {{GLFW_KEY_R, true},
     "Ctrl+R",
     "Save a recording here",
     [](UiState& ui) { ui.session.saveRecording(datedPath("scree-recording", ".scree")); }},
    {{GLFW_KEY_F12, false}, "F12", "Screenshot", toggleFlag<&UiState::wantsScreenshot>},
    {{GLFW_KEY_F10, false}, "F10", "Start or stop a video", toggleFlag<&UiState::wantsVideo>},
    {{GLFW_KEY_F1, false}, "F1", "This sheet", toggleFlag<&UiState::showHelp>},
});

void fly(UiState& ui, const Window& window, float seconds) {
    Camera& camera = ui.viewport.camera;
    // The orbit camera slides its target over the ground, and the fly camera goes where it looks.
    const Vec3 ahead = ui.preferences.flyCamera ? camera.forward() : cross({0, 1, 0}, camera.right());
    const Vec3 way = ahead * window.axis(GLFW_KEY_W, GLFW_KEY_S) +
                     camera.right() * window.axis(GLFW_KEY_D, GLFW_KEY_A) +
                     Vec3{0, window.axis(GLFW_KEY_E, GLFW_KEY_Q), 0};
    camera.moveBy(way *
                  (std::min(seconds, 0.2F) * camera.distance() * (window.holds(GLFW_KEY_LEFT_SHIFT) ? 1.5F : 0.5F)));
}

}  // namespace

std::span<const Shortcut> shortcuts() {
    return kShortcuts;
}

bool pressedEnter(const Input& input) {
    return std::ranges::count(input.presses, GLFW_KEY_ENTER, &KeyPress::key) > 0;
}

bool movementKeysCount(const Window& window) {
    return !ImGui::GetIO().WantTextInput && !window.holds(GLFW_KEY_LEFT_CONTROL) &&
           !window.holds(GLFW_KEY_RIGHT_CONTROL);
}

void applyKeys(UiState& ui, Window& window, const Input& input, float seconds) {
    const bool isTyping = ImGui::GetIO().WantTextInput;
    const bool spaceSteers = ui.sessionState.ridden && !ui.status.pacing.paused;
    for (const KeyPress& press : input.presses) {
        const auto* shortcut = std::ranges::find(kShortcuts, press, &Shortcut::press);
        if (press == KeyPress{GLFW_KEY_Q, true}) {
            window.close();
        } else if ((isTyping && press.key != GLFW_KEY_ESCAPE) || (spaceSteers && press.key == GLFW_KEY_SPACE)) {
            continue;
        } else if (press.key >= GLFW_KEY_0 && press.key <= GLFW_KEY_9) {
            ui.tool = static_cast<Tool>((press.key - GLFW_KEY_0 + 9) % 10);
        } else if (shortcut != kShortcuts.end()) {
            shortcut->act(ui);
        }
    }
    if (!ui.sessionState.ridden && movementKeysCount(window)) {
        fly(ui, window, seconds);
    }
}

}  // namespace scree
