#pragma once

#include "scenes/makers/surface.h"

namespace scree {

/// A tree of boxes over triangles, which may have no area.
class FacetTree {
public:
    struct Nearest {
        Vec3 point, normal;
    };
    /// Where a line along X is inside.
    struct Stretch {
        float from, to;
    };

    explicit FacetTree(std::vector<Facet> facets);

    /// The nearest point within `reach`, of the triangles whose normals have a part along `facing` unless that is zero.
    [[nodiscard]] std::optional<Nearest> nearest(Vec3 point, float reach, Vec3 facing = Vec3(0)) const;

    /// These two are for closed surfaces that are wound outward. Inside is where they wind round a point at all.
    [[nodiscard]] std::vector<Stretch> stretchesAt(float y, float z) const;
    [[nodiscard]] bool holds(Vec3 point) const;

    [[nodiscard]] const std::vector<Facet>& facets() const { return facets_; }

private:
    /// The node of `count` facets is followed by the subtree of their first half, and then by that of the rest.
    struct Subtree {
        u32 node, first, count;

        [[nodiscard]] Subtree lower() const { return {node + 1, first, count / 2}; }
        [[nodiscard]] Subtree upper() const { return {node + count / 2 * 2, first + count / 2, count - count / 2}; }
    };

    void build(Subtree tree, std::span<u32> order, std::span<const Facet> facets);
    /// Visits the facets whose boxes have a `gap` of at most `limit`, which `visit` may lower, the smaller gaps first.
    template <class Gap, class Visit>
    void walk(Subtree tree, const Gap& gap, const float& limit, const Visit& visit) const;

    std::vector<Facet> facets_;
    std::vector<AxisBox> boxes_;
};

/// What is left of closed parts without the pieces that are inside other parts, to within about `detail`.
std::vector<Facet> exposedFacets(const FacetTree& parts, float detail);

}  // namespace scree
