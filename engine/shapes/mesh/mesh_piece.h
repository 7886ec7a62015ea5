#pragma once

#include "shapes/mesh/cutting_plane.h"

namespace scree {

/// The matter of one solid of a mesh, or of its shell, within some cutting planes.
struct MeshPiece {
    /// A triangle of the mesh, or a part of one.
    struct Fragment {
        TriangleIndices corners;
        u32 source;
    };

    std::vector<Fragment> surface;
    Points inner;  ///< Corners that cuts have made within the solid.
    Hull hull;
    bool isShell = false;
};

/// Cuts pieces exactly. A cut face needs no triangles, since only the hull of a piece is wanted: its corners lie on the
/// mesh's surface, or are corners of the cut hull that lie within the solid.
class PieceCutter {
public:
    PieceCutter(const SolidMesh& mesh, const TriangleTree& tree) : mesh_(mesh), tree_(tree), points_(mesh.points) {}

    MeshPiece whole(TriangleRange triangles);
    /// The part on one side, which is 1 or -1. It is nothing if no matter lies there.
    std::optional<MeshPiece> cut(const MeshPiece& piece, const CuttingPlane& plane, int side);
    /// A probe over the nearest point of the piece's surface, which faces a point in free space.
    [[nodiscard]] ClearanceProbe probeToward(const MeshPiece& piece, glm::dvec3 point) const;
    [[nodiscard]] PieceSample sample(const MeshPiece& piece) const;

private:
    void clip(const MeshPiece::Fragment& fragment, const CuttingPlane& kept, std::vector<MeshPiece::Fragment>& into);
    [[nodiscard]] Points innerCorners(const MeshPiece& piece, const CuttingPlane& kept) const;
    void addSurfaceCorners(const MeshPiece& piece, Points& corners) const;

    const SolidMesh& mesh_;
    const TriangleTree& tree_;
    Points points_;  ///< The mesh's, and then those that cuts have made.
};

/// The hull of points in a mesh of size one, exact if they are few, and else well within the least clearance.
Hull pieceHullOf(Points corners);

}  // namespace scree
