#include "shapes/mesh/clearance_probes.h"

#include <algorithm>
#include <unordered_set>

namespace scree {
namespace {

/// The clearance is at most these shares of the wall behind a probe and of the gap in front of it.
constexpr double kWallShare = 0.5;
constexpr double kGapShare = 0.02;
/// In mesh sizes, the least to which a wall and a gap can bring it down. These bound the number of pieces.
constexpr double kLeastOverWall = 0.003;
constexpr double kLeastInGap = 0.0005;
/// About this many squares cover the surface, and each has a probe for each way that the surface faces there.
constexpr double kProbeSquares = 8000;

class ProbePlacer {
public:
    ProbePlacer(const SolidMesh& mesh, const TriangleTree& tree) : mesh_(mesh), tree_(tree) {
        double area = 0;
        for (const TriangleIndices& t : mesh.triangles) {
            area += glm::length(mesh.areaVector(t)) / 2;
        }
        spacing_ = std::max(std::sqrt(area / kProbeSquares), kMaxClearance);
    }

    /// Goes along the longest edge, and at each station across, so that a sliver gets its share.
    void coverTriangle(u32 index) {
        TriangleIndices t = mesh_.triangles[index];
        const glm::dvec3 normal = glm::normalize(mesh_.areaVector(t));
        const auto at = [&](u32 i) { return mesh_.points[t.at(i % 3)]; };
        const auto edgeLength = [&](u32 i) { return glm::distance(at(i), at(i + 1)); };
        while (edgeLength(0) < std::max(edgeLength(1), edgeLength(2))) {
            t = {t[1], t[2], t[0]};
        }
        const glm::dvec3 base = at(1) - at(0);
        const double apex = glm::dot(at(2) - at(0), base) / glm::dot(base, base);
        const glm::dvec3 rise = at(2) - at(0) - base * apex;
        forStations(base, [&](double along) {
            const glm::dvec3 across = rise * (along < apex ? along / apex : (1 - along) / (1 - apex));
            forStations(across, [&](double up) {
                const glm::dvec3 foot = at(0) + base * along + across * up;
                place(foot, normal, index < mesh_.closed().end);
                if (index >= mesh_.closed().end) {
                    place(foot, -normal, false);
                }
            });
        });
    }

    /// No triangle faces out from the rim of a sheet or from a knife's edge, so these need probes of their own.
    void coverEdge(std::span<const TriangleEdge> uses) {
        glm::dvec3 outward(0);
        glm::dvec3 from(0);
        glm::dvec3 along(0);
        for (const TriangleEdge& use : uses) {
            const TriangleIndices& t = mesh_.triangles[use.triangle];
            from = mesh_.points[t.at(use.side)];
            along = mesh_.points[t.at((use.side + 1) % 3)] - from;
            outward += glm::normalize(glm::cross(along, mesh_.areaVector(t)));
        }
        constexpr double kSharp = 0.75;  // The cosine of half the angle between the faces.
        if (glm::length(outward) > kSharp * static_cast<double>(uses.size())) {
            forStations(along, [&](double share) { place(from + along * share, glm::normalize(outward), false); });
        }
    }

    std::vector<ClearanceProbe> probes;

private:
    template <class Visit>
    void forStations(glm::dvec3 line, const Visit& visit) const {
        const int count = static_cast<int>(glm::length(line) / spacing_) + 1;
        for (int i = 0; i < count; ++i) {
            visit((i + 0.5) / count);
        }
    }

    [[nodiscard]] double distanceAlong(glm::dvec3 from, glm::dvec3 direction, double limit) const {
        constexpr double kOwnSurface = 1e-5;
        for (const TriangleTree::Crossing& crossing : tree_.crossings(from, direction, kOwnSurface, limit)) {
            limit = std::min(limit, crossing.at);
        }
        return limit;
    }

    void place(glm::dvec3 foot, glm::dvec3 normal, bool hasWall) {
        const glm::u64vec3 square((foot + 2.0) / spacing_);
        const glm::u64vec3 facing(normal * 3.0 + 3.5);
        if (!covered_
                 .insert(square.x << 48U | square.y << 32U | square.z << 16U | facing.x << 8U | facing.y << 4U |
                         facing.z)
                 .second) {
            return;
        }
        double clearance = std::max(kGapShare * distanceAlong(foot, normal, kMaxClearance / kGapShare), kLeastInGap);
        if (hasWall) {
            const double wall = distanceAlong(foot, -normal, kMaxClearance / kWallShare);
            clearance = std::min(clearance, std::max(kWallShare * wall, kLeastOverWall));
        }
        // A probe in a corner or a scratch is nearer to some other surface, which a piece may then rightly cover.
        constexpr double kClearShare = 0.7;
        const double skin = mesh_.skin();
        const glm::dvec3 position = foot + normal * (skin + clearance);
        if (!tree_.comesWithin(skin + kClearShare * clearance, position) && !tree_.encloses(position, mesh_.closed())) {
            probes.push_back({position, normal, skin + clearance});
        }
    }

    const SolidMesh& mesh_;
    const TriangleTree& tree_;
    double spacing_;
    std::unordered_set<u64> covered_;
};

}  // namespace

std::vector<ClearanceProbe> clearanceProbesOf(const SolidMesh& mesh, const TriangleTree& tree) {
    ProbePlacer placer(mesh, tree);
    for (u32 t = 0; t < mesh.triangles.size(); ++t) {
        placer.coverTriangle(t);
    }
    forEachEdge(mesh.triangles, [&](std::span<const TriangleEdge> uses) { placer.coverEdge(uses); });
    // std::shuffle differs between standard libraries.
    for (u32 i = 1; i < placer.probes.size(); ++i) {
        std::swap(placer.probes[i], placer.probes[scramble(i) % (i + 1)]);
    }
    return std::move(placer.probes);
}

Points pointsStandingOut(const Hull& hull, const SolidMesh& mesh, const TriangleTree& tree) {
    constexpr std::size_t kEnough = 4;
    constexpr double kSmallFacet = 4 * kMaxClearance;
    const double clearance = kMaxClearance + mesh.skin();
    Points found;
    for (std::size_t i = 0; i < hull.facets.size() && found.size() < kEnough; ++i) {
        const glm::dvec3 a = hull.points[hull.facets[i].corners[0]];
        const glm::dvec3 b = hull.points[hull.facets[i].corners[1]];
        const glm::dvec3 c = hull.points[hull.facets[i].corners[2]];
        if (std::max(glm::distance(a, b), glm::distance(a, c)) < kSmallFacet) {
            continue;
        }
        for (const glm::dvec3 point : {(a + b + c) / 3.0, (a + b) / 2.0, (b + c) / 2.0, (c + a) / 2.0}) {
            if (!tree.comesWithin(clearance, point) && !tree.encloses(point, mesh.closed())) {
                found.push_back(point);
            }
        }
    }
    return found;
}

}  // namespace scree
