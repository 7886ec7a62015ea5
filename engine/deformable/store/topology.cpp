#include "deformable/store/topology.h"

#include <algorithm>

namespace scree {
namespace soft {
namespace {

/// Calls `visit(first, count)` for each run of equal keys, once the pairs of a key and an item are sorted.
template <class Keyed, class Visit>
void visitRuns(std::vector<Keyed>& keyed, const Visit& visit) {
    std::ranges::sort(keyed);
    for (std::size_t first = 0, end = 0; first < keyed.size(); first = end) {
        while (end < keyed.size() && keyed[end].first == keyed[first].first) {
            ++end;
        }
        visit(&keyed[first], end - first);
    }
}

BoundaryFace faceOf(const DeformableDef& solid, u32 face) {
    constexpr std::array<std::array<u32, 4>, 4> kFaces{{{1, 2, 3, 0}, {0, 3, 2, 1}, {0, 1, 3, 2}, {0, 2, 1, 3}}};
    const std::array<u32, 4> corners = orientedTetrahedron(solid, face / 4);
    const auto [a, b, c, behind] = kFaces.at(face % 4);
    return {{corners[a], corners[b], corners[c]}, corners[behind]};
}

}  // namespace

std::array<u32, 4> orientedTetrahedron(const DeformableDef& solid, std::size_t index) {
    const u32* corners = &solid.tetrahedra[4 * index];
    const auto edge = [&](u32 i) {
        return toVec3(solid.restShape()[corners[i]]) - toVec3(solid.restShape()[corners[0]]);
    };
    const bool isBackward = glm::dot(edge(1), glm::cross(edge(2), edge(3))) < 0;
    return {corners[0], corners[1], corners[isBackward ? 3 : 2], corners[isBackward ? 2 : 3]};
}

std::vector<BoundaryFace> boundaryOf(const DeformableDef& solid) {
    std::vector<std::pair<std::array<u32, 3>, u32>> faces(solid.tetrahedra.size());
    for (u32 face = 0; face < faces.size(); ++face) {
        faces[face] = {faceOf(solid, face).points, face};
        std::ranges::sort(faces[face].first);
    }
    std::vector<BoundaryFace> boundary;
    visitRuns(faces, [&](const auto* run, std::size_t count) {
        if (count == 1) {
            boundary.push_back(faceOf(solid, run->second));
        }
    });
    return boundary;
}

HalfEdges::HalfEdges(std::span<const u32> triangles) : twins(triangles.size(), kNone), isFirst(triangles.size()) {
    std::vector<std::pair<u64, u32>> edges(triangles.size());
    for (u32 i = 0; i < edges.size(); ++i) {
        const auto [low, high] = std::minmax(triangles[i], triangles[nextHalfEdge(i)]);
        edges[i] = {u64{low} << 32U | high, i};
    }
    visitRuns(edges, [&](const auto* run, std::size_t count) {
        isFirst[run[0].second] = true;
        if (count == 2) {
            twins[run[0].second] = run[1].second;
            twins[run[1].second] = run[0].second;
        }
    });
}

}  // namespace soft

std::size_t DeformableDef::elementCount() const {
    switch (type) {
        case DeformableType::Rope:
            return std::max<std::size_t>(points.size(), 1) - 1;
        case DeformableType::Cloth:
            return triangles.size() / 3;
        case DeformableType::Solid:
            return tetrahedra.size() / 4;
        default:
            return springs.size() / 2;
    }
}

std::vector<u32> surfaceOf(const DeformableDef& deformable) {
    if (deformable.type != DeformableType::Solid) {
        return deformable.type == DeformableType::Cloth ? deformable.triangles : std::vector<u32>();
    }
    std::vector<u32> triangles;
    for (const soft::BoundaryFace& face : soft::boundaryOf(deformable)) {
        triangles.insert(triangles.end(), face.points.begin(), face.points.end());
    }
    return triangles;
}

std::vector<u32> segmentsOf(const DeformableDef& deformable) {
    std::vector<u32> segments = deformable.type == DeformableType::Springs ? deformable.springs : std::vector<u32>();
    for (u32 i = 1; deformable.type == DeformableType::Rope && i < deformable.points.size(); ++i) {
        segments.insert(segments.end(), {i - 1, i});
    }
    return segments;
}

}  // namespace scree
