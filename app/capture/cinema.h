#pragma once

#include "app/capture/video_writer.h"
#include "app/sandbox/desk.h"

namespace scree {

/// Screenshots and video of the scene, without the panels. While it films, it paces the world itself: one frame for
/// each sixtieth of a simulated second, however long the frames take.
class Cinema {
public:
    /// Call when the scene is drawn, and before the panels are. `step` is that of the frame in the picture.
    void shoot(Desk& desk, std::uint64_t step);
    /// Finishes the video, if there is one.
    void stop(Desk& desk);

    [[nodiscard]] bool isFilming() const { return video_.has_value(); }

private:
    void film(Desk& desk, std::uint64_t step);

    std::optional<VideoWriter> video_;
    std::optional<std::uint64_t> filmedStep_;
    std::uint64_t stride_ = 1;
    bool wasPaused_ = false;
};

}  // namespace scree
