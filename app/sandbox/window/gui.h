#pragma once

#include <optional>

#include "app/sandbox/window/window.h"

namespace scree {

/// The bytes of the system font that the build found; empty if it found none.
std::string_view uiFont();

/// Dear ImGui's context, backends, font and theme. All that differs between its versions is in here.
class Gui {
public:
    /// Without a scale, it takes the display's.
    explicit Gui(const Window& window, std::optional<float> chosenScale = {});
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    static void beginFrame();
    static void draw();
};

}  // namespace scree
