#pragma once

#include <glm/vec2.hpp>
#include <string>

namespace scree {

/// The back buffer as the bytes of a PNG file.
std::string capturePng(glm::ivec2 size);

}  // namespace scree
