#pragma once

#include <array>
#include <glm/vec2.hpp>

#include "render/gl/gl_objects.h"
#include "render/passes/quality.h"

namespace scree {

/// The textures and framebuffers of every pass, for one window size and quality.
struct Targets {
    /// Throws OutOfMemory, with the size, if GL refuses one of them.
    Targets(glm::ivec2 windowSize, Quality chosen);

    glm::ivec2 size;
    Quality quality;
    GlTexture shadowMaps{GL_TEXTURE_2D_ARRAY};
    GlTexture colour{GL_TEXTURE_2D_MULTISAMPLE};
    GlTexture depth{GL_TEXTURE_2D_MULTISAMPLE};
    GlTexture resolved{GL_TEXTURE_2D};
    GlTexture distances{GL_TEXTURE_2D};  ///< This and the next are at half size.
    GlTexture occlusion{GL_TEXTURE_2D};
    std::array<GlFramebuffer, 3> shadowPasses;
    GlFramebuffer scenePass, resolvePass, distancePass, occlusionPass;

    [[nodiscard]] glm::ivec2 halfSize() const { return (size + 1) / 2; }
};

}  // namespace scree
