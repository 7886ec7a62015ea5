#include "app/capture/cinema.h"
#include <utility>

namespace scree {

void Cinema::shoot(Desk& desk, std::uint64_t step) {
    try {
        if (std::exchange(desk.wantsScreenshot, false)) {
            const std::filesystem::path path = datedPath("scree", ".png");
            writeFile(path, capturePng(desk.shot.size));
            desk.tell("Saved " + path.string());
        }
        if (desk.wantsVideo && (!video_ || video_->size() == desk.shot.size)) {
            film(desk, step);
        } else {
            stop(desk);
        }
    } catch (const std::runtime_error& error) {
        desk.tell(error.what(), true);
        desk.wantsVideo = false;
        if (video_) {
            desk.setPaused(wasPaused_);
            video_.reset();
        }
    }
}

void Cinema::film(Desk& desk, std::uint64_t step) {
    if (!video_) {
        const double timestep = desk.status.physics.timestep;
        stride_ = std::max<std::uint64_t>(std::lround(1 / (60 * timestep)), 1);
        video_.emplace(datedPath("scree", ".mp4"), desk.shot.size, 1 / (timestep * static_cast<double>(stride_)));
        wasPaused_ = desk.status.pacing.paused;
        filmedStep_.reset();
    }
    desk.setPaused(true);
    // An earlier step than the last one filmed comes of a rewind or a new scene.
    if (!filmedStep_ || step >= *filmedStep_ + stride_ || step < *filmedStep_) {
        video_->add(capture(desk.shot.size));
        filmedStep_ = step;
        desk.director.worker().advance(stride_);
    } else if (const WorkerStatus now = desk.director.worker().status();
               !now.busy && now.step < *filmedStep_ + stride_) {
        // A new scene has come back to this very step.
        desk.director.worker().advance(*filmedStep_ + stride_ - now.step);
    }
}

void Cinema::stop(Desk& desk) {
    desk.wantsVideo = false;
    if (video_) {
        desk.setPaused(wasPaused_);
        desk.tell(video_->finish());
        video_.reset();
    }
}

}  // namespace scree
