#pragma once

#include <glm/vec3.hpp>

#include "scree/scene.h"

namespace scree {

/// Where the action of a scene will be.
struct CameraFraming {
    std::string name;
    glm::vec3 centre{0};
    float radius = 10;
    float yaw = CameraDef{}.yaw, pitch = CameraDef{}.pitch;
    float typicalBodySize = 1;  ///< The size of a usual body in it.
};

CameraFraming framingOf(const Scene& scene);

}  // namespace scree
