#pragma once

#include <span>

#include "app/sandbox/building/build_pointer.h"
#include "app/sandbox/ui_state.h"
#include "app/sandbox/window/window.h"

namespace scree {

enum class ActiveWhile : std::uint8_t { Always, Playing, Building };

struct Shortcut {
    enum class Modifiers : std::uint8_t { None, Control, ControlShift };

    int key;  ///< As in KeyPress.
    Modifiers modifiers;
    ActiveWhile active;
    const char* keys;  ///< As the help window shows them.
    const char* meaning;
    void (*act)(UiState&);
};

/// Those of the present mode, but for Esc and the digits, which choose the tools in order.
std::vector<Shortcut> shortcutsFor(const UiState& ui);
/// Whether the keyboard's layout has the shortcut's letter on a key that moves the camera, so that it needs Alt.
bool needsAlt(const Shortcut& shortcut);

class KeyboardInput {
public:
    /// Acts on the keys, unless a text field has them. `seconds` is the length of the last frame.
    void apply(UiState& ui, Window& window, BuildPointer& pointer, const Input& input, float seconds);

private:
    /// Passes on the keys that the scene listens to. Returns whether one of those would also move the camera.
    bool sendBoundKeys(UiState& ui, const Input& input);

    std::vector<InputKey> sent_;
};

/// They do not while a text field has the keyboard, or Ctrl or Alt is down.
bool movementKeysCount(const Window& window);
bool pressedEnter(const Input& input);

}  // namespace scree
