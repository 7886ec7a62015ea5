#pragma once

#include <array>
#include <optional>

#include "app/sandbox/ui_state.h"

namespace scree {

inline constexpr std::array<const char*, 3> kTransferLabels{"Kernel writes the VBO", "Device copy into the VBO",
                                                            "Readback through the host"};

/// Draws one paused frame by each transfer path in turn, and times the transfers.
class TransferComparison {
public:
    void start(UiState& ui) {
        resume_ = {ui.wantedPath, ui.status.pacing.paused};
        ui.setPaused(true);
        ui.wantedPath = TransferPath::Kernel;
        samples_.clear();
        medians_.clear();
    }

    /// Call once a frame. It notes the time of the last transfer, and chooses the path of the next.
    void advance(UiState& ui) {
        if (std::exchange(scene_, ui.scenesStarted) != ui.scenesStarted) {
            samples_ = medians_ = {};
            ui.wantedPath = resume_ ? TransferPath::Kernel : ui.wantedPath;
        }
        if (!resume_) {
            return;
        }
        samples_.push_back(ui.history.frames.back().transfer.length());
        if (samples_.size() < kFramesEach) {
            return;
        }
        medians_.push_back(median(std::exchange(samples_, {})));
        ui.wantedPath = static_cast<TransferPath>(medians_.size());
        if (medians_.size() == kTransferLabels.size()) {
            ui.wantedPath = resume_->path;
            ui.setPaused(resume_->paused);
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
    std::uint64_t scene_ = 0;  ///< The times are only for this one.
    std::vector<double> samples_;
    std::vector<double> medians_;
};

}  // namespace scree
