#pragma once

#include "app/sandbox/ui_state.h"

namespace scree {

/// Each kernel's time in a step, beside its registers, memory and occupancy.
class KernelPanel {
public:
    void draw(UiState& ui);

private:
    bool hasRequestedList_ = false;
};

}  // namespace scree
