#pragma once

#include <algorithm>

#include "scree/worker.h"

namespace scree {

/// Says how far to interpolate from a frame's previous poses to its current ones, so that a step's motion fills the
/// time until the next frame is expected.
class FrameBlend {
public:
    float at(const Frame& frame, const WorkerStatus& status, Clock::time_point now) {
        using Seconds = std::chrono::duration<float>;
        if (frame.step != step_) {
            // Steps that take longer than they simulate play in smooth slow motion.
            constexpr float kLongest = 0.5F;
            const float interval = Seconds(frame.publishedAt - begun_).count();
            const float due =
                status.physics.timestep / (status.pacing.paused || status.pacing.flatOut ? 1 : status.pacing.timeScale);
            const bool isSlow = !status.pacing.paused && interval > 1.5F * due && interval < kLongest;
            seconds_ = isSlow ? interval : due;
            step_ = frame.step;
            begun_ = frame.publishedAt;
        }
        const bool isFasterThanRealTime = status.pacing.flatOut && seconds_ <= status.physics.timestep;
        return isFasterThanRealTime ? 1 : std::clamp(Seconds(now - begun_).count() / seconds_, 0.0F, 1.0F);
    }

    /// The moment that the next picture will show, in steps, for what must be placed before its frame is known.
    [[nodiscard]] double shownStep(const WorkerStatus& status, Clock::time_point now) const {
        const double since = std::chrono::duration<double>(now - begun_).count() / seconds_;
        const auto newest = static_cast<double>(status.step);
        return std::clamp(static_cast<double>(step_) - 1 + since, newest - 1, newest);
    }

private:
    std::uint64_t step_ = 0;
    Clock::time_point begun_;
    float seconds_ = 1e-3F;
};

}  // namespace scree
