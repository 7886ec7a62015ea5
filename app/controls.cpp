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

void applyMouse(Camera& camera, const ImGuiIO& io) {
    const glm::vec2 drag = glm::vec2(io.MouseDelta.x, io.MouseDelta.y) / io.DisplaySize.y;
    // The move that brought the pointer to where the button went down is no drag.
    const auto drags = [](ImGuiMouseButton button) {
        return ImGui::IsMouseDown(button) && !ImGui::IsMouseClicked(button);
    };
    if (drags(ImGuiMouseButton_Right) || drags(ImGuiMouseButton_Middle) ||
        (drags(ImGuiMouseButton_Left) && io.KeyShift)) {
        camera.pan(drag);
    } else if (drags(ImGuiMouseButton_Left)) {
        camera.orbit(drag);
    }
    camera.zoom(io.MouseWheel);
}

}  // namespace

void applyControls(Desk& desk, Window& window, std::span<const KeyPress> presses) {
    const ImGuiIO& io = ImGui::GetIO();
    for (const KeyPress& press : presses) {
        if (press.control && press.key == GLFW_KEY_Q) {
            window.close();
        } else if (!press.control && !io.WantTextInput) {
            applyKey(desk, press.key);
        }
    }
    if (!io.WantCaptureMouse) {
        applyMouse(desk.shot.camera, io);
    }
}

}  // namespace scree
