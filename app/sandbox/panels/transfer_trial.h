#pragma once

#include <array>
#include <optional>

#include "app/sandbox/desk.h"

namespace scree {

inline constexpr std::array<const char*, 3> kTransferLabels{"Kernel writes the VBO", "Device copy into the VBO",
                                                            "Readback through the host"};

/// Draws one paused frame by each transfer path in turn, and times the transfers.
class TransferTrial {
public:
    void start(Desk& desk) {
        resume_ = {desk.wantedPath, desk.status.pacing.paused};
        desk.setPaused(true);
        desk.wantedPath = TransferPath::Kernel;
        samples_.clear();
        medians_.clear();
    }

    /// Call once a frame, before the transfer.
    void advance(Desk& desk) {
        if (!resume_) {
            return;
        }
        samples_.push_back(desk.history.frames.back().transfer.length());
        if (samples_.size() < kFramesEach) {
            return;
        }
        medians_.push_back(median(std::exchange(samples_, {})));
        desk.wantedPath = static_cast<TransferPath>(medians_.size());
        if (medians_.size() == kTransferLabels.size()) {
            desk.wantedPath = resume_->path;
            desk.setPaused(resume_->paused);
            resume_.reset();
        }
    }

    [[nodiscard]] bool isRunning() const { return resume_.has_value(); }
    /// Milliseconds, for the paths tried so far.
    [[nodiscard]] const std::vector<double>& medians() const { return medians_; }

private:
    static constexpr std::size_t kFramesEach = 40;

    struct Resume {
        TransferPath path;
        bool paused;
    };
    std::optional<Resume> resume_;
    std::vector<double> samples_;
    std::vector<double> medians_;
};

}  // namespace scree
