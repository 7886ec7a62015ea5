#pragma once

#include "app/sandbox/ui_state.h"
#include "app/sandbox/window/window.h"

namespace scree {

/// The keys and the camera while the user walks or drives.
class RideInput {
public:
    /// Call it each frame, before the scene is drawn. `shownStep` is the moment that will be drawn, and `seconds` the
    /// length of the last frame.
    void apply(UiState& ui, const Window& window, double shownStep, float seconds);

private:
    void changeRide(UiState& ui);

    std::optional<RiddenBody> ridden_;
    Control sent_;
};

}  // namespace scree
