#pragma once

#include "app/sandbox/panels/transfer_trial.h"

namespace scree {

/// The pipeline's switches, and what they do to the timings.
class PipelinePanel {
public:
    void draw(Desk& desk);

private:
    void drawSwitch(Desk& desk, std::size_t index);
    void drawTransfer(Desk& desk);

    std::array<std::optional<Comparison>, kSwitches.size()> comparisons_;
    TransferTrial trial_;
};

}  // namespace scree
