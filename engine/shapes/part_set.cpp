#include "shapes/part_set.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>
#include <tuple>

#include "collision/collider.h"
#include "shapes/bounds_tree.h"
#include "shapes/hull/support_map.h"

namespace scree {
namespace {

/// A part that starts with these points, about the middle of their box.
Part partAround(PartKind kind, std::span<const Vec3> corners, PartSet& set) {
    Vec3 low(kFar);
    Vec3 high(-kFar);
    for (const Vec3 corner : corners) {
        low = min(low, corner);
        high = max(high, corner);
    }
    const Part part{0.5F * (low + high),
                    kind,
                    0.5F * (high - low),
                    0,
                    {1, 0, 0, 0},
                    static_cast<u32>(set.points.size()),
                    static_cast<u32>(set.faces.size()),
                    corners.size() > kMaxScannedCorners ? 0 : static_cast<u32>(corners.size()) & 0x7FU,
                    0,
                    0,
                    kNone};
    for (const Vec3 corner : corners) {
        set.points.push_back({corner - part.centre, kOpenEdge});
    }
    return part;
}

/// For each corner, the lowest index of a corner at the same position.
std::vector<u32> weld(std::span<const Float3> corners) {
    std::vector<u32> order(corners.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::sort(order, {}, [&](u32 i) { return std::tuple(corners[i].x, corners[i].y, corners[i].z, i); });
    std::vector<u32> welded(corners.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        welded[order[i]] = i > 0 && corners[order[i]] == corners[order[i - 1]] ? welded[order[i - 1]] : order[i];
    }
    return welded;
}

struct EdgeUse {
    u64 ends;
    u32 point;  ///< The PartPoint at which it starts.
    Vec3 front, outward;
};

/// Writes each shared edge's fold. An edge of three or more triangles stays open.
void markFolds(std::vector<EdgeUse>& edges, std::vector<PartPoint>& points) {
    std::ranges::sort(edges, {}, [](const EdgeUse& edge) { return std::pair(edge.ends, edge.point); });
    const auto mark = [&](const EdgeUse& own, const EdgeUse& next) {
        const float sine = dot(next.outward, own.front);
        points[own.point].extra = dot(next.outward, own.outward) < 0 ? sine : signOf(sine);
    };
    for (std::size_t first = 0, last = 0; first < edges.size(); first = last) {
        while (last < edges.size() && edges[last].ends == edges[first].ends) {
            ++last;
        }
        if (last - first == 2) {
            mark(edges[first], edges[first + 1]);
            mark(edges[first + 1], edges[first]);
        }
    }
}

template <class T>
u64 appendTo(std::vector<std::byte>& block, const std::vector<T>& items) {
    const std::size_t offset = block.size();
    block.resize(offset + items.size() * sizeof(T));
    std::ranges::copy(std::as_bytes(std::span(items)), block.data() + offset);
    return offset;
}

}  // namespace

SurfaceMaterial surfaceMaterialOf(const std::optional<Material>& material, const std::optional<Filter>& filter,
                                  bool isTrigger) {
    const Material m = material.value_or(Material{});
    const Filter f = filter.value_or(Filter{});
    return {f.groups,
            f.collidesWith,
            f.ignores,
            m.friction,
            m.staticFriction.value_or(m.friction),
            m.restitution,
            m.frictionCombine,
            m.restitutionCombine,
            m.id,
            isTrigger,
            material.has_value(),
            filter.has_value()};
}

void PartSet::addHull(const Hull& hull) {
    const Polytope polytope = polytopeOf(hull);
    Part part = partAround(PartKind::Hull, polytope.points, *this);
    part.faceCount = polytope.faces.size() & 0xFFFFFFU;
    const bool isScanned = part.pointCount > 0;
    for (const Polytope::Face& face : polytope.faces) {
        faces.push_back({face.normal, dot(polytope.points[face.outline.front()] - part.centre, face.normal), 0,
                         static_cast<u32>(points.size()) - part.firstPoint, static_cast<u32>(face.outline.size())});
        for (const u32 corner : face.corners) {
            faces.back().corners |= isScanned ? u64{1} << corner : 0;
        }
        for (const u32 corner : face.outline) {
            points.push_back({polytope.points[corner] - part.centre, 0});
        }
    }
    if (!isScanned) {
        const std::vector<u32> words = supportMapOf(polytope);
        const std::size_t first = faces.size();
        faces.resize(first + words.size() * sizeof(u32) / sizeof(HullFace) + 1);
        std::ranges::copy(std::as_bytes(std::span(words)),
                          std::as_writable_bytes(std::span(faces).subspan(first)).begin());
    }
    parts.push_back(part);
}

void PartSet::addTriangles(std::span<const Float3> corners, std::span<const u32> triangles, bool hasInside) {
    const std::vector<u32> welded = weld(corners);
    std::vector<EdgeUse> edges;
    for (std::size_t t = 0; t < triangles.size(); t += 3) {
        const auto at = [&](std::size_t i) { return welded[triangles[t + i % 3]]; };
        const std::array<Vec3, 3> p{toVec3(corners[at(0)]), toVec3(corners[at(1)]), toVec3(corners[at(2)])};
        const Vec3 normal = cross(p[1] - p[0], p[2] - p[0]);
        const float longestSquared = largest({squared(p[1] - p[0]), squared(p[2] - p[1]), squared(p[0] - p[2])});
        if (!(length(normal) > max(1e-6F * longestSquared, 1e-14F))) {
            continue;
        }
        origins.resize(parts.size());
        origins.push_back({kNone, static_cast<u32>(t / 3)});
        parts.push_back(partAround(PartKind::Triangle, p, *this));
        parts.back().boundsInside = hasInside ? 1 : 0;
        const Vec3 front = normal / length(normal);
        for (u32 i = 0; i < 3; ++i) {
            edges.push_back({u64{min(at(i), at(i + 1))} << 32U | max(at(i), at(i + 1)), parts.back().firstPoint + i,
                             front, directionOr(cross(p[(i + 1) % 3] - p[i], front), Vec3(0))});
        }
    }
    markFolds(edges, points);
}

void PartSet::add(const PartSet& other, u32 child, const Pose& pose, const SurfaceMaterial& inherited) {
    const auto firstMaterial = static_cast<u32>(materials.size());
    for (SurfaceMaterial own : other.materials) {
        own.fillFrom(inherited);
        materials.push_back(own);
    }
    const bool hasOwn = inherited.hasMaterial || inherited.hasFilter || inherited.isTrigger;
    const u32 inheritedIndex = hasOwn ? static_cast<u32>(materials.size()) : kNone;
    if (hasOwn) {
        materials.push_back(inherited);
    }
    origins.resize(parts.size());
    for (std::size_t i = 0; i < other.parts.size(); ++i) {
        origins.push_back({child, other.originOf(i).triangle});
    }
    const Quat rotation = unit(toQuat(pose.rotation));
    for (Part part : other.parts) {
        part.centre = toVec3(pose.position) + axesOf(rotation).toWorld(part.centre);
        part.rotation = compose(rotation, part.rotation);
        part.firstPoint += static_cast<u32>(points.size());
        part.firstFace += static_cast<u32>(faces.size());
        part.material = part.material == kNone ? inheritedIndex : part.material + firstMaterial;
        parts.push_back(part);
    }
    points.insert(points.end(), other.points.begin(), other.points.end());
    faces.insert(faces.end(), other.faces.begin(), other.faces.end());
}

std::vector<std::byte> PartSet::cook() const {
    std::vector<TreeNode> leaves;
    for (const Part& part : parts) {
        const Vec3 half = spanOf(axesOf(part.rotation), part.halfExtents());
        leaves.push_back({part.centre - half, static_cast<u32>(leaves.size()), part.centre + half, 0});
    }
    const std::vector<TreeNode> nodes = buildTree(leaves);
    std::vector<Part> inTreeOrder(parts.size());
    std::ranges::transform(leaves, inTreeOrder.begin(), [&](const TreeNode& leaf) { return parts[leaf.part]; });
    std::vector<PartOrigin> theirOrigins(parts.size());
    std::ranges::transform(leaves, theirOrigins.begin(), [&](const TreeNode& leaf) { return originOf(leaf.part); });

    std::vector<std::byte> block(sizeof(CookedShape));
    appendTo(block, nodes);
    const CookedShape head{
        appendTo(block, inTreeOrder),
        appendTo(block, points),
        appendTo(block, faces),
        appendTo(block, materials),
        appendTo(block, theirOrigins),
        static_cast<u32>(nodes.size()),
        std::ranges::any_of(parts, [](const Part& part) { return part.boundsInside != 0; }) ? 1U : 0U};
    std::memcpy(block.data(), &head, sizeof head);
    return block;
}

}  // namespace scree
