#pragma once

#include <algorithm>
#include <glm/vec2.hpp>

namespace scree {

/// How large the panels are, in the units of the window and its pointer. On X11 those are pixels, so the panels take
/// the display's whole scale. On Wayland the framebuffer is denser already. They grow only as far as the window has
/// room.
inline float panelScaleFor(float contentScale, float pixelsInUnit, glm::ivec2 windowSize) {
    constexpr glm::vec2 kLeastRoom{1200, 700};
    const glm::vec2 room = glm::vec2(windowSize) / kLeastRoom;
    return std::clamp(std::min({contentScale / pixelsInUnit, room.x, room.y}), 1.0F, 4.0F);
}

}  // namespace scree
