#pragma once

#include "scenes/model/camera_path.h"
#include "scree/world.h"

namespace scree {

/// Where a camera that follows this body looks, in the body's frame.
Float3 middleOfBody(const BodyDef& body);

/// Keeps track of the body that a camera follows. It smooths with a critically damped alpha-beta filter, which does not
/// trail behind a body at a steady speed.
class BodyTracker {
public:
    /// Call it once for each step. It waits for the queued steps, but only if the camera follows a body. Another body,
    /// or an earlier time, starts it afresh.
    void observe(World& world, const CameraDef& camera, double seconds);
    /// For a time within a step or two of the last. A body that has gone stays where it was last seen.
    [[nodiscard]] std::optional<Sighting> at(double seconds) const;
    [[nodiscard]] std::optional<Sighting> last() const { return at(seconds_); }

private:
    std::optional<BodyId> body_;  ///< None until it has been seen.
    Float3 middle_;
    Sighting before_{}, now_{};
    Vec3 velocity_{0};
    double seconds_ = 0;
    float interval_ = 1;
};

}  // namespace scree
