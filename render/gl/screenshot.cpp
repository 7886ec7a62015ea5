#include "render/gl/screenshot.h"

#include <glad/gl.h>
#include <stb_image_write.h>

#include <vector>

#include "scree/error.h"

namespace scree {

constexpr int kChannels = 3;

Picture readBackBuffer(glm::ivec2 size) {
    std::vector<unsigned char> pixels(static_cast<std::size_t>(size.x) * size.y * kChannels);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, size.x, size.y, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());

    return {size, std::move(pixels)};
}

std::string encodePng(const Picture& picture) {
    const auto& [size, pixels] = picture;
    std::string png;
    const auto append = [](void* target, void* bytes, int count) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(bytes), count);
    };
    stbi_flip_vertically_on_write(1);
    if (stbi_write_png_to_func(append, &png, size.x, size.y, kChannels, pixels.data(), size.x * kChannels) == 0) {
        throw Error("the screenshot could not be encoded");
    }
    return png;
}

}  // namespace scree
