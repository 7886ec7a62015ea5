#pragma once

// The stages that answer batches of rays and shape casts.

#include "collision/ray_cast.h"
#include "collision/swept_pair.h"
#include "query/query_stage.h"

namespace scree {

struct PartHit {
    float distance;
    u32 slot = kNone, part = 0;
    Vec3 normal{0}, point{0};
};

struct ListedHit {
    u32 query;
    RayHit hit;
};

/// It gives either the nearest hit of each query, or all of them.
struct CastStage : QueryStage {
    RayHit* hits;  ///< Null for all.
    List<ListedHit> found{};

    /// Of two hits at one distance the lower id wins, in whatever order they are found.
    SCREE_HD void keepNearer(const PartHit& hit, PartHit& nearest) const {
        if (hit.distance < nearest.distance ||
            (hit.distance == nearest.distance &&
             (nearest.slot == kNone || bodies.id[hit.slot].index < bodies.id[nearest.slot].index))) {
            nearest = hit;
        }
    }

    SCREE_HD void offer(u32 query, const PartHit& hit, PartHit& nearest) const {
        if (hits != nullptr) {
            keepNearer(hit, nearest);
        } else if (hit.distance <= nearest.distance) {
            found.append({query, describe(hit)});
        }
    }

    [[nodiscard]] SCREE_HD RayHit describe(const PartHit& hit) const {
        if (hit.slot == kNone) {
            return {.distance = hit.distance};
        }
        return {bodies.id[hit.slot], toFloat3(hit.point), toFloat3(hit.normal), hit.distance,
                surfaceOf(hit.slot, hit.part)};
    }
};

/// Without kDetailed it gives only the nearest hits on primitives, and ignores no body. It then has the same bits, and
/// takes far fewer registers.
template <bool kDetailed>
struct CastRays : CastStage {
    static constexpr const char* kName = "cast rays";
    static constexpr u32 kMinBlocks = kDetailed ? 2 : 7;

    const Ray* rays;

    SCREE_HD void operator()(u32 i) const {
        const CastPath path(rays[i].origin, rays[i].direction, rays[i].length);
        PartHit nearest{path.limit};
        if (path.isValid()) {
            tree.walk({path.origin, Vec3(0), path.direction}, nearest.distance, [&](u32 slot) {
                if constexpr (kDetailed) {
                    castAtBody(i, slot, path, nearest);
                } else {
                    keepNearer(castAtPrimitive(slot, path), nearest);
                }
            });
        }
        if (hits != nullptr) {
            hits[i] = describe(withPoint(nearest, path));
        }
    }

private:
    SCREE_HD static PartHit withPoint(PartHit hit, const CastPath& path) {
        hit.point = mad(path.direction, hit.distance, path.origin);
        return hit;
    }

    [[nodiscard]] SCREE_HD PartHit castAtPrimitive(u32 slot, const CastPath& path) const {
        const BodyShapeData shapeData = bodies.shapeData[slot];
        const Transform transform = bodies.transform[slot];
        const Axes axes = axesOf(toQuat(transform.rotation));
        const PartRayHit hit =
            castRayAtPrimitive(kindOfPrimitive(shapeData.shape), shapeData.core, shapeData.radius,
                               axes.toLocal(path.origin - toVec3(transform.position)), axes.toLocal(path.direction));
        return {(groups & Filter{}.groups) != 0 ? hit.distance : kFar, slot, 0, axes.toWorld(hit.normal)};
    }

    SCREE_HD void castAtBody(u32 query, u32 slot, const CastPath& path, PartHit& nearest) const {
        if (!sees(slot)) {
            return;
        }
        if (!bodies.shapeData[slot].hasExtras) {
            return offer(query, withPoint(castAtPrimitive(slot, path), path), nearest);
        }
        const Vec3 origin = path.origin - bodies.centreOf(slot, bodies.transform[slot]);
        visitPartsAlong(bodies, slot, origin, 0, path.direction, nearest.distance, [&](u32 index, const Convex& part) {
            if (sees(slot, index)) {
                const PartRayHit hit = castRayAtPart(part, origin, path.direction);
                offer(query, withPoint({hit.distance, slot, index, hit.normal}, path), nearest);
            }
        });
    }
};

struct CastShapes : CastStage {
    static constexpr const char* kName = "cast shapes";
    static constexpr u32 kMinBlocks = 2;

    QueryShape shape;
    const ShapeCast* casts;

    /// A shape may rest a little way into its floor, as bodies do. If it then hits something, it is cast again to pass
    /// what is level with that floor.
    SCREE_HD void operator()(u32 i) const {
        const CastPath path(casts[i].from.position, casts[i].direction, casts[i].length);
        PartHit nearest{path.limit};
        float sunk = 0;
        SCREE_ROLLED
        for (u32 pass = 0; pass < 2 && (pass == 0 || (nearest.slot != kNone && (sunk > 0 || hits == nullptr)));
             ++pass) {
            nearest = {path.limit};
            sunk = sweep(path, unit(toQuat(casts[i].from.rotation)), sunk, nearest.distance,
                         [&](const PartHit& hit) { pass == 0 ? keepNearer(hit, nearest) : offer(i, hit, nearest); });
        }
        if (hits != nullptr) {
            hits[i] = describe(nearest);
        }
    }

private:
    /// Returns how far the shape starts within what it does not move into, up to the depth that contacts forgive.
    template <class Visit>
    SCREE_HD float sweep(const CastPath& path, Quat rotation, float sunk, const float& limit,
                         const Visit& visit) const {
        const float slop = slopFor(marginFor(shape.shapeData.halfThickness()));
        float deepest = 0;
        shape.walk(*this, path, rotation, limit, [&](u32 slot) {
            const Vec3 centre = bodies.centreOf(slot, bodies.transform[slot]);
            shape.placeParts(path.origin - centre, rotation, [&](const Convex& mover) {
                visitPartsAlong(bodies, slot, mover.centre, length(mover.halfExtents()), path.direction, limit,
                                [&](u32 index, const Convex& part) {
                                    if (sees(slot, index)) {
                                        const PartCastHit hit = castAtPart(part, mover, path.direction, limit, sunk);
                                        deepest = hit.sunk <= slop ? max(hit.sunk, deepest) : deepest;
                                        visit(PartHit{hit.distance, slot, index, hit.normal, centre + hit.point});
                                    }
                                });
            });
        });
        return deepest;
    }
};

}  // namespace scree
