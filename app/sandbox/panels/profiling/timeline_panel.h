#pragma once

#include <optional>

#include "app/sandbox/ui_state.h"

namespace scree {

/// The streams and the threads side by side in time.
class TimelinePanel {
public:
    void draw(UiState& ui);

private:
    void drawToolbar(UiState& ui, const History& shown);
    void drawLanes(const History& shown);

    std::optional<History> frozen_;
    std::optional<double> chosenLength_;  ///< Milliseconds. Without one, the view fits the last few steps.
    TimeSpan window_;
};

}  // namespace scree
