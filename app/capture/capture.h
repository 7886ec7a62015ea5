#pragma once

#include "app/capture/video_writer.h"
#include "app/sandbox/ui_state.h"

namespace scree {

/// Screenshots and video of the scene, without the panels. While it records a video, it paces the world itself: one
/// frame for each sixtieth of a simulated second, however long the frames take.
class Capture {
public:
    /// Call when the scene is drawn, and before the panels are. `step` is that of the frame in the picture.
    void update(UiState& ui, std::uint64_t step);
    /// Finishes the video, if there is one.
    void stop(UiState& ui);

    [[nodiscard]] bool isRecording() const { return video_.has_value(); }

private:
    void recordFrame(UiState& ui, std::uint64_t step);

    std::optional<VideoWriter> video_;
    std::optional<std::uint64_t> recordedStep_;
    std::uint64_t stride_ = 1;
    bool wasPaused_ = false;
};

}  // namespace scree
