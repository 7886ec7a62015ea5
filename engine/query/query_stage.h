#pragma once

// What the stages of rays, shape casts and overlap queries share. Each has one thread to a query.

#include "query/body_tree.h"
#include "rigid/store/part_search.h"
#include "scree/queries.h"

namespace scree {

/// The line along which a query moves. Queries in device memory have not been validated, and a bad one finds nothing.
struct CastPath {
    Vec3 origin, direction;
    float limit;

    SCREE_HD CastPath(Float3 from, Float3 along, float distance)
        : origin(toVec3(from)),
          direction(directionOr(toVec3(along) / largest(abs(toVec3(along))), Vec3(0))),
          limit(min(0.5F * kFar, distance)) {}

    [[nodiscard]] SCREE_HD bool isValid() const {
        return squared(direction) > 0 && squared(origin) < kFar && limit >= 0;
    }
};

struct QueryStage {
    BodyArrays bodies;
    BodyTree tree;
    u64 groups;
    bool seesTriggers;
    const u32* ignored;  ///< Rising slots.
    u32 ignoredCount;

    [[nodiscard]] SCREE_HD bool sees(u32 slot) const {
        return ignoredCount == 0 ||
               ignored[binarySearch(ignoredCount, [&](u32 i) { return ignored[i] <= slot; })] != slot;
    }

    [[nodiscard]] SCREE_HD bool sees(u32 slot, u32 part) const {
        const SurfaceMaterial material = bodies.shapeOf(slot).material(part);
        return (seesTriggers || !material.isTrigger) && (groups == kAllGroups || (material.groups & groups) != 0);
    }

    [[nodiscard]] SCREE_HD Surface surfaceOf(u32 slot, u32 part) const {
        const BodyShape shape = bodies.shapeOf(slot);
        const PartOrigin origin = shape.origin(part);
        return {origin.child, origin.triangle, shape.material(part).materialId};
    }
};

/// The shape that all queries of a batch have, stored as a body's would be.
struct QueryShape {
    BodyShapeData shapeData;
    BodyExtras extras;

    /// Calls `visit(slot)` for the bodies whose boxes the shape meets on its way.
    template <class Visit>
    SCREE_HD void walk(const QueryStage& stage, const CastPath& path, Quat rotation, const float& limit,
                       const Visit& visit) const {
        if (path.isValid() && abs(rotation.w) <= 2) {
            const Vec3 half = spanOf(axesOf(rotation), shapeData.core) + shapeData.radius;
            stage.tree.walk({path.origin, half, path.direction}, limit, [&](u32 slot) {
                if (stage.sees(slot)) {
                    visit(slot);
                }
            });
        }
    }

    /// Calls `visit(part)` for each of its convex parts, in this pose.
    template <class Visit>
    SCREE_HD void placeParts(Vec3 position, Quat rotation, const Visit& visit) const {
        const BodyShape shape(&shapeData, &extras);
        SCREE_ROLLED
        for (u32 index = 0; shape.hasPart(index); ++index) {
            visit(shape.place(shape.part(index), position, rotation));
        }
    }
};

}  // namespace scree
