#include "render/gl/targets.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "render/gl/allocation.h"
#include "scree/error.h"

namespace scree {
namespace {

/// `copies` is the number of layers or of samples.
void allocateImage(GLenum format, glm::ivec2 size, int copies, const std::function<void()>& allocate) {
    const std::size_t texelBytes = format == GL_R8 ? 1 : (format == GL_DEPTH_COMPONENT16 ? 2 : 4);
    allocateChecked(fmt::format("an image of {}x{}", size.x, size.y), texelBytes * size.x * size.y * copies, allocate);
}

void allocateTexture(GLuint texture, GLenum format, glm::ivec2 size, GLint filter, int layers = 0) {
    allocateImage(format, size, std::max(layers, 1), [&] {
        layers > 0 ? glTextureStorage3D(texture, 1, format, size.x, size.y, layers)
                   : glTextureStorage2D(texture, 1, format, size.x, size.y);
    });
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, filter);
    glTextureParameteri(texture, GL_TEXTURE_MAG_FILTER, filter);
    glTextureParameteri(texture, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTextureParameteri(texture, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void allocateMultisampled(GLuint texture, GLenum format, glm::ivec2 size, int samples) {
    allocateImage(format, size, samples,
                  [&] { glTextureStorage2DMultisample(texture, samples, format, size.x, size.y, GL_TRUE); });
}

void attach(GLuint framebuffer, GLuint colour, GLuint depth) {
    glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, colour, 0);
    glNamedFramebufferTexture(framebuffer, GL_DEPTH_ATTACHMENT, depth, 0);
    glNamedFramebufferDrawBuffer(framebuffer, GL_COLOR_ATTACHMENT0);
    if (glCheckNamedFramebufferStatus(framebuffer, GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw OutOfMemory("the GL driver cannot draw at this size and quality; try --quality low");
    }
}

}  // namespace

Targets::Targets(glm::ivec2 windowSize, Quality chosen) : size(windowSize), quality(chosen) {
    const QualityPreset& preset = presetOf(quality);
    allocateTexture(shadowMaps, GL_DEPTH_COMPONENT16, glm::ivec2(preset.shadowSize), GL_LINEAR, preset.cascades);
    glTextureParameteri(shadowMaps, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTextureParameteri(shadowMaps, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    for (int layer = 0; layer < preset.cascades; ++layer) {
        glNamedFramebufferTextureLayer(shadowPasses.at(layer), GL_DEPTH_ATTACHMENT, shadowMaps, 0, layer);
        glNamedFramebufferDrawBuffer(shadowPasses.at(layer), GL_NONE);
    }

    allocateTexture(resolved, GL_RGBA8, size, GL_LINEAR);
    allocateTexture(distances, GL_R32F, halfSize(), GL_NEAREST);
    attach(distancePass, distances, 0);
    allocateTexture(occlusion, GL_R8, halfSize(), GL_LINEAR);
    attach(occlusionPass, occlusion, 0);
    if (preset.samples == 1) {
        depth = GlTexture(GL_TEXTURE_2D);
        allocateTexture(depth, GL_DEPTH_COMPONENT32F, size, GL_NEAREST);
        attach(scenePass, resolved, depth);
        return;
    }
    GLint mostSamples = 1;
    glGetIntegerv(GL_MAX_DEPTH_TEXTURE_SAMPLES, &mostSamples);
    const int samples = std::min(preset.samples, mostSamples);
    allocateMultisampled(colour, GL_RGBA8, size, samples);
    allocateMultisampled(depth, GL_DEPTH_COMPONENT32F, size, samples);
    attach(scenePass, colour, depth);
    attach(resolvePass, resolved, 0);
}

}  // namespace scree
