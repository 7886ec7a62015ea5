#pragma once

#include "app/sandbox/panels/profiling/transfer_comparison.h"

namespace scree {

/// The pipeline's switches, and what they do to the timings.
class PipelinePanel {
public:
    void draw(UiState& ui);

private:
    void drawTransfer(UiState& ui);

    TransferComparison transferComparison_;
};

}  // namespace scree
