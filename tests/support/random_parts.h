#pragma once

#include <algorithm>
#include <vector>

#include "collision/part_sweep.h"
#include "scenes/model/random.h"
#include "shapes/part_set.h"

namespace scree::test {

/// One convex part, with the arrays that it points into.
struct LonePart {
    PartSet set;
    std::vector<Vec3> corners;  ///< Of a part with flat faces, about its centre.
    std::vector<Vec3> edges;    ///< Their directions.

    [[nodiscard]] const Part& part() const { return set.parts.front(); }
    [[nodiscard]] float slop() const { return slopFor(marginOf(part())); }

    [[nodiscard]] Convex place(Vec3 centre, Quat rotation) const {
        const Part& p = part();
        return {centre,      axesOf(rotation),  p.core,          p.radius, p.kind, p.pointCount,
                p.faceCount, set.points.data(), set.faces.data()};
    }
};

inline LonePart lonePart(PartKind kind, Vec3 core, float radius = 0) {
    LonePart made;
    made.set.parts.push_back({Vec3(0), kind, core, radius, {1, 0, 0, 0}, 0, 0, 0, 0, 0, kNone});
    if (kind == PartKind::Box) {
        for (u32 i = 0; i < 8; ++i) {
            made.corners.push_back(cubeCorner(i) * core);
        }
        made.edges = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    }
    return made;
}

/// A triangle if there are three points, and otherwise their hull.
inline LonePart lonePart(const std::vector<Float3>& points) {
    LonePart made;
    const auto addEdges = [&](u32 first, u32 count) {
        for (u32 i = 0; i < count; ++i) {
            made.edges.push_back(made.set.points[first + i].position -
                                 made.set.points[first + (i + 1) % count].position);
        }
    };
    if (points.size() == 3) {
        made.set.addTriangles(points, std::vector<u32>{0, 1, 2}, false);
        addEdges(0, 3);
    } else {
        made.set.addHull(hullOf(points));
    }
    for (const HullFace& face : made.set.faces) {
        addEdges(face.firstPoint, face.pointCount);
    }
    for (u32 i = 0; i < made.part().pointCount; ++i) {
        made.corners.push_back(made.set.points[i].position);
    }
    return made;
}

/// Half of them are slender or flat, by up to 300 to 1.
inline LonePart randomPart(Random& random, PartKind kind, float size) {
    const auto extent = [&] { return size * std::pow(300.0F, random.below(4) == 0 ? -random.between(0, 1) : 0); };
    const Vec3 half{extent(), extent(), extent()};
    if (kind == PartKind::Box) {
        return lonePart(kind, half);
    }
    if (kind == PartKind::Round) {
        return lonePart(kind, {0, half.y, 0}, half.x);
    }
    if (kind == PartKind::Frustum) {
        return lonePart(kind, {half.x, half.y, random.below(2) == 0 ? half.x : 0});
    }
    std::vector<Float3> points(kind == PartKind::Triangle ? 3 : 4 + random.below(8));
    std::ranges::generate(points, [&] { return toFloat3(toVec3(random.inCube(1)) * half); });
    return lonePart(points);
}

/// The manifold of two parts. B is at the origin, and only it moves.
inline Manifold manifoldOf(const Convex& a, const Convex& b, float slop, Vec3 travel = Vec3(0),
                           const PreviousPoints& previous = {}) {
    Collider mover{};
    mover.travel = travel;
    return SweptPair<ConvexPair>({a, b, a.centre, Vec3(0)}, {}, mover, slop / tolerance::kSlopShare)
        .collide(Vec3(0), previous);
}

}  // namespace scree::test
