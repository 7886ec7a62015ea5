#include "shapes/part_set.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>
#include <tuple>

#include "collision/collider.h"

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
                    static_cast<u32>(corners.size()) & 0xFFFFU,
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

/// Splits at the median of the longest side. Leaves are named by their index in `leaves`, which it sorts.
void buildTree(std::span<TreeNode> leaves, u32 firstPlace, std::vector<TreeNode>& nodes) {
    TreeNode node{Vec3(kFar), leaves.size() == 1 ? firstPlace : kNone, Vec3(-kFar),
                  static_cast<u32>(nodes.size() + 2 * leaves.size() - 1)};
    for (const TreeNode& leaf : leaves) {
        node.low = min(node.low, leaf.low);
        node.high = max(node.high, leaf.high);
    }
    nodes.push_back(node);
    if (leaves.size() > 1) {
        const Vec3 size = node.high - node.low;
        const int axis = size.x == largest(size) ? 0 : (size.y == largest(size) ? 1 : 2);
        const auto half = static_cast<u32>(leaves.size() / 2);
        std::ranges::nth_element(leaves, leaves.begin() + half, {}, [&](const TreeNode& leaf) {
            return std::pair(leaf.low[axis] + leaf.high[axis], leaf.part);
        });
        buildTree(leaves.first(half), firstPlace, nodes);
        buildTree(leaves.subspan(half), firstPlace + half, nodes);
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
    Part part = partAround(PartKind::Hull, hull.points, *this);
    part.faceCount = hull.faces.size() & 0xFFFFU;
    for (const Hull::Face& face : hull.faces) {
        faces.push_back(
            {face.normal, static_cast<u32>(points.size()) - part.firstPoint, 0, static_cast<u32>(face.corners.size())});
        for (const u32 corner : face.corners) {
            faces.back().corners |= u64{1} << corner;
            points.push_back({hull.points[corner] - part.centre, 0});
        }
    }
    parts.push_back(part);
}

void PartSet::addTriangles(std::span<const Float3> corners, std::span<const u32> triangles) {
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
        parts.push_back(partAround(PartKind::Triangle, p, *this));
        const Vec3 front = normal / length(normal);
        for (u32 i = 0; i < 3; ++i) {
            edges.push_back({u64{min(at(i), at(i + 1))} << 32U | max(at(i), at(i + 1)), parts.back().firstPoint + i,
                             front, directionOr(cross(p[(i + 1) % 3] - p[i], front), Vec3(0))});
        }
    }
    markFolds(edges, points);
}

void PartSet::add(const PartSet& other, const Pose& pose, const SurfaceMaterial& inherited) {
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
    std::vector<TreeNode> nodes;
    if (!leaves.empty()) {
        buildTree(leaves, 0, nodes);
    }
    std::vector<Part> inTreeOrder(parts.size());
    std::ranges::transform(leaves, inTreeOrder.begin(), [&](const TreeNode& leaf) { return parts[leaf.part]; });

    std::vector<std::byte> block(sizeof(CookedShape));
    appendTo(block, nodes);
    const CookedShape head{appendTo(block, inTreeOrder), appendTo(block, points), appendTo(block, faces),
                           appendTo(block, materials), static_cast<u32>(nodes.size())};
    std::memcpy(block.data(), &head, sizeof head);
    return block;
}

}  // namespace scree
