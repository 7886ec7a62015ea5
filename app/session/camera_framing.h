#pragma once

#include <glm/vec3.hpp>

#include "scree/scene.h"

namespace scree {

/// The part of a scene that the camera should show, and from which side.
struct CameraFraming {
    glm::vec3 centre{0};
    float radius = 10;
    float yaw = CameraDef{}.yaw, pitch = CameraDef{}.pitch;
    float typicalBodySize = 1;  ///< The tools take their reach from it.
};

CameraFraming framingOf(const Scene& scene);

}  // namespace scree
