#pragma once

#include <glm/vec4.hpp>
#include <vector>

#include "render/gl/gl_objects.h"
#include "render/transfer/instances.h"
#include "scree/shapes.h"

namespace scree {

inline constexpr GLint kFirstBodyUniform = 0;  ///< Its location in every shader that has it.

/// A shape's triangles. The vertex shader fetches both the vertex and the instance, so one GL instance can hold many
/// bodies: a GPU fills its warps poorly with instances of a few vertices.
class Mesh {
public:
    /// The three faces at a cube's +++ corner. The shader mirrors them toward the viewer.
    static Mesh boxCorner();
    static Mesh boxEdges();
    /// A unit sphere cut at the equator; w says to which end of a capsule a vertex moves.
    static Mesh round(u32 around, u32 ringsPerHalf);
    /// For shaders/model.vert.
    static Mesh of(const Model& model);

    /// With the program that is bound.
    void draw(BatchRange range) const;

private:
    template <class Vertex = glm::vec4>
    Mesh(const std::vector<Vertex>& vertices, const std::vector<u32>& indices, GLenum primitive = GL_TRIANGLES,
         u32 verticesPerGlInstance = 8192);

    GLenum primitive_;

    u32 vertexCount_;
    u32 indexCount_;
    u32 copies_;
    GlBuffer vertices_;
    GlBuffer indices_;
    GlVertexArray array_;
};

}  // namespace scree
