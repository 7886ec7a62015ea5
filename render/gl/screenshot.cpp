#include "render/gl/screenshot.h"

#include <glad/gl.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include <memory>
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

Picture decodePicture(std::string_view bytes) {
    glm::ivec2 size{0};
    stbi_set_flip_vertically_on_load_thread(1);
    const std::unique_ptr<unsigned char, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(reinterpret_cast<const unsigned char*>(bytes.data()), static_cast<int>(bytes.size()),
                              &size.x, &size.y, nullptr, kChannels),
        stbi_image_free);
    stbi_set_flip_vertically_on_load_thread(0);
    if (!pixels) {
        throw InputError(std::string("the picture cannot be read: ") + stbi_failure_reason());
    }
    return {size, {pixels.get(), pixels.get() + static_cast<std::ptrdiff_t>(size.x) * size.y * kChannels}};
}

}  // namespace scree
