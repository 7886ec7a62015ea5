#include "scenes/makers/facet_tree.h"

#include <algorithm>
#include <numeric>

namespace scree {
namespace {

Vec3 nearestOnFacet(const Facet& facet, Vec3 normal, Vec3 point) {
    Vec3 best = facet[0];
    bool isAbove = normal != Vec3(0);
    for (u32 i = 0; i < 3; ++i) {
        const Vec3 side = facet[(i + 1) % 3] - facet[i];
        const Vec3 offset = point - facet[i];
        isAbove = isAbove && dot(cross(side, offset), normal) > 0;
        const Vec3 onSide = facet[i] + side * clamp(dot(offset, side) / max(squared(side), 1e-30F), 0.0F, 1.0F);
        best = squared(onSide - point) < squared(best - point) ? onSide : best;
    }
    return isAbove ? point - normal * dot(point - facet[0], normal) : best;
}

/// Where a line along X goes through the facet, and 1 if it goes in or -1 if it comes out. A line through an edge is
/// taken to pass a little to one side, so that exactly one of the facets there has it.
std::optional<std::pair<float, int>> crossingOf(const Facet& facet, float y, float z) {
    std::array<double, 3> weights{};
    int turns = 0;
    for (u32 i = 0; i < 3; ++i) {
        const glm::dvec3 a = glm::dvec3(facet[(i + 1) % 3]) - glm::dvec3(0, y, z);
        const glm::dvec3 b = glm::dvec3(facet[(i + 2) % 3]) - glm::dvec3(0, y, z);
        weights[i] = a.y * b.z - a.z * b.y;
        const double tie = a.z != b.z ? a.z - b.z : b.y - a.y;
        turns += static_cast<int>(glm::sign(weights[i] != 0 ? weights[i] : tie));
    }
    const double sum = weights[0] + weights[1] + weights[2];
    if (std::abs(turns) != 3 || sum == 0) {
        return std::nullopt;
    }
    const double x = (weights[0] * facet[0].x + weights[1] * facet[1].x + weights[2] * facet[2].x) / sum;
    return std::pair{static_cast<float>(x), -turns / 3};
}

}  // namespace

FacetTree::FacetTree(std::vector<Facet> facets) : facets_(facets.size()), boxes_(2 * facets.size()) {
    std::vector<u32> order(facets.size());
    std::iota(order.begin(), order.end(), 0U);
    if (!facets.empty()) {
        build({0, 0, static_cast<u32>(facets.size())}, order, facets);
    }
}

void FacetTree::build(Subtree tree, std::span<u32> order, std::span<const Facet> facets) {
    const std::span<u32> own = order.subspan(tree.first, tree.count);
    AxisBox middles;
    for (const u32 i : own) {
        middles.add(middleOf(facets[i]));
        for (const Vec3 corner : facets[i]) {
            boxes_[tree.node].add(corner);
        }
    }
    if (tree.count == 1) {
        facets_[tree.first] = facets[own[0]];
        return;
    }
    const Vec3 size = middles.size();
    const int axis = size.x == largest(size) ? 0 : 1 + static_cast<int>(size.z > size.y);
    // The index breaks ties, so every standard library makes the same halves.
    std::ranges::nth_element(own, own.begin() + tree.count / 2, {}, [&](u32 i) {
        return std::pair{facets[i][0][axis] + facets[i][1][axis] + facets[i][2][axis], i};
    });
    build(tree.lower(), order, facets);
    build(tree.upper(), order, facets);
}

template <class Gap, class Visit>
void FacetTree::walk(Subtree tree, const Gap& gap, const float& limit, const Visit& visit) const {
    if (tree.count <= 1) {
        if (tree.count == 1) {
            visit(facets_[tree.first]);
        }
        return;
    }
    std::array halves{std::pair{gap(boxes_[tree.lower().node]), tree.lower()},
                      std::pair{gap(boxes_[tree.upper().node]), tree.upper()}};
    if (halves[1].first < halves[0].first) {
        std::swap(halves[0], halves[1]);
    }
    for (const auto& [distance, half] : halves) {
        if (distance <= limit) {
            walk(half, gap, limit, visit);
        }
    }
}

std::optional<FacetTree::Nearest> FacetTree::nearest(Vec3 point, float reach, Vec3 facing) const {
    std::optional<Nearest> best;
    float limit = square(reach);
    const auto gap = [&](const AxisBox& box) {
        const Vec3 outside = clamp(point, box.low, box.high) - point;
        return glm::dot(outside, outside);
    };
    walk({0, 0, static_cast<u32>(facets_.size())}, gap, limit, [&](const Facet& facet) {
        const Vec3 normal = unitNormal(facet);
        if (facing != Vec3(0) && dot(normal, facing) < 0.05F) {
            return;
        }
        if (const Vec3 found = nearestOnFacet(facet, normal, point); squared(found - point) < limit) {
            limit = squared(found - point);
            best = {found, normal};
        }
    });
    return best;
}

std::vector<FacetTree::Stretch> FacetTree::stretchesAt(float y, float z) const {
    std::vector<std::pair<float, int>> crossings;
    const auto gap = [&](const AxisBox& box) {
        return max(max(box.low.y - y, y - box.high.y), max(box.low.z - z, z - box.high.z));
    };
    walk({0, 0, static_cast<u32>(facets_.size())}, gap, 0, [&](const Facet& facet) {
        if (const auto crossing = crossingOf(facet, y, z)) {
            crossings.push_back(*crossing);
        }
    });
    std::ranges::sort(crossings);
    std::vector<Stretch> stretches;
    int winding = 0;
    for (const auto& [x, change] : crossings) {
        if (winding == 0) {
            stretches.push_back({x, x});
        }
        stretches.back().to = x;
        winding += change;
    }
    return stretches;
}

bool FacetTree::holds(Vec3 point) const {
    return std::ranges::any_of(stretchesAt(point.y, point.z),
                               [&](Stretch stretch) { return stretch.from <= point.x && point.x <= stretch.to; });
}

std::vector<Facet> exposedFacets(const FacetTree& parts, float detail) {
    std::vector<Facet> exposed;
    for (const Facet& facet : parts.facets()) {
        const Vec3 outward = unitNormal(facet) * (0.02F * detail);
        std::vector<Facet> pieces;
        bool isWhole = true;
        forEachPiece(facet, detail, [&](const Facet& piece) {
            if (parts.holds(middleOf(piece) + outward)) {
                isWhole = false;
            } else {
                pieces.push_back(piece);
            }
        });
        if (isWhole) {
            exposed.push_back(facet);
        } else {
            exposed.insert(exposed.end(), pieces.begin(), pieces.end());
        }
    }
    return exposed;
}

}  // namespace scree
