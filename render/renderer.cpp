#include "render/renderer.h"

namespace scree {
namespace {

/// As shaders/common.glsl reads it.
struct Uniforms {
    glm::mat4 viewProjection;
    glm::mat4 sunProjection;
    glm::vec4 toSun;    ///< w: a shadow texel, in metres.
    glm::vec4 eye;      ///< w: the distance to the camera's target.
    glm::vec4 right;    ///< w: the tangent of half the view's width.
    glm::vec4 up;       ///< w: the same for its height.
    glm::vec4 forward;  ///< w: the near plane.
    glm::vec4 pixelsPerRadian;
};

// Uniform locations and texture units, as in the shaders.
constexpr GLint kFirstBodyUniform = 0;
constexpr GLuint kShadowUnit = 0;
constexpr GLuint kSourceUnit = 1;
constexpr GLuint kOcclusionUnit = 2;

BatchRange rangeOf(const BatchRanges& ranges, Batch batch) {
    return ranges.at(static_cast<std::size_t>(batch));
}

void drawInto(GLuint framebuffer, glm::ivec2 size) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, size.x, size.y);
}

void copy(GLuint from, GLuint to, glm::ivec2 size) {
    glBlitNamedFramebuffer(from, to, 0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

}  // namespace

InstanceView viewOf(const Shot& shot) {
    const Camera& camera = shot.camera;
    const Vec3 toSun = glm::normalize(Vec3(-0.42F, 0.74F, 0.52F));
    const Tangents across = tangentsOf(toSun);
    const Axes sun{across.u, across.v, toSun};
    const float radius =
        std::min(1.1F * camera.distance(), std::max(2.5F * shot.sceneRadius, 0.5F * camera.distance()));
    // Whole texels in the world, so that shadow edges do not crawl as the camera moves.
    const float texel = 2 * radius / static_cast<float>(presetOf(shot.quality).shadowSize);
    const Vec3 centre = sun.toLocal(camera.eye() + camera.forward() * camera.distance());
    const auto height = static_cast<float>(shot.size.y);
    return {.eye = camera.eye(),
            .camera = {camera.right(), camera.up(), camera.forward()},
            .tanHalfWidth = Camera::kTanHalfFov * static_cast<float>(shot.size.x) / height,
            .tanHalfHeight = Camera::kTanHalfFov,
            .pixelsPerRadian = height / (2 * Camera::kTanHalfFov),
            .sun = sun,
            .shadowCentre = sun.toWorld(glm::round(centre / texel) * texel) - camera.eye(),
            .shadowRadius = radius,
            .blend = 1};
}

std::string glRendererName() {
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

Quality automaticQuality() {
    const std::string name = glRendererName();
    const bool isSoftware = name.find("pipe") != std::string::npos || name.find("SwiftShader") != std::string::npos;
    return isSoftware ? Quality::Low : Quality::Medium;
}

void Renderer::draw(const Shot& shot, const InstanceSet& instances) {
    if (!targets_ || targets_->size != shot.size || targets_->quality != shot.quality) {
        targets_.emplace(shot.size, shot.quality);
    }
    const Targets& targets = *targets_;
    setUniforms(shot);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, instances.buffer);
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GEQUAL);
    glClearDepth(0);
    drawShadows(targets, instances.ranges);
    drawScene(targets, instances.ranges);
    glDisable(GL_DEPTH_TEST);
    present(targets);
    glFlush();
}

void Renderer::setUniforms(const Shot& shot) {
    const InstanceView view = viewOf(shot);
    const auto row = [&](Vec3 axis, float reach, float middle) {
        return glm::vec4(axis / reach, middle - dot(axis, view.shadowCentre) / reach);
    };
    const float radius = view.shadowRadius;
    const Uniforms uniforms{shot.camera.viewProjection(view.tanHalfWidth / view.tanHalfHeight),
                            glm::transpose(glm::mat4(row(view.sun.x, radius, 0), row(view.sun.y, radius, 0),
                                                     row(view.sun.z, 4 * radius, 0.5F), glm::vec4(0, 0, 0, 1))),
                            {view.sun.z, 2 * radius / static_cast<float>(presetOf(shot.quality).shadowSize)},
                            {view.eye, shot.camera.distance()},
                            {view.camera.x, view.tanHalfWidth},
                            {view.camera.y, view.tanHalfHeight},
                            {view.camera.z, shot.camera.nearPlane()},
                            glm::vec4(view.pixelsPerRadian)};
    glNamedBufferData(uniforms_, sizeof uniforms, &uniforms, GL_STREAM_DRAW);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, uniforms_);
}

void Renderer::drawShadows(const Targets& targets, const BatchRanges& ranges) const {
    drawInto(targets.shadowPass, glm::ivec2(presetOf(targets.quality).shadowSize));
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_CLAMP);  // What is nearer the sun than the map reaches still casts.
    glUseProgram(boxShadow_);
    box_.draw(rangeOf(ranges, Batch::Box));
    box_.draw(rangeOf(ranges, Batch::BoxShade));
    drawSpecks(speckShadow_, ranges);
    glEnable(GL_CULL_FACE);
    glUseProgram(roundShadow_);
    medium_.draw(rangeOf(ranges, Batch::RoundFine));
    for (const Batch batch : {Batch::RoundMedium, Batch::RoundCoarse, Batch::RoundShade}) {
        coarse_.draw(rangeOf(ranges, batch));
    }
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_CLAMP);
}

void Renderer::drawScene(const Targets& targets, const BatchRanges& ranges) const {
    drawInto(targets.scenePass, targets.size);
    glClear(GL_DEPTH_BUFFER_BIT);  // The sky covers whatever nothing else has.
    glBindTextureUnit(kShadowUnit, targets.shadowMap);
    glUseProgram(boxes_);
    box_.draw(rangeOf(ranges, Batch::Box));
    glEnable(GL_CULL_FACE);
    glUseProgram(rounds_);
    fine_.draw(rangeOf(ranges, Batch::RoundFine));
    medium_.draw(rangeOf(ranges, Batch::RoundMedium));
    coarse_.draw(rangeOf(ranges, Batch::RoundCoarse));
    drawSpecks(specks_, ranges);

    const BatchRange planes = rangeOf(ranges, Batch::Plane);
    glUseProgram(ground_);
    glUniform1ui(kFirstBodyUniform, planes.begin);
    glBindVertexArray(noVertices_);
    glDrawArraysInstanced(GL_TRIANGLE_FAN, 0, 6, static_cast<GLsizei>(planes.end - planes.begin));
    glDisable(GL_CULL_FACE);

    glDepthMask(GL_FALSE);
    fillTarget(sky_);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glUseProgram(glass_);
    edges_.draw(rangeOf(ranges, Batch::Glass));
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
}

void Renderer::present(const Targets& targets) const {
    if (!presetOf(targets.quality).postProcess) {
        copy(targets.scenePass, 0, targets.size);
        drawInto(0, targets.size);
        return;
    }
    const bool multisampled = presetOf(targets.quality).samples > 1;
    if (multisampled) {
        copy(targets.scenePass, targets.resolvePass, targets.size);
    }
    drawInto(targets.distancePass, targets.halfSize());
    glBindTextureUnit(kSourceUnit, targets.depth);
    fillTarget(multisampled ? sampledDistances_ : distances_);
    drawInto(targets.occlusionPass, targets.halfSize());
    glBindTextureUnit(kSourceUnit, targets.distances);
    fillTarget(occlusion_);
    drawInto(0, targets.size);
    glBindTextureUnit(kSourceUnit, targets.resolved);
    glBindTextureUnit(kOcclusionUnit, targets.occlusion);
    fillTarget(multisampled ? composite_ : smoothingComposite_);
}

void Renderer::drawSpecks(GLuint program, const BatchRanges& ranges) const {
    const BatchRange range = rangeOf(ranges, Batch::Speck);
    glUseProgram(program);
    glBindVertexArray(noVertices_);
    glDrawArrays(GL_POINTS, static_cast<GLint>(range.begin), static_cast<GLsizei>(range.end - range.begin));
}

void Renderer::fillTarget(GLuint program) const {
    glUseProgram(program);
    glBindVertexArray(noVertices_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace scree
