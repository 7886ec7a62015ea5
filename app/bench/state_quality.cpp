#include "app/bench/state_quality.h"

#include <algorithm>

#include "app/timings.h"
#include "collision/encounter.h"
#include "runtime/body_record.h"

namespace scree {
namespace {

Collider colliderOf(BodyDef body, const BodyState& state) {
    body.position = state.position;
    body.rotation = state.rotation;
    const BodyRecord record = makeRecord(body, 0);
    return makeCollider(record.transform, record.velocity, record.surface, {Vec3(0), 0, 0, 0});
}

float boundOf(const Collider& collider) {
    return collider.shape() == ShapeType::Plane ? kFar : length(collider.core) + collider.radius;
}

float distanceBetween(const Collider& a, const Collider& b) {
    if (length(a.position - b.position) > boundOf(a) + boundOf(b)) {
        return kFar;
    }
    return (a.order <= b.order ? Encounter(a, b) : Encounter(b, a)).separation().distance;
}

bool holdsPoint(const Collider& solid, Vec3 point) {
    const Vec3 local = axesOf(solid.rotation).toLocal(point - solid.position);
    return solid.shape() == ShapeType::Plane ? local.y < 0 : length(outsideBox(local, solid.core)) <= solid.radius;
}

/// Calls `visit` for every two bodies that are near enough to touch, and some that are not.
template <class Visit>
void forNeighbours(std::vector<Collider>& bodies, const Visit& visit) {
    float reach = 0;
    for (const Collider& body : bodies) {
        reach = greater(reach, 2 * boundOf(body));
    }
    using Place = std::array<float, 3>;
    const auto placeOf = [&](const Collider& body) {
        return Place{std::floor(body.position.x / reach), std::floor(body.position.y / reach), body.position.z};
    };
    std::sort(bodies.begin(), bodies.end(), [&](const auto& a, const auto& b) { return placeOf(a) < placeOf(b); });
    for (auto body = bodies.begin(); body != bodies.end(); ++body) {
        const auto [x, y, z] = placeOf(*body);
        for (const auto& [dx, dy] : std::array<std::array<float, 2>, 5>{{{0, 0}, {0, 1}, {1, -1}, {1, 0}, {1, 1}}}) {
            auto other = std::lower_bound(body + 1, bodies.end(), Place{x + dx, y + dy, z - reach},
                                          [&](const Collider& c, const Place& place) { return placeOf(c) < place; });
            for (; other != bodies.end() && placeOf(*other) <= Place{x + dx, y + dy, z + reach}; ++other) {
                visit(*body, *other);
            }
        }
    }
}

}  // namespace

StateQuality judgeState(std::span<const BodyDef> start, std::span<const BodyState> now) {
    StateQuality quality;
    std::vector<Collider> fixed;
    std::vector<Collider> moving;
    for (std::size_t i = 0; i < start.size(); ++i) {
        const Vec3 position = toVec3(now[i].position);
        if (!std::isfinite(squared(position))) {
            ++quality.lost;
        } else if (start[i].motion != Motion::Dynamic) {
            fixed.push_back(colliderOf(start[i], now[i]));
        } else {
            moving.push_back(colliderOf(start[i], now[i]));
            quality.speedRms += squared(toVec3(now[i].velocity));
            quality.meanHeight += position.y;
            quality.movedMax = std::max<double>(quality.movedMax, length(position - toVec3(start[i].position)));
        }
    }
    const auto count = static_cast<double>(std::max<std::size_t>(moving.size(), 1));
    quality.speedRms = std::sqrt(quality.speedRms / count);
    quality.meanHeight /= count;

    std::vector<double> overlaps;
    const auto measure = [&](const Collider& a, const Collider& b) {
        if (const float distance = distanceBetween(a, b); distance < 0) {
            overlaps.push_back(-1000.0 * distance);
        }
    };
    for (const Collider& body : moving) {
        std::for_each(fixed.begin(), fixed.end(), [&](const Collider& solid) { measure(solid, body); });
        quality.lost += static_cast<std::size_t>(std::any_of(
            fixed.begin(), fixed.end(), [&](const Collider& solid) { return holdsPoint(solid, body.position); }));
    }
    forNeighbours(moving, measure);
    const StepSummary spread = summarise(overlaps);
    quality.overlapMean = spread.mean;
    quality.overlapP99 = spread.p99;
    quality.overlapMax = spread.max;
    return quality;
}

}  // namespace scree
