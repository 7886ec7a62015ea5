#pragma once

#include "scenes/io/json/json_fields.h"
#include "scenes/io/json/scene_keys.h"

namespace scree {

/// Fills in what a joint's object leaves to the bodies' poses: the frames, from anchors and an axis in the world, and
/// the length of a distance joint.
void placeJoint(SceneJoint& joint, const ExtraKeys<SceneJoint>& anchors, const JsonFields& given,
                std::span<const BodyDef> bodies);

}  // namespace scree
