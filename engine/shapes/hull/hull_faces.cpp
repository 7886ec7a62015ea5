#include "shapes/hull/hull_faces.h"

#include <algorithm>
#include <queue>
#include <tuple>
#include <utility>

namespace scree {
namespace {

/// A corner, and where it lies in the plane of a face.
struct FlatCorner {
    glm::dvec2 at;
    u32 index;
};

/// Twice the area of the triangle, which is positive if it runs anticlockwise.
double turnOf(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// The convex polygon around the corners, by Andrew's monotone chain.
std::vector<FlatCorner> polygonAround(const Polytope::Face& face, const Points& points) {
    const Tangents tangents = tangentsOf(face.normal);
    std::vector<FlatCorner> sorted;
    for (const u32 i : face.corners) {
        const glm::dvec3 offset = points[i] - points[face.corners[0]];
        sorted.push_back({{glm::dot(offset, glm::dvec3(tangents.u)), glm::dot(offset, glm::dvec3(tangents.v))}, i});
    }
    std::ranges::sort(sorted, {}, [](const FlatCorner& c) { return std::tuple(c.at.x, c.at.y, c.index); });
    std::vector<FlatCorner> polygon;
    for (int chain = 0; chain < 2; ++chain) {
        const std::size_t first = polygon.size();
        for (const FlatCorner& next : sorted) {
            while (polygon.size() > first + 1 && turnOf(polygon.end()[-2].at, polygon.back().at, next.at) <= 0) {
                polygon.pop_back();
            }
            polygon.push_back(next);
        }
        polygon.pop_back();
        std::ranges::reverse(sorted);
    }
    return polygon;
}

/// Places in the polygon, the most prominent first, until the rest stand out by less than `leeway` (Douglas and
/// Peucker). A polygon with any area gives at least three.
std::vector<u32> prominentCorners(const std::vector<FlatCorner>& polygon, double leeway) {
    const auto count = static_cast<u32>(polygon.size());
    const auto at = [&](u32 i) { return polygon[i % count].at; };
    const auto farthestFrom = [&](u32 from) {
        const auto distanceOf = [&](const FlatCorner& c) { return glm::distance(c.at, at(from)); };
        return static_cast<u32>(std::ranges::max_element(polygon, {}, distanceOf) - polygon.begin());
    };
    std::priority_queue<std::tuple<double, u32, u32, u32>> arcs;
    const auto addArc = [&](u32 from, u32 to) {
        std::pair<double, u32> best{0, kNone};
        for (u32 i = from + 1; i < to; ++i) {
            best = std::max(best, {turnOf(at(from), at(i), at(to)), i});
        }
        if (best.second != kNone) {
            arcs.emplace(best.first / glm::distance(at(from), at(to)), from, best.second, to);
        }
    };
    const u32 end = farthestFrom(0);
    std::vector<u32> kept{end, farthestFrom(end)};
    std::ranges::sort(kept);
    addArc(kept[0], kept[1]);
    addArc(kept[1], kept[0] + count);
    while (!arcs.empty() && (kept.size() < 3 || std::get<0>(arcs.top()) > leeway)) {
        const auto [height, from, corner, to] = arcs.top();
        arcs.pop();
        kept.push_back(corner % count);
        addArc(from, corner);
        addArc(corner, to);
    }
    return kept;
}

/// Where an edge is parallel to a chord, the search above may have taken a point in the middle of that edge.
void dropStraightCorners(const std::vector<FlatCorner>& polygon, double leeway, std::vector<u32>& kept) {
    std::vector<u32> around = kept;
    std::ranges::sort(around);
    for (std::size_t i = around.size(); i-- > 0 && around.size() > 3;) {
        const glm::dvec2 before = polygon[around[(i + around.size() - 1) % around.size()]].at;
        const glm::dvec2 after = polygon[around[(i + 1) % around.size()]].at;
        if (turnOf(before, polygon[around[i]].at, after) < 0.01 * leeway * glm::distance(before, after)) {
            std::erase(kept, around[i]);
            around.erase(around.begin() + static_cast<std::ptrdiff_t>(i));
        }
    }
}

class FaceFinder {
public:
    FaceFinder(const Hull& hull, double leeway)
        : hull_(hull),
          leeway_(leeway),
          seedOfFacet_(hull.facets.size(), kNone),
          seedOfPoint_(hull.points.size(), kNone) {}

    /// The largest triangles come first, since their normals are the most exact.
    std::vector<Polytope::Face> findAll() {
        std::vector<std::pair<float, u32>> order;
        for (const Hull::Facet& facet : hull_.facets) {
            const auto at = [&](u32 i) { return hull_.points[facet.corners.at(i)]; };
            order.emplace_back(-glm::length(glm::cross(at(1) - at(0), at(2) - at(0))), order.size());
        }
        std::ranges::sort(order);
        std::vector<Polytope::Face> faces;
        for (const auto& [area, seed] : order) {
            if (seedOfFacet_[seed] == kNone) {
                faces.push_back(spreadFrom(seed));
            }
        }
        return faces;
    }

private:
    /// A triangle may belong to several faces, so that each face knows all the corners in its plane.
    Polytope::Face spreadFrom(u32 seed) {
        const glm::dvec3 normal = hull_.facets[seed].normal;
        const glm::dvec3 origin = hull_.points[hull_.facets[seed].corners[0]];
        const auto isInPlane = [&](u32 i) { return glm::dot(origin - hull_.points[i], normal) < leeway_; };
        Polytope::Face face{normal, {}, {}};
        waiting_.assign(1, seed);
        seedOfFacet_[seed] = seed;
        while (!waiting_.empty()) {
            const Hull::Facet& facet = hull_.facets[waiting_.back()];
            waiting_.pop_back();
            for (u32 i = 0; i < 3; ++i) {
                if (std::exchange(seedOfPoint_[facet.corners.at(i)], seed) != seed) {
                    face.corners.push_back(facet.corners.at(i));
                }
                const u32 next = facet.neighbours.at(i);
                if (seedOfFacet_[next] != seed && std::ranges::all_of(hull_.facets[next].corners, isInPlane)) {
                    seedOfFacet_[next] = seed;
                    waiting_.push_back(next);
                }
            }
        }
        return face;
    }

    const Hull& hull_;
    double leeway_;
    std::vector<u32> seedOfFacet_, seedOfPoint_, waiting_;
};

/// Leaves the outline empty if the face has no area. It marks the corners that the face cannot do without.
void traceOutline(Polytope::Face& face, const Points& points, double leeway, std::vector<bool>& isNeeded) {
    std::vector<FlatCorner> polygon = polygonAround(face, points);
    std::vector<u32> kept = polygon.size() > 3 ? prominentCorners(polygon, leeway) : std::vector<u32>{0, 1, 2};
    if (polygon.size() < 3 || kept.size() < 3) {
        return;
    }
    dropStraightCorners(polygon, leeway, kept);
    // Of several points that differ only by rounding, all faces take the same one.
    std::vector<u32> taken = face.corners;
    std::erase_if(taken, [&](u32 corner) { return !isNeeded[corner]; });
    for (const u32 place : kept) {
        u32& own = polygon[place].index;
        const auto twin =
            std::ranges::find_if(taken, [&](u32 i) { return glm::distance(points[i], points[own]) < 0.02 * leeway; });
        own = twin == taken.end() ? own : *twin;
    }
    face.outline.assign(kept.begin(), kept.begin() + std::min<std::ptrdiff_t>(std::ssize(kept), kMaxFaceCorners));
    std::ranges::sort(face.outline);
    std::ranges::transform(face.outline, face.outline.begin(), [&](u32 place) { return polygon[place].index; });
    for (const u32 place : kept) {
        isNeeded[polygon[place].index] = true;
    }
}

}  // namespace

Polytope polytopeOf(const Hull& hull) {
    constexpr double kFlatShare = 2e-5;
    const double leeway = kFlatShare * diameterOf(hull.points);
    Polytope polytope{{}, FaceFinder(hull, leeway).findAll()};
    std::vector<bool> isNeeded(hull.points.size());
    for (Polytope::Face& face : polytope.faces) {
        traceOutline(face, hull.points, leeway, isNeeded);
    }
    std::erase_if(polytope.faces, [](const Polytope::Face& face) { return face.outline.empty(); });

    std::vector<u32> place(hull.points.size(), kNone);
    for (std::size_t i = 0; i < place.size(); ++i) {
        if (isNeeded[i]) {
            place[i] = static_cast<u32>(polytope.points.size());
            polytope.points.emplace_back(hull.points[i]);
        }
    }
    const auto renumber = [&](auto& indices) {
        std::ranges::transform(indices, indices.begin(), [&](u32 i) { return place[i]; });
    };
    for (Polytope::Face& face : polytope.faces) {
        renumber(face.outline);
        renumber(face.corners);
        std::erase(face.corners, kNone);
    }
    return polytope;
}

}  // namespace scree
