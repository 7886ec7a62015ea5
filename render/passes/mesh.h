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
    /// A sphere's three great circles, which stretch into the outline of a capsule as `round` does.
    static Mesh roundEdges();
    /// A unit sphere cut at the equator; w says to which end of a capsule a vertex moves.
    static Mesh round(u32 around, u32 ringsPerHalf);
    /// These two are for shaders/model.vert, and throw OutOfMemory if GL has no room for the model.
    static Mesh of(const Model& model);
    /// The borders and creases, without the edges that only divide a flat face into triangles.
    static Mesh edgesOf(const Model& model);

    /// Draws those instances with the program that is bound.
    void draw(BatchRange range) const;

private:
    static Mesh ofVertices(const Model& model, const std::vector<u32>& indices, GLenum primitive);

    template <class Vertex = glm::vec4>
    Mesh(const std::vector<Vertex>& vertices, const std::vector<u32>& indices, GLenum primitive = GL_TRIANGLES,
         u32 verticesPerGlInstance = 8192);

    GLenum primitive_;
    u32 vertexCount_;  ///< Rounded up to a power of two, so that the shader splits an index with a shift.
    u32 indexCount_;
    u32 copies_;  ///< The bodies in one GL instance.
    GlBuffer vertices_;
    GlBuffer indices_;
    GlVertexArray array_;
};

}  // namespace scree
