#pragma once

#include "app/desk.h"
#include "app/window.h"

namespace scree {

/// The mouse and the keys, where no panel wants them. Call within an ImGui frame.
void applyControls(Desk& desk, Window& window, std::span<const KeyPress> presses);

}  // namespace scree
