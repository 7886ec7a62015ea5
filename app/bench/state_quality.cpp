#include "app/bench/state_quality.h"

#include <algorithm>
#include <array>
#include <set>

#include "app/profiling/timings.h"
#include "collision/part_sweep.h"
#include "exec/columns.h"
#include "exec/cpu/host_memory.h"
#include "rigid/step/contacts/part_pairs.h"
#include "rigid/step/step_settings.h"
#include "rigid/store/bodies/body_record.h"
#include "rigid/store/bodies/shape_store.h"

namespace scree {
namespace {

/// The bodies in their final poses, as the narrow phase takes them. A collider's id is its body's index in the scene.
class FinalColliders {
public:
    FinalColliders(std::span<const BodyDef> start, std::span<const BodyState> now)
        : rows_(layoutOf<BodyArrays>(), start.size(), ColumnChoice::All) {
        for (u32 i = 0; i < start.size(); ++i) {
            writeBodyRow(arrays_, i, start[i], {i, 0}, shapes_);
            arrays_.transform[i] = {now[i].position, i, now[i].rotation};
            arrays_.velocity[i] = {};
        }
    }

    [[nodiscard]] Collider collider(u32 i) const { return colliderOf(arrays_, i, {Vec3(0), 0, 0, 0}); }

    [[nodiscard]] float distanceBetween(const Collider& a, const Collider& b) const {
        const u32 slotA = a.order & kSlotMask;
        const u32 slotB = b.order & kSlotMask;
        if (!arrays_.shapeData[slotA].inParts && !arrays_.shapeData[slotB].inParts) {
            return (a.order <= b.order ? PrimitiveSweep(a, b) : PrimitiveSweep(b, a)).separation().distance;
        }
        const PartSweep partSweep{arrays_.shapeOf(slotA), arrays_.shapeOf(slotB), a, b};
        float least = kFar;
        partSweep.visitNear([&](u32 partA, u32 partB) {
            if (!partSweep.isTrigger(partA, partB)) {
                least = min(least, partSweep.sweptPair(partA, partB, Vec3(0)).separation().distance);
            }
        });
        return least;
    }

    /// Only planes, boxes, spheres and capsules are tested. Other shapes contain no point.
    [[nodiscard]] bool containsPoint(const Collider& solid, Vec3 point) const {
        const Vec3 local = axesOf(solid.rotation).toLocal(point - solid.position);
        return !arrays_.shapeData[solid.order & kSlotMask].inParts &&
               (solid.shape() == ShapeType::Plane ? local.y < 0
                                                  : length(outsideBox(local, solid.core)) <= solid.radius);
    }

private:
    HostMemory memory_;
    ShapeStore shapes_{memory_};
    HostRows rows_;
    BodyArrays arrays_ = rows_.view<BodyArrays>();
};

float boundingRadius(const Collider& collider) {
    return collider.shape() == ShapeType::Plane ? kFar : length(collider.core) + collider.radius;
}

/// Calls `visit` for every two bodies that are near enough to touch, and some that are not.
template <class Visit>
void forEachNearPair(std::vector<Collider>& bodies, const Visit& visit) {
    float reach = 0;
    for (const Collider& body : bodies) {
        reach = max(reach, 2 * boundingRadius(body));
    }
    using CellKey = std::array<float, 3>;
    const auto keyOf = [&](const Collider& body) {
        return CellKey{std::floor(body.position.x / reach), std::floor(body.position.y / reach), body.position.z};
    };
    std::sort(bodies.begin(), bodies.end(), [&](const auto& a, const auto& b) { return keyOf(a) < keyOf(b); });
    for (auto body = bodies.begin(); body != bodies.end(); ++body) {
        const auto [x, y, z] = keyOf(*body);
        for (const auto& [dx, dy] : std::array<std::array<float, 2>, 5>{{{0, 0}, {0, 1}, {1, -1}, {1, 0}, {1, 1}}}) {
            auto other = std::lower_bound(body + 1, bodies.end(), CellKey{x + dx, y + dy, z - reach},
                                          [&](const Collider& c, const CellKey& place) { return keyOf(c) < place; });
            for (; other != bodies.end() && keyOf(*other) <= CellKey{x + dx, y + dy, z + reach}; ++other) {
                visit(*body, *other);
            }
        }
    }
}

/// The speed and the height are sums until all have been added.
void addMotion(StateQuality& quality, Float3 start, Float3 position, Float3 velocity) {
    quality.speedRms += squared(toVec3(velocity));
    quality.meanHeight += position.y;
    quality.movedMax = std::max<double>(quality.movedMax, length(toVec3(position) - toVec3(start)));
}

}  // namespace

StateQuality measureQuality(std::span<const BodyDef> start, std::span<const BodyState> now,
                            std::span<const JointDef> joints, std::span<const PointState> pointsAtStart,
                            std::span<const PointState> pointsNow) {
    const FinalColliders colliders(start, now);
    std::set<u64> exempt;
    for (const JointDef& joint : joints) {
        if (!joint.collide && joint.bodyA && joint.bodyB) {
            exempt.insert(JointedPair::keyOf(joint.bodyA->index, joint.bodyB->index));
        }
    }
    StateQuality quality;
    std::vector<Collider> fixed;
    std::vector<Collider> moving;
    for (u32 i = 0; i < start.size(); ++i) {
        const Vec3 position = toVec3(now[i].position);
        if (!std::isfinite(squared(position))) {
            ++quality.lost;
        } else if (start[i].motion != Motion::Dynamic) {
            fixed.push_back(colliders.collider(i));
        } else {
            moving.push_back(colliders.collider(i));
            addMotion(quality, start[i].position, now[i].position, now[i].velocity);
        }
    }
    for (std::size_t i = 0; i < pointsNow.size(); ++i) {
        addMotion(quality, pointsAtStart[i].position, pointsNow[i].position, pointsNow[i].velocity);
    }
    const auto count = static_cast<double>(std::max<std::size_t>(moving.size() + pointsNow.size(), 1));
    quality.speedRms = std::sqrt(quality.speedRms / count);
    quality.meanHeight /= count;

    std::vector<double> overlaps;
    const auto measure = [&](const Collider& a, const Collider& b) {
        if (length(a.position - b.position) > boundingRadius(a) + boundingRadius(b) ||
            exempt.contains(JointedPair::keyOf(a.order & kSlotMask, b.order & kSlotMask))) {
            return;
        }
        if (const float distance = colliders.distanceBetween(a, b); distance < 0) {
            overlaps.push_back(-1000.0 * distance);
        }
    };
    for (const Collider& body : moving) {
        std::for_each(fixed.begin(), fixed.end(), [&](const Collider& solid) { measure(solid, body); });
        quality.lost += static_cast<std::size_t>(std::any_of(fixed.begin(), fixed.end(), [&](const Collider& solid) {
            return colliders.containsPoint(solid, body.position);
        }));
    }
    forEachNearPair(moving, measure);
    const StepSummary spread = summarise(overlaps);
    quality.overlapMean = spread.mean;
    quality.overlapP99 = spread.p99;
    quality.overlapMax = spread.max;
    return quality;
}

}  // namespace scree
