#pragma once

// Where a camera is at a time.

#include "exec/math.h"
#include "scree/camera.h"

namespace scree {

/// Where a followed body is, and where it would be without its jolts.
struct Sighting {
    Vec3 exact, smoothed;
};

/// Without a sighting, a camera that follows a body looks at its own target.
CameraView viewAt(const CameraDef& camera, double seconds, const std::optional<Sighting>& followed = {});

Vec3 eyeOf(const CameraView& view);
/// Of the ball about the target that fills the view.
float radiusOf(const CameraView& view);

/// The camera with this view in place of the one that it has before any keyframe.
CameraDef placedAt(CameraDef camera, const CameraView& view);
/// The camera as it is while the body that it follows stays at this place.
CameraDef fixedOn(CameraDef camera, Float3 place);
/// Adds a keyframe at which the camera has this view, in place of any at that time. With `asEye` the eye travels there
/// directly, and otherwise round the target.
void insertKeyframe(CameraDef& camera, double seconds, CameraView view, bool asEye);

}  // namespace scree
