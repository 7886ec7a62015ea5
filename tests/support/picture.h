#pragma once

#include <stb_image.h>

#include <array>
#include <memory>
#include <set>
#include <string>

namespace scree::test {

struct Picture {
    int width = 0, height = 0;
    std::size_t colours = 0;
    double colourfulShare = 0;  ///< Sky, ground and panels are all pale or dark; bodies are not.
};

inline Picture examine(const std::string& path) {
    Picture picture;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load(path.c_str(), &picture.width, &picture.height, nullptr, 3), stbi_image_free);
    const std::size_t count = static_cast<std::size_t>(picture.width) * picture.height;
    std::set<std::array<int, 3>> colours;
    for (std::size_t i = 0; i < count; ++i) {
        const stbi_uc* rgb = pixels.get() + 3 * i;
        colours.insert({rgb[0], rgb[1], rgb[2]});
        picture.colourfulShare += rgb[0] > rgb[2] + 50 ? 1.0 / static_cast<double>(count) : 0;
    }
    picture.colours = colours.size();
    return picture;
}

}  // namespace scree::test
