#pragma once

// What the readers of volume meshes have in common: from a file's cells to a deformable.

#include <array>
#include <span>

#include "scenes/io/import/volume_meshes.h"

namespace scree {

/// Corners are in the order that Gmsh and VTK share.
enum class CellShape : std::uint8_t { Vertex, Line, Polygon, Tetrahedron, Pyramid, Wedge, Hexahedron };

class CellMesh {
public:
    /// The file's own words, for messages.
    CellMesh(std::string_view pointWord, std::string_view cellWord) : pointWord_(pointWord), cellWord_(cellWord) {}

    /// A `tag` is what the file calls the point or the cell.
    void addPoint(std::int64_t tag, Float3 position);
    /// The first `cornerCount` of `nodes` are its corners, and the rest those of a higher order. They are places among
    /// the points, in the order in which those were added.
    void addCell(std::int64_t tag, CellShape shape, std::size_t cornerCount, std::span<const std::uint32_t> nodes);

    [[nodiscard]] std::size_t pointCount() const { return points_.size(); }
    [[nodiscard]] ImportedMesh finish(std::string_view source) const;

private:
    /// Segments, triangles or tetrahedra.
    struct Simplices {
        std::vector<std::uint32_t> corners;
        std::vector<std::int64_t> tags;  ///< Of the cell that each came from.
        std::vector<std::uint32_t> otherNodes;
    };

    void addSimplex(std::int64_t tag, std::initializer_list<std::uint32_t> corners);
    void addPolyhedron(std::int64_t tag, CellShape shape, std::span<const std::uint32_t> corners);

    std::string_view pointWord_, cellWord_;
    std::vector<Float3> points_;
    std::vector<std::int64_t> pointTags_;
    std::array<Simplices, 3> simplices_;  ///< By their dimension, less one.
};

}  // namespace scree
