#pragma once

#include <optional>
#include <span>

#include "render/gl/program.h"
#include "render/gl/targets.h"
#include "render/passes/fluid_pass.h"
#include "render/passes/model_pass.h"
#include "render/passes/skin_pass.h"
#include "render/passes/viewport.h"

namespace scree {

/// The preset that suits the current GL context.
Quality automaticQuality();
std::string glRendererName();

/// Draws into the window: shadows, bodies, deformables, ground, sky, fluids, outlines, glass, and then ambient
/// occlusion.
class Renderer {
public:
    /// Allocates the images for the viewport's size and quality, if they have changed. Throws OutOfMemory.
    const Targets& fitTargets(const Viewport& viewport);
    /// Throws what `fitTargets` does. It also throws OutOfMemory, once and after drawing all else, for a model, a
    /// texture or a fluid that it has had to leave out.
    void draw(const Viewport& viewport, const InstanceSet& instances);
    /// Blanks the window, for a frame that cannot be drawn.
    static void clear(glm::ivec2 size);
    /// Draws on top of what `draw` left, with no depth test.
    void drawLines(std::span<const Line> lines);

private:
    /// These are compiled for the look and the quality.
    struct LitPrograms {
        std::string defines;
        GlProgram boxes = makeProgram("body.vert", "box.frag", defines + "#define BOX");
        GlProgram rounds = makeProgram("body.vert", "round.frag", defines);
        GlProgram points = makeVertexLitProgram("point.vert", "point.frag", defines);
        GlProgram ground = makeProgram("ground.vert", "ground.frag", defines + "#define GROUND");
        GlProgram sky = makeProgram("screen.vert", "sky.frag", defines);
        GlProgram translucentBoxes = makeProgram("body.vert", "box.frag", defines + "#define BOX\n#define TRANSLUCENT");
        GlProgram translucentRounds = makeProgram("body.vert", "round.frag", defines + "#define TRANSLUCENT");
    };

    void setLights(const Viewport& viewport);
    /// `casting` is the cascade that the shadow programs draw into.
    void setUniforms(const Viewport& viewport, std::span<const Cascade> cascades, std::size_t casting);
    void drawShadows(const Targets& targets, const InstanceSet& instances);
    void drawScene(const Targets& targets, const InstanceSet& instances);
    /// Those in view, with meshes that are this many levels finer than usual, from -1 to 1.
    void drawRounds(const InstanceSet& instances, int finer) const;
    void drawPlanes(GLuint program, BatchRange range) const;
    void drawOutlines(const InstanceSet& instances);
    void drawTranslucent(const InstanceSet& instances);
    void present(const Targets& targets) const;
    /// Those that both the eye and the sun may see, and those of the batch for only one.
    void drawPoints(GLuint program, const InstanceSet& instances, Batch own) const;
    void fillTarget(GLuint program) const;

    Mesh box_ = Mesh::boxCorner();
    Mesh boxEdges_ = Mesh::boxEdges();
    Mesh roundEdges_ = Mesh::roundEdges();
    Mesh finest_ = Mesh::round(56, 14);
    Mesh fine_ = Mesh::round(28, 7);
    Mesh medium_ = Mesh::round(10, 3);
    Mesh coarse_ = Mesh::round(6, 2);
    GlProgram boxShadow_ = makeProgram("body.vert", "", "#define BOX\n#define SHADOW");
    GlProgram roundShadow_ = makeProgram("body.vert", "", "#define SHADOW");
    GlProgram pointShadow_ = makeProgram("point.vert", "", "#define SHADOW");
    GlProgram boxOutlines_ = makeProgram("body.vert", "outline.frag", "#define BOX");
    GlProgram roundOutlines_ = makeProgram("body.vert", "outline.frag");
    GlProgram groundOutline_ = makeProgram("ground.vert", "ground.frag", "#define OUTLINE\n#define FLOOR 0");
    GlProgram glassEdges_ = makeProgram("body.vert", "outline.frag", "#define BOX\n#define TRANSLUCENT");
    GlProgram distances_ = makeProgram("screen.vert", "distances.frag");
    GlProgram sampledDistances_ = makeProgram("screen.vert", "distances.frag", "#define MULTISAMPLED");
    GlProgram occlusion_ = makeProgram("screen.vert", "occlusion.frag");
    GlProgram wideOcclusion_ = makeProgram("screen.vert", "wide_occlusion.frag");
    GlProgram occlusionBlur_ = makeProgram("screen.vert", "occlusion_blur.frag");
    GlProgram composite_ = makeProgram("screen.vert", "composite.frag");
    GlProgram wideComposite_ = makeProgram("screen.vert", "wide_composite.frag");
    GlProgram lines_ = makeProgram("line.vert", "line.frag");
    std::optional<LitPrograms> lit_;
    ModelPass models_;
    SkinPass skins_;
    FluidPass fluids_;
    GlBuffer uniforms_, lights_, lineBuffer_;
    GlVertexArray noVertices_;
    std::optional<Targets> targets_;
};

}  // namespace scree
