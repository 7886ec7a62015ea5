#pragma once

#include <optional>

#include "app/sandbox/window/window.h"

namespace scree {

/// Dear ImGui's context, backends, font and theme. All that differs between its versions is in here.
class Gui {
public:
    /// Without a scale, it takes the display's.
    explicit Gui(const Window& window, std::optional<float> chosenScale = {});
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    void beginFrame() const;
    static void draw();
    /// Closes any drop-down list or colour picker. False if none was open.
    static bool closeLists();

private:
    float fontPixels_ = 0;
};

}  // namespace scree
