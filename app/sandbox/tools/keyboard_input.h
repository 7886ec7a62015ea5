#pragma once

#include <span>

#include "app/sandbox/ui_state.h"
#include "app/sandbox/window/window.h"

namespace scree {

struct Shortcut {
    KeyPress press;
    const char* keys;  ///< As the help window shows them.
    const char* meaning;
    void (*act)(UiState&);
};

/// Every shortcut but the digits, which choose the tools in order.
std::span<const Shortcut> shortcuts();

/// Acts on the keys, unless a text field has them. `seconds` is the length of the last frame.
void applyKeys(UiState& ui, Window& window, const Input& input, float seconds);

/// They do not while a text field has the keyboard, or Ctrl is down.
bool movementKeysCount(const Window& window);
bool pressedEnter(const Input& input);

}  // namespace scree
