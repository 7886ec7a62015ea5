#pragma once

#include <optional>
#include <span>

#include "render/gl/program.h"
#include "render/gl/targets.h"
#include "render/passes/model_meshes.h"
#include "render/passes/shot.h"

namespace scree {

/// The preset that suits the current GL context.
Quality automaticQuality();
std::string glRendererName();

/// Draws instances into the window: shadows, bodies, ground, sky, glass, and then ambient occlusion.
class Renderer {
public:
    void draw(const Shot& shot, const InstanceSet& instances);
    /// Over what `draw` left, with nothing hiding them.
    void drawLines(std::span<const Line> lines);

private:
    /// `casting` is the cascade that the shadow programs draw into.
    void setUniforms(const Shot& shot, std::span<const Cascade> cascades, std::size_t casting);
    void drawShadows(const InstanceSet& instances);
    void drawScene(const Targets& targets, const InstanceSet& instances);
    void drawSeeThrough(const InstanceSet& instances);
    void present(const Targets& targets) const;
    void drawSpecks(GLuint program, const InstanceSet& instances) const;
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
    GlProgram speckShadow_ = makeProgram("speck.vert", "", "#define SHADOW");
    GlProgram specks_ = makeProgram("speck.vert", "speck.frag");
    GlProgram glass_ = makeProgram("body.vert", "glass.frag", "#define BOX");
    GlProgram ground_ = makeProgram("ground.vert", "ground.frag");
    GlProgram sky_ = makeProgram("screen.vert", "sky.frag");
    GlProgram distances_ = makeProgram("screen.vert", "distances.frag");
    GlProgram sampledDistances_ = makeProgram("screen.vert", "distances.frag", "#define MULTISAMPLED");
    GlProgram occlusion_ = makeProgram("screen.vert", "occlusion.frag");
    GlProgram composite_ = makeProgram("screen.vert", "composite.frag");
    GlProgram smoothingComposite_ = makeProgram("screen.vert", "composite.frag", "#define SMOOTH_EDGES");
    GlProgram modelShadow_ = makeProgram("model.vert", "", "#define SHADOW");
    GlProgram models_ = makeProgram("model.vert", "model.frag");
    GlProgram tintedModels_ = makeProgram("model.vert", "model.frag", "#define TINTED");
    GlProgram tintedBoxes_ = makeProgram("body.vert", "box.frag", "#define BOX\n#define TINTED");
    GlProgram tintedRounds_ = makeProgram("body.vert", "round.frag", "#define TINTED");
    GlProgram lines_ = makeProgram("line.vert", "line.frag");
    ModelMeshes modelMeshes_;
    GlBuffer uniforms_, lineBuffer_;
    GlVertexArray noVertices_;
    std::optional<Targets> targets_;
};

}  // namespace scree
