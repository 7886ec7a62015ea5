#pragma once

#include "app/sandbox/panels/profiling/transfer_comparison.h"

namespace scree {

/// The pipeline's switches, and what they do to the timings.
class PipelinePanel {
public:
    void draw(UiState& ui);

private:
    void drawSwitch(UiState& ui, std::size_t index);
    void drawTransfer(UiState& ui);

    std::array<std::optional<Comparison>, kSwitches.size()> comparisons_;
    TransferComparison transferComparison_;
};

}  // namespace scree
