#pragma once

#include "collision/collider.h"
#include "collision/cooked_shape.h"

namespace scree {

/// A part, placed relative to a nearby origin.
struct Convex {
    Vec3 centre;
    Axes axes;
    Vec3 core;
    float radius;
    PartKind kind;
    u32 pointCount : 8;  ///< Zero for a hull that has a SupportMap.
    u32 faceCount : 24;
    const PartPoint* points;
    const HullFace* faces;

    SCREE_HD static Convex point(Vec3 at) {
        return {at, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, Vec3(0), 0, PartKind::Box, 0, 0, nullptr, nullptr};
    }

    [[nodiscard]] SCREE_HD Vec3 halfExtents() const { return halfExtentsOf(kind, core, radius); }
    [[nodiscard]] SCREE_HD Vec3 toWorld(Vec3 local) const { return centre + axes.toWorld(local); }

    [[nodiscard]] SCREE_HD SupportMap supportMap() const { return {reinterpret_cast<const u32*>(faces + faceCount)}; }

    [[nodiscard]] SCREE_HD u32 farthestPoint(Vec3 local) const {
        u32 best = 0;
        float most = -kFar;
        if (pointCount == 0) {
            const SupportMap map = supportMap();
            SCREE_ROLLED
            for (SupportMap::Indices near = map.cornersToward(local); near.first < near.end; ++near.first) {
                const u32 i = map.words[near.first];
                const float along = dot(loadWide(points[i]).position, local);
                best = along > most ? i : best;
                most = max(along, most);
            }
            return best;
        }
        // The last round repeats a corner. Code for a remainder would push the search out of the instruction cache.
        constexpr u32 kAtOnce = 4;
        SCREE_ROLLED
        for (u32 first = 0; first < pointCount; first += kAtOnce) {
            SCREE_UNROLL
            for (u32 k = 0; k < kAtOnce; ++k) {
                const u32 i = min<u32>(first + k, pointCount - 1);
                const float along = dot(loadWide(points[i]).position, local);
                best = along > most ? i : best;
                most = max(along, most);
            }
        }
        return best;
    }

    /// The point of the core, which is the shape less its `radius`, that lies farthest along a unit direction.
    [[nodiscard]] SCREE_HD Vec3 support(Vec3 direction) const {
        const Vec3 d = axes.toLocal(direction);
        if (kind == PartKind::Box) {
            return toWorld(Vec3{signOf(d.x), signOf(d.y), signOf(d.z)} * core);
        }
        if (kind >= PartKind::Hull) {
            return toWorld(loadWide(points[farthestPoint(d)]).position);
        }
        const Vec3 outward = kind == PartKind::Round ? d : directionOr({d.x, 0, d.z}, Vec3(0));
        const bool upper = mad(core.z - core.x, dot(outward, d), 2 * core.y * d.y) > 0;
        return toWorld(mad(outward, upper ? core.z : core.x, Vec3{0, upper ? core.y : -core.y, 0}));
    }

    [[nodiscard]] SCREE_HD Vec3 triangleNormal() const {
        const Vec3 first = loadWide(points[0]).position;
        return axes.toWorld(
            directionOr(cross(loadWide(points[1]).position - first, loadWide(points[2]).position - first), {0, 1, 0}));
    }

    /// A guess at the direction that takes a point at `place` out of this part by the shortest path.
    [[nodiscard]] SCREE_HD Vec3 escapeDirection(Vec3 place) const {
        if (kind == PartKind::Triangle) {
            const Vec3 normal = triangleNormal();
            return normal * signOf(dot(place - toWorld(loadWide(points[0]).position), normal));
        }
        const Vec3 local = axes.toLocal(place - centre);
        const Vec3 beyond = abs(local) - core;
        if (kind == PartKind::Round || kind == PartKind::Frustum) {
            const Vec3 across{local.x, 0, local.z};
            const bool sideways = length(across) - max(core.x, core.z) > beyond.y;
            return axes.toWorld(select(sideways, directionOr(across, {1, 0, 0}), {0, signOf(local.y), 0}));
        }
        const float most = largest(beyond);
        return select(beyond.y == most, axes.y * signOf(local.y),
                      select(beyond.x == most, axes.x * signOf(local.x), axes.z * signOf(local.z)));
    }
};

}  // namespace scree
