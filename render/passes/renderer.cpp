#include "render/passes/renderer.h"

#include <array>

#include "render/passes/lighting.h"

namespace scree {
namespace {

/// As shaders/common.glsl reads it.
struct Uniforms {
    glm::mat4 viewProjection;
    glm::mat4 sunProjection;
    glm::vec4 toSun;    ///< w: a shadow texel, in metres.
    glm::vec4 eye;      ///< w: the distance by which the haze is measured.
    glm::vec4 right;    ///< w: the tangent of half the view's width.
    glm::vec4 up;       ///< w: the same for its height.
    glm::vec4 forward;  ///< w: the near plane.
    std::array<glm::mat4, kMaxCascades> cascades;
    glm::vec4 cascadeTexels;
    float pixelsPerRadian;
    int cascadeCount;
    glm::vec2 unused;
};

// Texture units, as in the shaders.
constexpr GLuint kShadowUnit = 0;
constexpr GLuint kSourceUnit = 1;
constexpr GLuint kOcclusionUnit = 2;
constexpr GLuint kDistanceUnit = 3;
constexpr GLuint kDepthUnit = 4;
constexpr GLuint kShadowDepthUnit = 11;

}  // namespace

std::string glRendererName() {
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

Quality automaticQuality() {
    const std::string name = glRendererName();
    const bool isSoftware = name.find("pipe") != std::string::npos || name.find("SwiftShader") != std::string::npos;
    return isSoftware ? Quality::Low : Quality::Medium;
}

const Targets& Renderer::fitTargets(const Viewport& viewport) {
    if (!targets_ || targets_->size != viewport.size || targets_->quality != viewport.quality) {
        targets_.emplace(viewport.size, viewport.quality);
    }
    return *targets_;
}

void Renderer::clear(glm::ivec2 size) {
    drawInto(0, size);
    glClear(GL_COLOR_BUFFER_BIT);
}

void Renderer::draw(const Viewport& viewport, const InstanceSet& instances) {
    const Targets& targets = fitTargets(viewport);
    setLights(viewport);
    models_.begin(instances, lit_->defines);
    skins_.begin(instances.skins, viewport);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, instances.buffer);
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GEQUAL);
    glClearDepth(0);
    const std::vector<Cascade> cascades = cascadesOf(viewport);
    for (std::size_t i = 0; i < cascades.size(); ++i) {
        setUniforms(viewport, cascades, i);
        drawInto(targets.shadowPasses.at(i), glm::ivec2(presetOf(viewport.quality).shadowSize));
        drawShadows(targets, instances);
    }
    drawScene(targets, instances);
    glDisable(GL_DEPTH_TEST);
    present(targets);
    glFlush();
    models_.reportRefusal();
    fluids_.reportRefusal();
}

void Renderer::drawLines(std::span<const Line> lines) {
    constexpr GLuint kLineBinding = 1;
    if (lines.empty()) {
        return;
    }
    glNamedBufferData(lineBuffer_, static_cast<GLsizeiptr>(lines.size_bytes()), lines.data(), GL_STREAM_DRAW);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, kLineBinding, lineBuffer_);
    glEnable(GL_BLEND);
    glUseProgram(lines_);
    glBindVertexArray(noVertices_);
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(6 * lines.size()));
    glDisable(GL_BLEND);
}

void Renderer::setLights(const Viewport& viewport) {
    constexpr GLuint kLightsBinding = 2;  // As in shaders/sky.glsl.
    fitPrograms(lit_, shadingDefinesOf(viewport));
    const LightUniforms lights = lightUniformsOf(viewport);
    glNamedBufferData(lights_, sizeof lights, &lights, GL_STREAM_DRAW);
    glBindBufferBase(GL_UNIFORM_BUFFER, kLightsBinding, lights_);
}

void Renderer::setUniforms(const Viewport& viewport, std::span<const Cascade> cascades, std::size_t casting) {
    const InstanceView view = instanceViewOf(viewport);
    Uniforms uniforms{.viewProjection = viewport.camera.viewProjection(view.tanHalfWidth / view.tanHalfHeight),
                      .eye = {view.eye, std::max(viewport.camera.distance(), 2 * viewport.sceneRadius)},
                      .right = {view.camera.x, view.tanHalfWidth},
                      .up = {view.camera.y, view.tanHalfHeight},
                      .forward = {view.camera.z, viewport.camera.nearPlane()},
                      .pixelsPerRadian = view.pixelsPerRadian,
                      .cascadeCount = static_cast<int>(cascades.size())};
    for (int i = 0; i < uniforms.cascadeCount; ++i) {
        const Cascade& cascade = cascades[i];
        const auto row = [&](Vec3 axis, float reach, float middle) {
            return glm::vec4(axis / reach, middle - dot(axis, cascade.centre) / reach);
        };
        uniforms.cascades.at(i) =
            glm::transpose(glm::mat4(row(view.sun.x, cascade.radius, 0), row(view.sun.y, cascade.radius, 0),
                                     row(view.sun.z, 4 * cascade.radius, 0.5F), glm::vec4(0, 0, 0, 1)));
        uniforms.cascadeTexels[i] = 2 * cascade.radius / static_cast<float>(presetOf(viewport.quality).shadowSize);
    }
    uniforms.sunProjection = uniforms.cascades.at(casting);
    uniforms.toSun = {view.sun.z, uniforms.cascadeTexels[static_cast<int>(casting)]};
    glNamedBufferData(uniforms_, sizeof uniforms, &uniforms, GL_STREAM_DRAW);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, uniforms_);
}

void Renderer::drawShadows(const Targets& targets, const InstanceSet& instances) {
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_CLAMP);  // A body nearer to the sun than the map reaches must still cast a shadow.
    glUseProgram(boxShadow_);
    box_.draw(instances.rangeOf(Batch::Box));
    box_.draw(instances.rangeOf(Batch::BoxShadowOnly));
    drawPoints(pointShadow_, instances, Batch::PointShadowOnly);
    models_.drawShadows();
    skins_.drawShadows();
    glEnable(GL_CULL_FACE);
    glUseProgram(roundShadow_);
    drawRounds(instances, presetOf(targets.quality).isLavish ? 0 : -1);
    coarse_.draw(instances.rangeOf(Batch::RoundShadowOnly));
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_CLAMP);
}

void Renderer::drawScene(const Targets& targets, const InstanceSet& instances) {
    drawInto(targets.scenePass, targets.size);
    glClear(GL_DEPTH_BUFFER_BIT);  // The colour needs no clearing, since the sky fills every pixel that is left.
    glBindTextureUnit(kShadowUnit, targets.shadowMaps);
    glBindTextureUnit(kShadowDepthUnit, targets.shadowMaps);
    glBindSampler(kShadowDepthUnit, targets.shadowDepths);
    glUseProgram(lit_->boxes);
    box_.draw(instances.rangeOf(Batch::Box));
    models_.drawOpaque();
    skins_.drawOpaque();
    glEnable(GL_CULL_FACE);
    glUseProgram(lit_->rounds);
    drawRounds(instances, presetOf(targets.quality).isLavish ? 1 : 0);
    models_.bindMeanColours();
    drawPoints(lit_->points, instances, Batch::PointInShade);

    drawPlanes(lit_->ground, instances.rangeOf(Batch::Plane));
    glDisable(GL_CULL_FACE);

    glDepthMask(GL_FALSE);
    fillTarget(lit_->sky);
    fluids_.draw(instances.fluid, targets, lit_->defines);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    drawOutlines(instances);
    skins_.drawSeeThrough();
    drawTranslucent(instances);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
}

void Renderer::drawRounds(const InstanceSet& instances, int finer) const {
    const std::array meshes{&coarse_, &coarse_, &medium_, &fine_, &finest_};
    meshes.at(3 + finer)->draw(instances.rangeOf(Batch::RoundFine));
    meshes.at(2 + finer)->draw(instances.rangeOf(Batch::RoundMedium));
    meshes.at(1 + finer)->draw(instances.rangeOf(Batch::RoundCoarse));
}

void Renderer::drawPlanes(GLuint program, BatchRange range) const {
    glUseProgram(program);
    glUniform1ui(kFirstBodyUniform, range.begin);
    glBindVertexArray(noVertices_);
    glDrawArraysInstanced(GL_TRIANGLE_FAN, 0, 6, static_cast<GLsizei>(range.end - range.begin));
}

void Renderer::drawOutlines(const InstanceSet& instances) {
    drawPlanes(groundOutline_, instances.rangeOf(Batch::PlaneOutline));
    glUseProgram(boxOutlines_);
    boxEdges_.draw(instances.rangeOf(Batch::BoxOutline));
    glUseProgram(roundOutlines_);
    roundEdges_.draw(instances.rangeOf(Batch::RoundOutline));
    models_.drawOutlines();
}

void Renderer::drawTranslucent(const InstanceSet& instances) {
    glUseProgram(glassEdges_);
    boxEdges_.draw(instances.rangeOf(Batch::TranslucentBox));
    glUseProgram(lit_->translucentBoxes);
    box_.draw(instances.rangeOf(Batch::TranslucentBox));
    models_.drawGlass();
    glEnable(GL_CULL_FACE);
    glUseProgram(lit_->translucentRounds);
    fine_.draw(instances.rangeOf(Batch::TranslucentRound));
    glDisable(GL_CULL_FACE);
}

void Renderer::present(const Targets& targets) const {
    const QualityPreset& preset = presetOf(targets.quality);
    if (!preset.postProcess) {
        copyImage(targets.scenePass, 0, targets.size);
        drawInto(0, targets.size);
        return;
    }
    drawInto(targets.distancePass, targets.halfSize());
    glBindTextureUnit(kSourceUnit, targets.depth);
    fillTarget(preset.isLavish ? sampledDistances_ : distances_);
    drawInto(targets.occlusionPass, targets.halfSize());
    glBindTextureUnit(kSourceUnit, targets.distances);
    fillTarget(preset.isLavish ? wideOcclusion_ : occlusion_);
    glBindTextureUnit(kOcclusionUnit, targets.occlusion);
    if (preset.isLavish) {
        drawInto(targets.blurPass, targets.halfSize());
        fillTarget(occlusionBlur_);
        copyImage(targets.scenePass, targets.resolvePass, targets.size);
        glBindTextureUnit(kOcclusionUnit, targets.blurredOcclusion);
        glBindTextureUnit(kDistanceUnit, targets.distances);
        glBindTextureUnit(kDepthUnit, targets.depth);
    }
    drawInto(0, targets.size);
    glBindTextureUnit(kSourceUnit, targets.resolved);
    fillTarget(preset.isLavish ? wideComposite_ : composite_);
}

void Renderer::drawPoints(GLuint program, const InstanceSet& instances, Batch own) const {
    glUseProgram(program);
    glBindVertexArray(noVertices_);
    for (const BatchRange range : {instances.rangeOf(Batch::Point), instances.rangeOf(own)}) {
        glDrawArrays(GL_POINTS, static_cast<GLint>(range.begin), static_cast<GLsizei>(range.end - range.begin));
    }
}

void Renderer::fillTarget(GLuint program) const {
    glUseProgram(program);
    glBindVertexArray(noVertices_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace scree
