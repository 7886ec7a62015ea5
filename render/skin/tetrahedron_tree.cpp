#include "render/skin/tetrahedron_tree.h"

#include <algorithm>

namespace scree {
namespace {

constexpr u32 kTetrahedraPerNode = 4;

/// Zero inside. Outside it measures to a point of the tetrahedron that is near, though not always the nearest.
float squaredDistanceTo(const TetrahedronTree::Tetrahedron& tetrahedron, Vec3 place) {
    const Vec3 weights = tetrahedron.weightsOf(place);
    const Vec3 others = max(weights, Vec3(0));
    const float first = max(1 - weights.x - weights.y - weights.z, 0.0F);
    return squared(tetrahedron.edges.toWorld(others / (first + others.x + others.y + others.z) - weights));
}

}  // namespace

TetrahedronTree::TetrahedronTree(std::span<const Float3> points, std::span<const u32> tetrahedra) {
    const auto count = static_cast<u32>(tetrahedra.size() / 4);
    tetrahedra_.reserve(count);
    leaves_.reserve(count);
    double sixVolumes = 0;
    for (u32 i = 0; i < count; ++i) {
        std::array<u32, 4> corners{};
        std::ranges::copy(tetrahedra.subspan(std::size_t{4} * i, 4), corners.begin());
        const auto at = [&](u32 corner) { return toVec3(points[corners[corner]]); };
        const Axes edges{at(1) - at(0), at(2) - at(0), at(3) - at(0)};
        const float determinant = glm::dot(edges.x, glm::cross(edges.y, edges.z));
        const auto row = [&](Vec3 a, Vec3 b) { return glm::cross(a, b) / determinant; };
        tetrahedra_.push_back(
            {corners, at(0), edges, {row(edges.y, edges.z), row(edges.z, edges.x), row(edges.x, edges.y)}});
        leaves_.push_back({{min(min(at(0), at(1)), min(at(2), at(3))), max(max(at(0), at(1)), max(at(2), at(3)))}, i});
        sixVolumes += abs(determinant);
    }
    spacing_ = static_cast<float>(std::cbrt(sixVolumes / count));
    nodes_.resize(std::size_t{2} << bitWidth(count / kTetrahedraPerNode));
    build(1, {0, count});
}

void TetrahedronTree::build(u32 node, Range leaves) {
    Box box;
    for (u32 i = leaves.begin; i < leaves.end; ++i) {
        box = {min(box.low, leaves_[i].box.low), max(box.high, leaves_[i].box.high)};
    }
    nodes_[node] = box;
    if (leaves.size() <= kTetrahedraPerNode) {
        return;
    }
    const Vec3 size = box.high - box.low;
    const int axis = size.x == largest(size) ? 0 : (size.y >= size.z ? 1 : 2);
    const u32 middle = leaves.begin + leaves.size() / 2;
    std::nth_element(leaves_.begin() + leaves.begin, leaves_.begin() + middle, leaves_.begin() + leaves.end,
                     [&](const Leaf& a, const Leaf& b) {
                         return a.box.low[axis] + a.box.high[axis] < b.box.low[axis] + b.box.high[axis];
                     });
    build(2 * node, {leaves.begin, middle});
    build(2 * node + 1, {middle, leaves.end});
}

const TetrahedronTree::Tetrahedron& TetrahedronTree::nearest(Vec3 place) const {
    Nearest best;
    search(1, {0, static_cast<u32>(leaves_.size())}, place, best);
    return tetrahedra_[best.tetrahedron];
}

void TetrahedronTree::search(u32 node, Range leaves, Vec3 place, Nearest& best) const {
    const auto gapTo = [&](const Box& box) {
        const Vec3 gap = clamp(place, box.low, box.high) - place;
        return glm::dot(gap, gap);
    };
    if (leaves.size() <= kTetrahedraPerNode) {
        for (const Leaf& leaf : std::span(leaves_).subspan(leaves.begin, leaves.size())) {
            const bool mayBeNearer = gapTo(leaf.box) < best.squaredDistance;
            const float distance = mayBeNearer ? squaredDistanceTo(tetrahedra_[leaf.tetrahedron], place) : kFar;
            best = distance < best.squaredDistance ? Nearest{leaf.tetrahedron, distance} : best;
        }
        return;
    }
    const u32 middle = leaves.begin + leaves.size() / 2;
    const u32 left = 2 * node;
    const std::array<Range, 2> halves{Range{leaves.begin, middle}, Range{middle, leaves.end}};
    const std::array<float, 2> gaps{gapTo(nodes_[left]), gapTo(nodes_[left + 1])};
    const u32 nearer = gaps[1] < gaps[0] ? 1 : 0;
    for (const u32 child : {nearer, 1 - nearer}) {
        if (gaps[child] < best.squaredDistance) {
            search(left + child, halves[child], place, best);
        }
    }
}

}  // namespace scree
