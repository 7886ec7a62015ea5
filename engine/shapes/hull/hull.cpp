#include "shapes/hull/hull.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "scree/error.h"

extern "C" {
#include <libqhull_r/qhull_ra.h>
}

#include "platform/system.h"

namespace scree {
namespace {

/// Gives flat or collinear points a small thickness, since qhull needs a volume.
void thicken(Points& points, double thickness) {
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
}

std::vector<Hull::Facet> readFacets(qhT* qh) {
    std::vector<u32> placeOfId(qh->facet_id, 0);
    u32 count = 0;
    for (facetT* facet = qh->facet_list; facet != nullptr && facet->next != nullptr; facet = facet->next) {
        placeOfId[facet->id] = count++;
    }
    std::vector<Hull::Facet> facets;
    for (facetT* facet = qh->facet_list; facets.size() < count; facet = facet->next) {
        if (qh_setsize(qh, facet->vertices) != 3 || qh_setsize(qh, facet->neighbors) != 3) {
            return {};
        }
        Hull::Facet& read = facets.emplace_back();
        read.normal = {facet->normal[0], facet->normal[1], facet->normal[2]};
        for (int i = 0; i < 3; ++i) {
            read.corners.at(i) = static_cast<u32>(qh_pointid(qh, SETelemt_(facet->vertices, i, vertexT)->point));
            read.neighbours.at(i) = placeOfId[SETelemt_(facet->neighbors, i, facetT)->id];
        }
    }
    return facets;
}

/// The corners index `points`. The result is empty if qhull fails.
std::vector<Hull::Facet> runQhull(Points points, std::string options) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> silence(openNullFile(), std::fclose);
    const auto state = std::make_unique<qhT>();
    qhT* qh = state.get();
    qh_zero(qh, silence.get());
    std::vector<Hull::Facet> facets;
    if (qh_new_qhull(qh, 3, static_cast<int>(points.size()), &points[0].x, False, options.data(), nullptr,
                     silence.get()) == 0) {
        facets = readFacets(qh);
    }
    int blocks = 0;
    int bytes = 0;
    qh_freeqhull(qh, False);
    qh_memfreeshort(qh, &blocks, &bytes);
    return facets;
}

/// Keeps only the points that are corners, in their old order, and turns each triangle to face outward.
Hull hullFromFacets(const Points& points, std::vector<Hull::Facet> facets) {
    std::vector<u32> place(points.size(), kNone);
    for (Hull::Facet& facet : facets) {
        auto& [a, b, c] = facet.corners;
        if (glm::dot(glm::cross(points[b] - points[a], points[c] - points[a]), facet.normal) < 0) {
            std::swap(b, c);
        }
        place[a] = place[b] = place[c] = 0;
    }
    Hull hull{{}, std::move(facets)};
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (place[i] != kNone) {
            place[i] = static_cast<u32>(hull.points.size());
            hull.points.push_back(points[i]);
        }
    }
    for (Hull::Facet& facet : hull.facets) {
        std::ranges::transform(facet.corners, facet.corners.begin(), [&](u32 corner) { return place[corner]; });
    }
    return hull;
}

}  // namespace

bool Hull::contains(glm::dvec3 point) const {
    return std::ranges::all_of(
        facets, [&](const Facet& facet) { return glm::dot(point - points[facet.corners[0]], facet.normal) < 0; });
}

double Hull::exitDistance(glm::dvec3 from, glm::dvec3 direction) const {
    double nearest = kFar;
    for (const Facet& facet : facets) {
        const double rate = glm::dot(direction, facet.normal);
        const double depth = glm::dot(points[facet.corners[0]] - from, facet.normal);
        nearest = rate > 0 && depth < nearest * rate ? depth / rate : nearest;
    }
    return nearest;
}

double diameterOf(const Points& points) {
    const auto farthestFrom = [&](glm::dvec3 from) {
        return *std::ranges::max_element(points, {}, [&](glm::dvec3 p) { return glm::dot(p - from, p - from); });
    };
    const glm::dvec3 end = farthestFrom(points.front());
    return glm::distance(end, farthestFrom(end));
}

Hull hullOf(Points points, double thinnest, double leeway) {
    // Merging coplanar facets (Qt) gives the fewest corners, but its time is quadratic in the corners of one face.
    // Joggled input (QJ) needs no merging and always gives an answer. It moves points far less than a float's rounding.
    constexpr std::size_t kFewPoints = 64;
    thicken(points, thinnest);
    std::vector<Hull::Facet> facets;
    if (points.size() <= kFewPoints) {
        facets = runQhull(points, "qhull Qt");
    }
    if (facets.empty() && leeway > 0) {
        facets = runQhull(points, fmt::format("qhull QJ W{}", leeway));
    }
    if (facets.empty()) {
        facets = runQhull(points, "qhull QJ");
    }
    if (facets.empty()) {
        throw InputError("no convex hull can be made of its \"points\"");
    }
    return hullFromFacets(points, std::move(facets));
}

Hull hullOf(std::span<const Float3> given) {
    constexpr double kThinnestShare = 2e-3;
    constexpr double kThinnest = 2e-4;
    Points points;
    for (const Float3 point : given) {
        points.emplace_back(toVec3(point));
    }
    const double thinnest = std::max(kThinnestShare * diameterOf(points), kThinnest);
    return hullOf(std::move(points), thinnest, 0);
}

}  // namespace scree
