#pragma once

#include "app/desk.h"
#include "app/window.h"

namespace scree {

/// The mouse and the keys, where no panel wants them.
void applyControls(Desk& desk, Window& window, const Input& input);

bool pressedEnter(const Input& input);

}  // namespace scree
