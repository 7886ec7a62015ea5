#pragma once

#include <optional>

#include "render/camera.h"
#include "render/mesh.h"
#include "render/program.h"
#include "render/targets.h"
#include "render/transfer.h"

namespace scree {

struct Shot {
    Camera camera;
    glm::ivec2 size{1, 1};
    Quality quality = Quality::Medium;
    float sceneRadius = 10;  ///< Keeps the shadow map from covering more than there is.
};

/// What the instances for a shot must be culled against. Its blend is left at 1.
InstanceView viewOf(const Shot& shot);

/// The preset that suits the current GL context.
Quality automaticQuality();
std::string glRendererName();

/// Draws instances into the window: shadows, bodies, ground, sky, glass, and then ambient occlusion.
class Renderer {
public:
    void draw(const Shot& shot, const InstanceSet& instances);

private:
    void setUniforms(const Shot& shot);
    void drawShadows(const Targets& targets, const BatchRanges& ranges) const;
    void drawScene(const Targets& targets, const BatchRanges& ranges) const;
    void present(const Targets& targets) const;
    void drawSpecks(GLuint program, const BatchRanges& ranges) const;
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
    GlBuffer uniforms_;
    GlVertexArray noVertices_;
    std::optional<Targets> targets_;
};

}  // namespace scree
