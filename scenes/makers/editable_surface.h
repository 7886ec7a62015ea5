#pragma once

#include "scenes/makers/surface.h"

namespace scree {

/// A surface whose edges can be split, collapsed and flipped. An edge may have any number of faces. Each face belongs
/// to a patch, and an edge is a crease unless it has two faces of one patch.
class EditableSurface {
public:
    EditableSurface(WeldedMesh surface, std::vector<u32> patches);

    [[nodiscard]] u32 pointCount() const { return static_cast<u32>(surface_.points.size()); }
    [[nodiscard]] Vec3 at(u32 point) const { return surface_.points[point]; }
    [[nodiscard]] const Face& face(u32 index) const { return surface_.faces[index]; }
    [[nodiscard]] Facet facet(u32 index) const { return surface_.facet(face(index)); }
    /// None for a point that has been collapsed.
    [[nodiscard]] const std::vector<u32>& facesAt(u32 point) const { return facesAt_[point]; }
    [[nodiscard]] std::vector<u32> facesOn(u32 a, u32 b) const;
    [[nodiscard]] std::vector<u32> neighboursOf(u32 point) const;
    [[nodiscard]] u32 cornerOpposite(u32 index, u32 a, u32 b) const;
    [[nodiscard]] bool isCrease(u32 a, u32 b) const;
    /// The neighbours that creases lead to.
    [[nodiscard]] std::vector<u32> creasesAt(u32 point) const;
    /// Whether the surface would keep its topology.
    [[nodiscard]] bool canCollapse(u32 a, u32 b) const;

    void move(u32 point, Vec3 to) { surface_.points[point] = to; }
    void split(u32 a, u32 b);
    void collapse(u32 from, u32 into);
    /// The edge must have two faces.
    void flip(u32 a, u32 b);

    [[nodiscard]] WeldedMesh result() const;

private:
    void replaceCorner(u32 index, u32 from, u32 to);
    [[nodiscard]] bool isOnRim(u32 point) const { return neighboursOf(point).size() != facesAt_[point].size(); }

    WeldedMesh surface_;
    std::vector<u32> patches_;
    std::vector<std::vector<u32>> facesAt_;
};

}  // namespace scree
