#include "shapes/hull.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>

#include "scree/error.h"
#include "scree/shapes.h"

extern "C" {
#include <libqhull_r/qhull_ra.h>
}

#include "platform/system.h"

namespace scree {
namespace {

using Points = std::vector<glm::dvec3>;

/// Gives flat or collinear points a small thickness, since qhull needs a volume. Returns their size.
double thicken(Points& points) {
    constexpr double kThinnestShare = 2e-3;
    constexpr double kThinnest = 2e-4;
    const glm::dvec3 origin = points.front();
    std::vector<glm::dvec3> axes;
    const auto across = [&](glm::dvec3 v) {
        for (const glm::dvec3 axis : axes) {
            v -= axis * glm::dot(v, axis);
        }
        return v;
    };
    const auto longest = [&](const auto& vectors, glm::dvec3 from) {
        glm::dvec3 best(0);
        for (const glm::dvec3 v : vectors) {
            const glm::dvec3 rest = across(v - from);
            best = glm::dot(rest, rest) > glm::dot(best, best) ? rest : best;
        }
        return best;
    };
    const double size = glm::length(longest(points, origin));
    const double thickness = std::max(kThinnestShare * size, kThinnest);
    while (axes.size() < 3) {
        glm::dvec3 axis = longest(points, origin);
        if (glm::length(axis) < thickness / 2) {
            axis = glm::normalize(longest(Points{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, glm::dvec3(0))) * (thickness / 2);
            for (std::size_t i = 0, count = points.size(); i < count; ++i) {
                points.push_back(points[i] + axis);
                points[i] -= axis;
            }
        }
        axes.push_back(glm::normalize(axis));
    }
    return std::max(size, thickness);
}

struct Facet {
    glm::dvec3 normal;
    std::vector<u32> corners;
};

/// Runs qhull, and leaves in `points` only the hull's corners, in their old order. Empty if it fails.
std::vector<Facet> runQhull(Points& points, std::string options) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> silence(openNullFile(), std::fclose);
    const auto state = std::make_unique<qhT>();
    qhT* qh = state.get();
    qh_zero(qh, silence.get());
    Points input = points;
    std::vector<Facet> facets;
    if (qh_new_qhull(qh, 3, static_cast<int>(input.size()), &input[0].x, False, options.data(), nullptr,
                     silence.get()) == 0) {
        for (facetT* facet = qh->facet_list; facet != nullptr && facet->next != nullptr; facet = facet->next) {
            facets.push_back({{facet->normal[0], facet->normal[1], facet->normal[2]}, {}});
            for (int i = 0; i < qh_setsize(qh, facet->vertices); ++i) {
                const int id = qh_pointid(qh, SETelemt_(facet->vertices, i, vertexT)->point);
                facets.back().corners.push_back(static_cast<u32>(id));
            }
        }
    }
    int blocks = 0;
    int bytes = 0;
    qh_freeqhull(qh, False);
    qh_memfreeshort(qh, &blocks, &bytes);

    std::vector<u32> used;
    for (const Facet& facet : facets) {
        used.insert(used.end(), facet.corners.begin(), facet.corners.end());
    }
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());
    for (Facet& facet : facets) {
        for (u32& corner : facet.corners) {
            corner = static_cast<u32>(std::ranges::lower_bound(used, corner) - used.begin());
        }
    }
    if (!used.empty()) {
        std::ranges::transform(used, points.begin(), [&](u32 i) { return points[i]; });
        points.resize(used.size());
    }
    return facets;
}

/// Falls back on qhull's joggled input (QJ), which always gives an answer, at the price of slightly crooked faces.
std::vector<Facet> facetsOf(Points& points, const std::string& options) {
    std::vector<Facet> facets = runQhull(points, "qhull Qt " + options);
    if (facets.empty()) {
        facets = runQhull(points, "qhull QJ " + options);
    }
    if (facets.empty()) {
        throw InputError("no convex hull can be made of its \"points\"");
    }
    return facets;
}

/// All the points in the facet's plane, in order around it.
Hull::Face faceOf(const Facet& facet, const Points& points, double leeway) {
    Hull::Face face{facet.normal, {}};
    glm::dvec3 middle(0);
    for (u32 i = 0; i < points.size(); ++i) {
        if (glm::dot(points[facet.corners[0]] - points[i], facet.normal) < leeway ||
            std::ranges::count(facet.corners, i) > 0) {
            face.corners.push_back(i);
            middle += points[i];
        }
    }
    middle /= static_cast<double>(face.corners.size());
    const Tangents tangents = tangentsOf(face.normal);
    std::ranges::stable_sort(face.corners, {}, [&](u32 i) {
        const Vec3 offset(points[i] - middle);
        return angleOf(dot(offset, tangents.v), dot(offset, tangents.u));
    });
    return face;
}

}  // namespace

Hull hullOf(std::span<const Float3> given) {
    Points points;
    for (const Float3 point : given) {
        points.emplace_back(toVec3(point));
    }
    const double size = thicken(points);
    std::vector<Facet> facets = facetsOf(points, "");
    if (points.size() > kMaxHullVertices) {
        // Adds the farthest point first, and stops at the limit.
        facetsOf(points, fmt::format("Q9 TA{}", kMaxHullVertices - 4));
        points.resize(std::min<std::size_t>(points.size(), kMaxHullVertices));
        facets = facetsOf(points, "");
    }

    Hull hull{{points.begin(), points.end()}, {}, {}};
    std::vector<u64> masks;
    for (Facet& facet : facets) {
        const auto at = [&](u32 i) { return points[facet.corners[i]]; };
        if (glm::dot(glm::cross(at(1) - at(0), at(2) - at(0)), facet.normal) < 0) {
            std::swap(facet.corners[1], facet.corners[2]);
        }
        hull.triangles.insert(hull.triangles.end(), facet.corners.begin(), facet.corners.begin() + 3);

        constexpr double kFlatShare = 2e-5;
        Hull::Face face = faceOf(facet, points, kFlatShare * size);
        u64 mask = 0;
        for (const u32 corner : face.corners) {
            mask |= u64{1} << corner;
        }
        if (std::ranges::none_of(masks, [&](u64 known) { return (mask & ~known) == 0; })) {
            masks.push_back(mask);
            hull.faces.push_back(std::move(face));
        }
    }
    return hull;
}

}  // namespace scree
