#pragma once

#include "app/sandbox/ui_state.h"
#include "app/sandbox/window/window.h"

namespace scree {

/// The mouse over the scene: the left button works the tool, and the others and the wheel move the camera.
class MouseInput {
public:
    /// Call once Dear ImGui has begun the frame, and so knows whether the pointer is over a panel.
    void apply(UiState& ui, const Input& input);

    /// The same for the camera alone, which is all that it does while building.
    void moveCamera(UiState& ui, const Input& input) const;

    /// Forgets the tool in use, whose button may be released while building.
    void letGo() {
        inUse_.reset();
        hover_.reset();
    }

    /// The ray under the pointer, while the tool is one whose reach is drawn.
    [[nodiscard]] const std::optional<Ray>& hover() const { return hover_; }
    [[nodiscard]] bool isDragging() const { return inUse_ == Tool::Grab && hasMoved_ && !orbits_; }
    /// Lines that show the tool's reach, the grab's spring, the fields and the cutting plane.
    void appendGuides(const UiState& ui, std::vector<Line>& lines) const;

private:
    void send(UiState& ui, ToolEvent::Phase phase, glm::vec2 pixel);

    std::optional<Tool> inUse_;
    glm::vec2 pressedAt_{0};
    bool hasMoved_ = false;
    bool orbits_ = false;  ///< The grab found nothing to drag, so the drag turns the camera.
    std::uint64_t gesture_ = 0;
    std::optional<Ray> hover_;
};

}  // namespace scree
