#include "query/scene_queries.h"

#include <fmt/format.h>

#include "query/overlap_stage.h"
#include "rigid/store/bodies/body_record.h"
#include "shapes/flattening.h"
#include "validation/input_validation.h"

namespace scree {
namespace {

// For BoxTree::stepsPerRound, as measured in a pile.
constexpr u32 kStepsBeforeCheapTests = 6;
constexpr u32 kStepsBeforeCostlyTests = 16;

/// Sorts hits by query and distance. It keeps the first of each child, and if `byTriangle` also those of its other
/// triangles, but for a second at the same place, as on an edge.
std::vector<std::vector<RayHit>> groupByQuery(std::vector<ListedHit> found, std::size_t queries, bool byTriangle) {
    const auto childOf = [](const ListedHit& listed) {
        return std::tuple(listed.query, listed.hit.body.index, listed.hit.surface.child);
    };
    std::ranges::sort(found, {}, [&](const ListedHit& listed) {
        const RayHit& hit = listed.hit;
        return std::tuple(childOf(listed), hit.distance, hit.surface.triangle, hit.normal.x, hit.normal.y,
                          hit.normal.z);
    });
    const auto repeats = std::unique(found.begin(), found.end(), [&](const ListedHit& kept, const ListedHit& next) {
        constexpr float kSamePlace = 1.00001F;
        return childOf(kept) == childOf(next) &&
               (!byTriangle || kept.hit.surface.triangle == next.hit.surface.triangle ||
                next.hit.distance <= kSamePlace * kept.hit.distance);
    });
    found.erase(repeats, found.end());
    std::ranges::stable_sort(found, {}, [](const ListedHit& listed) { return listed.hit.distance; });
    std::vector<std::vector<RayHit>> grouped(queries);
    for (const auto& [query, hit] : found) {
        grouped[query].push_back(hit);
    }
    return grouped;
}

}  // namespace

template <class Query>
std::span<const Query> SceneQueries::upload(std::span<const Query> queries, const char* what) {
    requireAtMost(queries.size(), kMaxQueries, "queries");
    validateEach(queries, what);
    queries_.reserve(queries.size_bytes());
    backend_.memory().upload(queries_.data(), queries.data(), queries.size_bytes());
    return {reinterpret_cast<const Query*>(queries_.data()), queries.size()};
}

template <class Query>
u32 SceneQueries::checkArrays(std::span<const Query> queries, std::span<RayHit> hits) const {
    requireAtMost(queries.size(), kMaxQueries, "queries");
    if (hits.size() != queries.size()) {
        throw InputError(fmt::format("{} queries need as many hits, not {}", queries.size(), hits.size()));
    }
    if (!queries.empty()) {
        backend_.requireReachable(queries.data(), "queries");
        backend_.requireReachable(hits.data(), "hits");
    }
    return static_cast<u32>(queries.size());
}

std::span<RayHit> SceneQueries::reserveHits(std::size_t count) {
    hits_.reserve(count);
    return {hits_.data(), count};
}

std::vector<RayHit> SceneQueries::castRays(std::span<const Ray> rays, const QueryFilter& filter) {
    const std::span<const Ray> uploaded = upload(rays, "ray");
    castRays(uploaded, reserveHits(rays.size()), filter);
    return backend_.memory().read(hits_.data(), rays.size());
}

std::vector<RayHit> SceneQueries::castShapes(const ShapeDef& shape, std::span<const ShapeCast> casts,
                                             const QueryFilter& filter) {
    const std::span<const ShapeCast> uploaded = upload(casts, "cast");
    castShapes(shape, uploaded, reserveHits(casts.size()), filter);
    return backend_.memory().read(hits_.data(), casts.size());
}

std::vector<std::vector<RayHit>> SceneQueries::castRaysThrough(std::span<const Ray> rays, const QueryFilter& filter) {
    const Ray* uploaded = upload(rays, "ray").data();
    const CastRays<true> cast{{stage(filter, kStepsBeforeCostlyTests), nullptr}, uploaded};
    return groupByQuery(collector_.collect(static_cast<u32>(rays.size()), cast), rays.size(), true);
}

std::vector<std::vector<RayHit>> SceneQueries::castShapesThrough(const ShapeDef& shape,
                                                                 std::span<const ShapeCast> casts,
                                                                 const QueryFilter& filter) {
    const ShapeCast* uploaded = upload(casts, "cast").data();
    const CastShapes cast{{stage(filter, kStepsBeforeCostlyTests), nullptr}, upload(shape), uploaded};
    return groupByQuery(collector_.collect(static_cast<u32>(casts.size()), cast), casts.size(), false);
}

std::vector<ShapeOverlap> SceneQueries::overlaps(const ShapeDef& shape, std::span<const Pose> poses,
                                                 const QueryFilter& filter) {
    const Pose* uploaded = upload(poses, "pose").data();
    std::vector<ShapeOverlap> found = collector_.collect(
        static_cast<u32>(poses.size()), FindOverlaps{stage(filter, kStepsBeforeCostlyTests), upload(shape), uploaded});
    std::ranges::sort(found, {}, [](const ShapeOverlap& o) { return std::pair(o.query, o.body.index); });
    return found;
}

void SceneQueries::castRays(std::span<const Ray> rays, std::span<RayHit> hits, const QueryFilter& filter) {
    const u32 count = checkArrays(rays, hits);
    if (store_.storage().isDetailed() || !filter.ignored.empty()) {
        backend_.forEach(count, CastRays<true>{{stage(filter, kStepsBeforeCostlyTests), hits.data()}, rays.data()});
    } else {
        backend_.forEach(count, CastRays<false>{{stage(filter, kStepsBeforeCheapTests), hits.data()}, rays.data()});
    }
}

void SceneQueries::castShapes(const ShapeDef& shape, std::span<const ShapeCast> casts, std::span<RayHit> hits,
                              const QueryFilter& filter) {
    const u32 count = checkArrays(casts, hits);
    backend_.forEach(count,
                     CastShapes{{stage(filter, kStepsBeforeCostlyTests), hits.data()}, upload(shape), casts.data()});
}

QueryStage SceneQueries::stage(const QueryFilter& filter, u32 stepsPerRound) {
    queue_.awaitCommit();
    queue_.requireScratch();
    const BodyTable& table = store_.bodies().table();
    std::vector<u32> ignored;
    for (const BodyId id : filter.ignored) {
        if (table.contains(id)) {
            ignored.push_back(table.slotOf(id));
        }
    }
    if (!ignored.empty()) {
        std::ranges::sort(ignored);
        ignored_.reserve(ignored.size());
        backend_.memory().write(ignored_.data(), ignored);
    }
    return {store_.bodies().arrays(), tree_.update(stepsPerRound),     filter.groups, filter.seesTriggers,
            ignored_.data(),          static_cast<u32>(ignored.size())};
}

QueryShape SceneQueries::upload(const ShapeDef& shape) {
    const BodyDef body{shape, Motion::Kinematic};
    validate(body);
    if (shape.type == ShapeType::Plane) {
        throw InputError("a plane cannot be the shape of a query");
    }
    BodyExtras extras = makeExtras(body);
    if (shape.geometry) {
        if (shape.geometry != cookedFrom_) {
            cookedFrom_.reset();
            partsOf(*shape.geometry, false).cookInto(cooked_, backend_.memory(), !backend_.onGpu());
            cookedFrom_ = shape.geometry;
        }
        extras.cooked = reinterpret_cast<const CookedShape*>(cooked_.data());
    }
    return {makeRecord(body, 0).shapeData, extras};
}

}  // namespace scree
