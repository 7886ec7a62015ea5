#pragma once

#include <glm/vec2.hpp>
#include <string>
#include <vector>

namespace scree {

/// Red, green and blue, from the bottom row up.
struct Picture {
    glm::ivec2 size;
    std::vector<unsigned char> pixels;
};

Picture readBackBuffer(glm::ivec2 size);
std::string encodePng(const Picture& picture);
/// From a PNG or a JPEG file. Throws InputError.
Picture decodePicture(std::string_view bytes);

inline std::string backBufferAsPng(glm::ivec2 size) {
    return encodePng(readBackBuffer(size));
}

}  // namespace scree
