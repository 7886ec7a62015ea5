#pragma once

#include "exec/math.h"

namespace scree {

/// Decides when the dormant set is made anew. That costs about as much as a few steps over all bodies, so it waits
/// until steps have spent as much on bodies that could have been left out.
class DormancyPolicy {
public:
    struct Step {
        u32 bodies;
        u32 active;  ///< Those that it ran over.
        u32 idle;    ///< Those among them that were static or settled.
    };

    void noteStep(const Step& step, bool isOnGpu) {
        const u32 least = max(isOnGpu ? kLeastIdleOnGpu : kLeastIdle, step.active / kActivePerIdle);
        const bool isWorthIt = step.idle == step.active || step.idle >= least;
        waste_ = isWorthIt ? waste_ + step.idle : 0;
        last_ = step;
    }

    /// Their boxes stay in the tree, where active bodies keep running into them.
    void noteActivated(u32 bodies) { stale_ += bodies; }

    /// Settled bodies that lie beside restless ones stay active, so a try that gains little makes the next wait longer.
    void noteRebuilt(u32 dormant) {
        const bool hasGained = dormant + stale_ >= dormant_ + last_.idle / 2;
        patience_ = hasGained ? kLeastPatience : min(2 * patience_, kMostPatience);
        dormant_ = dormant;
        stale_ = 0;
        waste_ = 0;
    }

    void noteFailed() {
        patience_ = kMostPatience;
        stale_ = 0;
        waste_ = 0;
    }

    [[nodiscard]] const Step& lastStep() const { return last_; }

    [[nodiscard]] bool isDue() const {
        return (waste_ > 0 && waste_ >= u64{patience_} * last_.bodies) ||
               (stale_ >= kLeastIdle && 2 * stale_ > dormant_);
    }

private:
    static constexpr u32 kLeastIdle = 64;
    /// A GPU has idle threads for so many, while each recall halts a step and has it run again.
    static constexpr u32 kLeastIdleOnGpu = 4096;
    static constexpr u32 kActivePerIdle = 8;
    static constexpr u32 kLeastPatience = 4;  ///< In steps over all bodies.
    static constexpr u32 kMostPatience = 128;

    Step last_{};
    u64 waste_ = 0;
    u32 patience_ = kLeastPatience;
    u32 dormant_ = 0, stale_ = 0;
};

}  // namespace scree
