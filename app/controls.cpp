#include "app/controls.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>

namespace scree {
namespace {

void applyKey(Desk& desk, int key) {
    switch (key) {
        case GLFW_KEY_O:
            return desk.toggle(&PipelineSwitches::overlap);
        case GLFW_KEY_SPACE:
            return desk.setPaused(!desk.status.pacing.paused);
        case GLFW_KEY_N:
            return desk.singleStep();
        case GLFW_KEY_R:
            return desk.director.reset();
        case GLFW_KEY_F:
            return desk.frameScene();
        case GLFW_KEY_T:
            desk.showTimeline = !desk.showTimeline;
            return;
        case GLFW_KEY_K:
            desk.showKernels = !desk.showKernels;
            return;
        case GLFW_KEY_H:
            desk.showPanels = !desk.showPanels;
            return;
        default:
            return;
    }
}

}  // namespace

bool pressedEnter(const Input& input) {
    return std::any_of(input.presses.begin(), input.presses.end(),
                       [](KeyPress press) { return press.key == GLFW_KEY_ENTER; });
}

void applyControls(Desk& desk, Window& window, const Input& input) {
    const ImGuiIO& io = ImGui::GetIO();
    for (const KeyPress& press : input.presses) {
        if (press.control && press.key == GLFW_KEY_Q) {
            window.close();
        } else if (!press.control && !io.WantTextInput) {
            applyKey(desk, press.key);
        }
    }
    if (!io.WantCaptureMouse) {
        const auto height = static_cast<float>(desk.shot.size.y);
        desk.shot.camera.orbit(input.orbitDrag / height);
        desk.shot.camera.pan(input.panDrag / height);
        desk.shot.camera.zoom(input.scroll);
    }
}

}  // namespace scree
