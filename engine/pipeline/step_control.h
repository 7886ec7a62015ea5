#pragma once

// The pipeline's own stages, which decide on the device whether a step may commit.

#include "backend/backend.h"

namespace scree {

struct StepControl {
    /// Each has a cache line to itself, since threads add to some while they read others.
    struct alignas(64) Slot {
        u64 value;
    };

    std::array<Slot, kMaxCounters> counters;
    u32 halted;  ///< It stays set, so that the steps queued behind do nothing until the host has fixed the cause.
};

struct ResetCounters {
    static constexpr const char* kName = "reset counters";
    StepControl* control;

    SCREE_HD void operator()(u32 i) const { control->counters[i].value = 0; }
};

/// Runs as one block. If a counter has passed its limit, this halts the step and sets all counters to zero, so that the
/// stages that follow find nothing to do.
struct CheckCounters {
    static constexpr const char* kName = "check counters";
    StepControl* control;
    StepReport* report;
    std::array<u64, kMaxCounters> limits;
    u32 counterCount;
    bool isLast;      ///< The step ends here, and the host needs its counts.
    bool isDecisive;  ///< No counter can pass its limit after this.

    SCREE_HD void operator()(u32 /*group*/, Block block) const {
        const bool wasHalted = control->halted != 0;
        const bool halts = block.any(counterCount, [&](u32 i) { return control->counters[i].value > limits[i]; });
        block.forEach(wasHalted || !(halts || isLast) ? 0 : counterCount, [&](u32 i) {
            report->counts[i] = control->counters[i].value;
            control->counters[i].value = halts ? 0 : control->counters[i].value;
        });
        block.forEach(1, [&](u32) {
            const u32 halted = wasHalted || halts ? 1 : 0;
            control->halted = halted;
            if (isLast) {
                report->halted = halted;
            }
            if (isDecisive && halted == 0) {
                *static_cast<volatile u32*>(&report->willCommit) = 1;
            }
        });
    }
};

struct BeginStep {
    ResetCounters reset;
    u32 counterCount;

    template <class Executor>
    void operator()(Executor& run) const {
        run.section("Begin");
        run.forEach(counterCount, reset);
    }
};

struct CheckStep {
    CheckCounters check;

    template <class Executor>
    void operator()(Executor& run) const {
        run.forEachGroup(1U, check);
    }
};

}  // namespace scree
