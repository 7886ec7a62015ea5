#pragma once

#include "app/sandbox/building/editor.h"
#include "render/passes/viewport.h"

namespace scree {

/// The arrows, rings or knobs with which the selection is moved, turned or resized. It keeps its size on the screen.
class Gizmo {
public:
    struct Handle {
        int axis = 0;
        float side = 1;  ///< A knob of the Resize tool is on one of two opposite faces.

        friend bool operator==(const Handle&, const Handle&) = default;
    };

    /// Zero for no snapping.
    struct Steps {
        float metres = 0, degrees = 0;
    };

    struct Drag {
        Transformation change;
        std::string reading;  ///< Such as "30°".
    };

    /// `tool` is one of the first three. Arrows and rings lie along the world's axes, and knobs along the box's.
    Gizmo(BuildTool tool, const OrientedBox& box, const Viewport& viewport);

    [[nodiscard]] std::vector<Handle> handles() const;
    /// A place on the screen where that can be taken hold of. None if it is behind the eye.
    [[nodiscard]] std::optional<glm::vec2> gripOf(Handle handle) const;
    [[nodiscard]] std::optional<Handle> handleAt(glm::vec2 pixel, float tolerance) const;
    void appendLines(std::vector<Line>& lines, std::optional<Handle> lit, float width) const;

    /// With `keepsProportions`, a knob stretches along all three axes.
    [[nodiscard]] Drag drag(Handle handle, glm::vec2 from, glm::vec2 to, Steps steps, bool keepsProportions) const;

private:
    [[nodiscard]] Vec3 directionOf(Handle handle) const;
    /// The corners of the line that shows it.
    [[nodiscard]] std::vector<Vec3> outlineOf(Handle handle) const;
    [[nodiscard]] float travelAlong(Vec3 direction, glm::vec2 from, glm::vec2 to) const;
    [[nodiscard]] float turnAround(Handle handle, glm::vec2 from, glm::vec2 to) const;

    BuildTool tool_;
    OrientedBox box_;
    Camera camera_;
    glm::vec2 screen_;
    Vec3 centre_;
    float reach_;  ///< The length of an arrow.
};

/// The nearest multiple, unless the step is zero.
float snapped(float value, float step);

}  // namespace scree
