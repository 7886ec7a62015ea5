#include "shapes/part_set.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <numeric>
#include <tuple>
#include <utility>

#include "collision/collider.h"
#include "shapes/bounds_tree.h"
#include "shapes/hull/support_map.h"

namespace scree {
namespace {

/// A part that starts with these points.
Part partWithPoints(PartKind kind, std::span<const Vec3> corners, PartSet& set) {
    Part part = partAround(kind, corners);
    part.firstPoint = static_cast<u32>(set.points.size());
    part.firstFace = static_cast<u32>(set.faces.size());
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
    u32 lower, upper;  ///< Its welded ends.
    u32 point;         ///< The PartPoint at which it starts.

    [[nodiscard]] u64 ends() const { return u64{lower} << 32U | upper; }
};

struct EdgeFrame {
    Vec3 front, outward;
};

EdgeFrame frameOfEdge(const ThreeCorners& p, u32 edge) {
    const Vec3 normal = cross(p[1] - p[0], p[2] - p[0]);
    const Vec3 front = normal / length(normal);
    return {front, directionOr(cross(p[(edge + 1) % 3] - p[edge], front), Vec3(0))};
}

float foldOf(const EdgeFrame& own, const EdgeFrame& next) {
    const float sine = dot(next.outward, own.front);
    return dot(next.outward, own.outward) < 0 ? sine : signOf(sine);
}

/// Writes each shared edge's fold. An edge of three or more triangles stays open.
template <class FrameAt>
void markFolds(std::vector<EdgeUse>& edges, std::vector<PartPoint>& points, const FrameAt& frameAt) {
    std::ranges::sort(edges, {}, [](const EdgeUse& edge) { return edge.ends(); });
    for (std::size_t first = 0, last = 0; first < edges.size(); first = last) {
        while (last < edges.size() && edges[last].ends() == edges[first].ends()) {
            ++last;
        }
        if (last - first == 2) {
            const EdgeFrame one = frameAt(edges[first].point);
            const EdgeFrame other = frameAt(edges[first + 1].point);
            points[edges[first].point].extra = foldOf(one, other);
            points[edges[first + 1].point].extra = foldOf(other, one);
        }
    }
}

template <class T>
std::span<T> moveTo(std::byte* target, std::vector<T>& items) {
    const std::vector<T> taken = std::exchange(items, {});
    std::ranges::copy(std::as_bytes(std::span(taken)), target);
    return {reinterpret_cast<T*>(target), taken.size()};
}

/// Builds the tree, and puts the parts and their origins in the order of its leaves.
void sortUnderTree(std::span<TreeNode> nodes, std::span<Part> parts, std::span<PartOrigin> origins) {
    const std::span<TreeNode> leaves = nodes.last(parts.size());
    for (u32 i = 0; i < parts.size(); ++i) {
        leaves[i] = leafAround(parts[i]);
        leaves[i].part = i;
    }
    buildTree(nodes);
    std::vector<u32> sources;
    sources.reserve(parts.size());
    for (TreeNode& node : nodes) {
        if (node.part != kNone) {
            sources.push_back(std::exchange(node.part, static_cast<u32>(sources.size())));
        }
    }
    // Following each cycle of the permutation needs no second array of parts.
    for (u32 first = 0; first < sources.size(); ++first) {
        u32 place = first;
        for (; sources[place] != first; place = std::exchange(sources[place], place)) {
            std::swap(parts[place], parts[sources[place]]);
            std::swap(origins[place], origins[sources[place]]);
        }
        sources[place] = place;
    }
}

}  // namespace

bool hasArea(const ThreeCorners& corners) {
    const auto& [a, b, c] = corners;
    const float longestSquared = largest({squared(b - a), squared(c - b), squared(a - c)});
    return length(cross(b - a, c - a)) > max(1e-6F * longestSquared, 1e-14F);
}

Part partAround(PartKind kind, std::span<const Vec3> corners) {
    Vec3 low(kFar);
    Vec3 high(-kFar);
    for (const Vec3 corner : corners) {
        low = min(low, corner);
        high = max(high, corner);
    }
    return {0.5F * (low + high),
            kind,
            0.5F * (high - low),
            0,
            {1, 0, 0, 0},
            0,
            0,
            corners.size() > kMaxScannedCorners ? 0 : static_cast<u32>(corners.size()) & 0x7FU,
            0,
            0,
            kNone};
}

TreeNode leafAround(const Part& part) {
    const Vec3 half = spanOf(axesOf(part.rotation), part.halfExtents());
    return {part.centre - half, kNone, part.centre + half, 0};
}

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
    Part part = partWithPoints(PartKind::Hull, polytope.points, *this);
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
    const auto indexAt = [&](std::size_t triangle, u32 i) { return welded[triangles[3 * triangle + i % 3]]; };
    const auto cornersAt = [&](std::size_t triangle) {
        const auto at = [&](u32 i) { return toVec3(corners[indexAt(triangle, i)]); };
        return ThreeCorners{at(0), at(1), at(2)};
    };
    const std::size_t firstPart = parts.size();
    const std::size_t firstPoint = points.size();
    origins.resize(firstPart);
    std::vector<EdgeUse> edges;
    edges.reserve(triangles.size());
    for (u32 t = 0; t < triangles.size() / 3; ++t) {
        const ThreeCorners p = cornersAt(t);
        if (!hasArea(p)) {
            continue;
        }
        origins.push_back({kNone, t});
        parts.push_back(partWithPoints(PartKind::Triangle, p, *this));
        parts.back().boundsInside = hasInside ? 1 : 0;
        for (u32 i = 0; i < 3; ++i) {
            const u32 from = indexAt(t, i);
            const u32 to = indexAt(t, i + 1);
            edges.push_back({min(from, to), max(from, to), parts.back().firstPoint + i});
        }
    }
    markFolds(edges, points, [&](u32 point) {
        const std::size_t edge = point - firstPoint;
        return frameOfEdge(cornersAt(origins[firstPart + edge / 3].triangle), static_cast<u32>(edge % 3));
    });
}

void PartSet::placeAsChild(std::size_t firstPart, std::size_t firstMaterial, u32 child, const Pose& pose,
                           const SurfaceMaterial& inherited) {
    for (SurfaceMaterial& own : std::span(materials).subspan(firstMaterial)) {
        own.fillFrom(inherited);
    }
    const bool hasOwn = inherited.hasMaterial || inherited.hasFilter || inherited.isTrigger;
    const u32 inheritedIndex = hasOwn ? static_cast<u32>(materials.size()) : kNone;
    if (hasOwn) {
        materials.push_back(inherited);
    }
    origins.resize(parts.size());
    const Quat rotation = unit(toQuat(pose.rotation));
    for (std::size_t i = firstPart; i < parts.size(); ++i) {
        Part& part = parts[i];
        part.centre = toVec3(pose.position) + axesOf(rotation).toWorld(part.centre);
        part.rotation = compose(rotation, part.rotation);
        part.material = part.material == kNone ? inheritedIndex : part.material;
        origins[i].child = child;
    }
}

void PartSet::cookInto(Buffer<std::byte>& block, Memory& memory, bool isOnHost) && {
    origins.resize(parts.size());
    const std::size_t nodeCount = nodeCountFor(parts.size());
    std::size_t size = sizeof(CookedShape) + nodeCount * sizeof(TreeNode);
    const auto roomFor = [&](const auto& items) { return std::exchange(size, size + std::span(items).size_bytes()); };
    const CookedShape head{
        roomFor(parts),
        roomFor(points),
        roomFor(faces),
        roomFor(materials),
        roomFor(origins),
        static_cast<u32>(nodeCount),
        std::ranges::any_of(parts, [](const Part& part) { return part.boundsInside != 0; }) ? 1U : 0U};
    block.resize(size);
    // It is left uninitialised, so that its pages are taken only as the arrays give up theirs.
    const auto staged = std::make_unique_for_overwrite<std::byte[]>(isOnHost ? 0 : size);
    std::byte* target = isOnHost ? block.data() : staged.get();

    std::memcpy(target, &head, sizeof head);
    moveTo(target + head.pointsAt, points);
    moveTo(target + head.facesAt, faces);
    moveTo(target + head.materialsAt, materials);
    const std::span<PartOrigin> movedOrigins = moveTo(target + head.originsAt, origins);
    const std::span<Part> movedParts = moveTo(target + head.partsAt, parts);
    sortUnderTree({reinterpret_cast<TreeNode*>(target + sizeof head), nodeCount}, movedParts, movedOrigins);
    if (!isOnHost) {
        memory.upload(block.data(), target, size);
    }
}

}  // namespace scree
