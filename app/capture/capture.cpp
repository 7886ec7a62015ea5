#include "app/capture/capture.h"

#include <utility>

#include "scenes/io/files.h"

namespace scree {

void Capture::update(UiState& ui, std::uint64_t step) {
    try {
        if (std::exchange(ui.wantsScreenshot, false)) {
            const std::filesystem::path path = datedPath("scree", ".png");
            writeFile(path, backBufferAsPng(ui.viewport.size));
            ui.notify("Saved " + path.string());
        }
        if (ui.wantsVideo && (!video_ || video_->size() == ui.viewport.size)) {
            recordFrame(ui, step);
        } else {
            stop(ui);
        }
    } catch (const std::runtime_error& error) {
        ui.notify(error.what(), true);
        ui.wantsVideo = false;
        if (video_) {
            ui.setPaused(wasPaused_);
            video_.reset();
        }
    }
}

void Capture::recordFrame(UiState& ui, std::uint64_t step) {
    if (!video_) {
        const double timestep = ui.status.physics.timestep;
        stride_ = std::max<std::uint64_t>(std::lround(1 / (60 * timestep)), 1);
        video_.emplace(datedPath("scree", ".mp4"), ui.viewport.size, 1 / (timestep * static_cast<double>(stride_)));
        wasPaused_ = ui.status.pacing.paused;
        recordedStep_.reset();
    }
    ui.setPaused(true);
    // A step before the last recorded one means a rewind or a new scene, and the video goes on from there.
    if (!recordedStep_ || step >= *recordedStep_ + stride_ || step < *recordedStep_) {
        video_->add(readBackBuffer(ui.viewport.size));
        recordedStep_ = step;
        ui.session.worker().advance(stride_);
    } else if (const WorkerStatus now = ui.session.worker().status();
               !now.busy && now.step < *recordedStep_ + stride_) {
        // A reset has swallowed the steps that were asked for, so ask again.
        ui.session.worker().advance(*recordedStep_ + stride_ - now.step);
    }
}

void Capture::stop(UiState& ui) {
    ui.wantsVideo = false;
    if (video_) {
        ui.setPaused(wasPaused_);
        ui.notify(video_->finish());
        video_.reset();
    }
}

}  // namespace scree
