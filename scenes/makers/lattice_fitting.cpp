#include "scenes/makers/lattice_fitting.h"

#include <algorithm>

namespace scree {
namespace {

/// The share of its least height that a tetrahedron keeps.
constexpr float kLeastHeight = 0.45F;
constexpr float kRoomyHeight = 0.62F;

class LatticeFitter {
public:
    LatticeFitter(TetLattice& lattice, const FacetTree& surface)
        : lattice_(lattice),
          surface_(surface),
          home_(lattice.points),
          reach_(2 * largest(lattice.cellSize)),
          tetrahedraAt_(home_.size()),
          facesAt_(home_.size()) {
        for (u32 i = 0; i < 3 * lattice.boundary.size(); ++i) {
            facesAt_[lattice.boundary[i / 3][i % 3]].push_back(i / 3);
        }
        // Only the boundary and the layer under it move.
        std::vector<bool> moves(home_.size());
        for (const TetCorners& corners : lattice.tetrahedra) {
            const bool isOuter = std::ranges::any_of(corners, [&](u32 point) { return !facesAt_[point].empty(); });
            for (const u32 point : corners) {
                moves[point] = moves[point] || isOuter;
            }
        }
        for (u32 i = 0; i < 4 * lattice.tetrahedra.size(); ++i) {
            if (const u32 point = lattice.tetrahedra[i / 4][i % 4]; moves[point]) {
                tetrahedraAt_[point].push_back(i / 4);
            }
        }
    }

    /// One pass, in which boundary points go `share` of their way. Until that is all of it, the lattice is smoothed
    /// too.
    void approach(float share) {
        std::vector<std::optional<FacetTree::Nearest>> planes;
        planes.reserve(lattice_.boundary.size());
        for (const Face& face : lattice_.boundary) {
            planes.push_back(surface_.nearest(middleOf(facetOf(face)), reach_, unitNormal(facetOf(face))));
        }
        for (u32 point = 0; point < home_.size(); ++point) {
            if (!facesAt_[point].empty()) {
                const Vec3 start = share < 1 ? smoothed(point) : lattice_.points[point];
                move(point, share * (targetOf(point, start, planes) - lattice_.points[point]));
            } else if (!tetrahedraAt_[point].empty() && share < 1) {
                move(point, smoothed(point) - lattice_.points[point]);
            }
        }
    }

    /// Moves the points of thin tetrahedra a little, where that thickens them. Boundary points keep to their plane.
    void loosen() {
        constexpr float kStep = 0.12F;
        for (u32 point = 0; point < home_.size(); ++point) {
            float best = heightAt(point);
            const Vec3 normal = normalAt(point);
            for (u32 way = 0; way < 6 && best < kRoomyHeight; ++way) {
                const Vec3 from = lattice_.points[point];
                const Vec3 along = bitsOf(1U << way / 2) * (way % 2 == 0 ? kStep : -kStep);
                lattice_.points[point] += perpendicular(along * lattice_.cellSize, normal);
                const float height = heightAt(point);
                lattice_.points[point] = height > best ? lattice_.points[point] : from;
                best = max(height, best);
            }
        }
    }

    /// Moves the boundary along its normals by no more than `limit`.
    void swellTo(double volume, float limit) {
        const WeldedMesh boundary{lattice_.points, lattice_.boundary};
        const float offset = clamp(static_cast<float>((volume - boundary.volume()) / boundary.area()), -limit, limit);
        for (u32 point = 0; point < home_.size(); ++point) {
            move(point, normalAt(point) * offset);
        }
    }

private:
    [[nodiscard]] Facet facetOf(const Face& face) const {
        return {lattice_.points[face[0]], lattice_.points[face[1]], lattice_.points[face[2]]};
    }

    /// Zero inside.
    [[nodiscard]] Vec3 normalAt(u32 point) const {
        Vec3 sum(0);
        for (const u32 face : facesAt_[point]) {
            sum += areaNormal(facetOf(lattice_.boundary[face]));
        }
        return directionOr(sum, Vec3(0));
    }

    /// Where it would be if it had moved as its neighbours have.
    [[nodiscard]] Vec3 smoothed(u32 point) const {
        Vec3 sum(0);
        for (const u32 tetrahedron : tetrahedraAt_[point]) {
            for (const u32 other : lattice_.tetrahedra[tetrahedron]) {
                sum += lattice_.points[other] - home_[other];
            }
        }
        return home_[point] + sum / static_cast<float>(4 * tetrahedraAt_[point].size());
    }

    /// The point that best fits the surface's planes under its faces, which puts it on an edge or a corner if they meet
    /// in one. The nearest point alone would cut those off.
    [[nodiscard]] Vec3 targetOf(u32 point, Vec3 start,
                                const std::vector<std::optional<FacetTree::Nearest>>& planes) const {
        constexpr float kStay = 0.3F;
        Symmetric normals{kStay, kStay, kStay, 0, 0, 0};
        Vec3 pull(0);
        for (const u32 face : facesAt_[point]) {
            if (const std::optional<FacetTree::Nearest>& plane = planes[face]) {
                const Vec3 n = plane->normal;
                normals = normals + Symmetric{n.x * n.x, n.y * n.y, n.z * n.z, n.x * n.y, n.x * n.z, n.y * n.z};
                pull += n * dot(plane->point - start, n);
            }
        }
        Vec3 shift = solve(normals, pull);
        shift = solve(normals, pull + kStay * shift);  // The second solve removes most of the pull back to the start.
        const std::optional<FacetTree::Nearest> nearest = surface_.nearest(start + shift, reach_);
        return nearest ? nearest->point : lattice_.points[point];
    }

    /// The least height of the tetrahedra at a point, as a share of what it was. It is negative if one is inside out.
    [[nodiscard]] float heightAt(u32 point) const {
        float least = kFar;
        for (const u32 tetrahedron : tetrahedraAt_[point]) {
            const TetCorners& corners = lattice_.tetrahedra[tetrahedron];
            const auto side = [&](u32 i) {
                return (lattice_.points[corners[i]] - lattice_.points[corners[0]]) / lattice_.cellSize;
            };
            const Vec3 a = glm::cross(side(2), side(3));
            const Vec3 b = glm::cross(side(3), side(1));
            const Vec3 c = glm::cross(side(1), side(2));
            const float widest =
                max(max(glm::dot(a, a), glm::dot(b, b)), max(glm::dot(c, c), glm::dot(a + b + c, a + b + c)));
            least = min(glm::dot(side(1), a) / sqrt(widest / 2), least);
        }
        return least;
    }

    void move(u32 point, Vec3 step) {
        const Vec3 from = lattice_.points[point];
        for (int tries = 0; tries < 4 && step != Vec3(0); ++tries, step *= 0.5F) {
            lattice_.points[point] = from + step;
            if (heightAt(point) >= kLeastHeight) {
                return;
            }
        }
        lattice_.points[point] = from;
    }

    TetLattice& lattice_;
    const FacetTree& surface_;
    std::vector<Vec3> home_;
    float reach_;
    std::vector<std::vector<u32>> tetrahedraAt_, facesAt_;
};

}  // namespace

void fitLattice(TetLattice& lattice, const FacetTree& surface, double volume) {
    LatticeFitter fitter(lattice, surface);
    // Short moves come first, or the points that move first would use up the room of their neighbours.
    for (const float share : {0.3F, 0.4F, 0.5F, 0.7F, 1.0F, 1.0F, 1.0F, 1.0F}) {
        fitter.loosen();
        fitter.approach(share);
    }
    for (int pass = 0; pass < 3; ++pass) {
        fitter.swellTo(volume, 0.05F * smallest(lattice.cellSize));
    }
}

}  // namespace scree
