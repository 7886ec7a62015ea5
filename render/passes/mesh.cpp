#include "render/passes/mesh.h"

#include <numbers>

namespace scree {
namespace {

// As in shaders/body.vert.

constexpr GLint kCopiesUniform = 1;
constexpr GLuint kVertexBinding = 1;

}  // namespace

template <class Vertex>
Mesh::Mesh(const std::vector<Vertex>& vertices, const std::vector<u32>& indices, GLenum primitive,
           u32 verticesPerGlInstance)
    : primitive_(primitive),
      vertexCount_(1U << bitWidth(static_cast<u32>(vertices.size()) - 1)),
      indexCount_(static_cast<u32>(indices.size())),
      copies_(std::max(verticesPerGlInstance / vertexCount_, 1U)) {
    std::vector<GLuint> repeated;
    for (u32 copy = 0; copy < copies_; ++copy) {
        for (const u32 index : indices) {
            repeated.push_back(copy * vertexCount_ + index);
        }
    }
    glNamedBufferStorage(vertices_, static_cast<GLsizeiptr>(vertices.size() * sizeof(Vertex)), vertices.data(), 0);
    glNamedBufferStorage(indices_, static_cast<GLsizeiptr>(repeated.size() * sizeof(GLuint)), repeated.data(), 0);
    glVertexArrayElementBuffer(array_, indices_);
}

Mesh Mesh::boxCorner() {
    return {{{1, 1, 1, 0}, {1, -1, 1, 0}, {1, -1, -1, 0}, {1, 1, -1, 0}, {-1, 1, -1, 0}, {-1, 1, 1, 0}, {-1, -1, 1, 0}},
            {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 6, 0, 6, 1}};
}

Mesh Mesh::boxEdges() {
    return {{{-1, -1, -1, 0},
             {1, -1, -1, 0},
             {-1, 1, -1, 0},
             {1, 1, -1, 0},
             {-1, -1, 1, 0},
             {1, -1, 1, 0},
             {-1, 1, 1, 0},
             {1, 1, 1, 0}},
            {0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7},
            GL_LINES};
}

Mesh Mesh::round(u32 around, u32 ringsPerHalf) {
    constexpr float kPi = std::numbers::pi_v<float>;
    std::vector<glm::vec4> vertices{{0, 1, 0, 1}, {0, -1, 0, -1}};
    std::vector<u32> indices;
    const u32 rings = 2 * ringsPerHalf;
    const auto at = [&](u32 ring, u32 i) { return 2 + ring * around + i % around; };
    for (u32 ring = 0; ring < rings; ++ring) {
        const bool upper = ring < ringsPerHalf;
        const float polar = kPi * static_cast<float>(upper ? ring + 1 : ring) / static_cast<float>(rings);
        for (u32 i = 0; i < around; ++i) {
            const float turn = 2 * kPi * static_cast<float>(i) / static_cast<float>(around);
            vertices.emplace_back(std::sin(polar) * std::sin(turn), std::cos(polar), std::sin(polar) * std::cos(turn),
                                  upper ? 1 : -1);
            if (ring == 0) {
                indices.insert(indices.end(), {0, at(0, i), at(0, i + 1), 1, at(rings - 1, i + 1), at(rings - 1, i)});
            } else {
                indices.insert(indices.end(), {at(ring - 1, i), at(ring, i), at(ring, i + 1), at(ring - 1, i),
                                               at(ring, i + 1), at(ring - 1, i + 1)});
            }
        }
    }
    return {vertices, indices};
}

Mesh Mesh::of(const Model& model) {
    struct alignas(16) Vertex {
        Float3 position;
        u32 colour;
        Float3 normal;
    };
    std::vector<Vertex> vertices;
    vertices.reserve(model.vertices.size());
    for (const Model::Vertex& vertex : model.vertices) {
        vertices.push_back({vertex.position, vertex.colour, vertex.normal});
    }
    // A file can have thousands of models, so their indices are repeated less.
    return {vertices, model.triangles, GL_TRIANGLES, 512};
}

void Mesh::draw(BatchRange range) const {
    if (range.begin == range.end) {
        return;
    }
    const auto drawGroups = [&](u32 first, u32 groups, u32 bodiesEach) {
        if (groups > 0 && bodiesEach > 0) {
            glUniform1ui(kFirstBodyUniform, first);
            glDrawElementsInstanced(primitive_, static_cast<GLsizei>(bodiesEach * indexCount_), GL_UNSIGNED_INT,
                                    nullptr, static_cast<GLsizei>(groups));
        }
    };
    glBindVertexArray(array_);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, kVertexBinding, vertices_);
    glUniform2ui(kCopiesUniform, copies_, lowestBit(vertexCount_));
    const u32 count = range.end - range.begin;
    drawGroups(range.begin, count / copies_, copies_);
    drawGroups(range.end - count % copies_, 1, count % copies_);
}

}  // namespace scree
