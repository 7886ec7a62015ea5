#pragma once

#include "app/sandbox/ui_state.h"

namespace scree {

/// Each kernel's time in a step, beside what the compiler gave it.
class KernelPanel {
public:
    void draw(UiState& ui);

private:
    std::vector<KernelInfo> kernels_;
    bool asked_ = false;
};

}  // namespace scree
