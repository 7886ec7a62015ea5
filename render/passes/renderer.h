#pragma once

#include <optional>
#include <span>

#include "render/gl/program.h"
#include "render/gl/targets.h"
#include "render/passes/model_meshes.h"
#include "render/passes/viewport.h"

namespace scree {

/// The preset that suits the current GL context.
Quality automaticQuality();
std::string glRendererName();

/// Draws instances into the window: shadows, bodies, ground, sky, glass, and then ambient occlusion.
class Renderer {
public:
    void draw(const Viewport& viewport, const InstanceSet& instances);
    /// Over what `draw` left, with nothing hiding them.
    void drawLines(std::span<const Line> lines);

private:
    /// `casting` is the cascade that the shadow programs draw into.
    void setUniforms(const Viewport& viewport, std::span<const Cascade> cascades, std::size_t casting);
    void drawShadows(const InstanceSet& instances);
    void drawScene(const Targets& targets, const InstanceSet& instances);
    void drawTranslucent(const InstanceSet& instances);
    void present(const Targets& targets) const;
    void drawPoints(GLuint program, const InstanceSet& instances) const;
    void fillTarget(GLuint program) const;

    Mesh box_ = Mesh::boxCorner();
    Mesh edges_ = Mesh::boxEdges();
    Mesh fine_ = Mesh::round(28, 7);
    Mesh medium_ = Mesh::round(10, 3);
    Mesh coarse_ = Mesh::round(6, 2);
    GlProgram boxShadow_ = makeProgram("body.vert", "", "#define BOX\n#define SHADOW");
    GlProgram roundShadow_ = makeProgram("body.vert", "", "#define SHADOW");
    GlProgram boxes_ = makeProgram("body.vert", "box.frag", "#define BOX");
    GlProgram rounds_ = makeProgram("body.vert", "round.frag");
    GlProgram pointShadow_ = makeProgram("point.vert", "", "#define SHADOW");
    GlProgram points_ = makeProgram("point.vert", "point.frag");
    GlProgram outlines_ = makeProgram("body.vert", "outline.frag", "#define BOX");
    GlProgram ground_ = makeProgram("ground.vert", "ground.frag");
    GlProgram sky_ = makeProgram("screen.vert", "sky.frag");
    GlProgram distances_ = makeProgram("screen.vert", "distances.frag");
    GlProgram sampledDistances_ = makeProgram("screen.vert", "distances.frag", "#define MULTISAMPLED");
    GlProgram occlusion_ = makeProgram("screen.vert", "occlusion.frag");
    GlProgram composite_ = makeProgram("screen.vert", "composite.frag");
    GlProgram smoothingComposite_ = makeProgram("screen.vert", "composite.frag", "#define SMOOTH_EDGES");
    GlProgram modelShadow_ = makeProgram("model.vert", "", "#define SHADOW");
    GlProgram models_ = makeProgram("model.vert", "model.frag");
    GlProgram translucentModels_ = makeProgram("model.vert", "model.frag", "#define TRANSLUCENT");
    GlProgram translucentBoxes_ = makeProgram("body.vert", "box.frag", "#define BOX\n#define TRANSLUCENT");
    GlProgram translucentRounds_ = makeProgram("body.vert", "round.frag", "#define TRANSLUCENT");
    GlProgram lines_ = makeProgram("line.vert", "line.frag");
    ModelMeshes modelMeshes_;
    GlBuffer uniforms_, lineBuffer_;
    GlVertexArray noVertices_;
    std::optional<Targets> targets_;
};

}  // namespace scree
