#include "query/scene_queries.h"

#include <fmt/format.h>

#include "query/body_boxes.h"
#include "rigid/store/bodies/body_record.h"
#include "shapes/geometry.h"
#include "validation/input_validation.h"

namespace scree {
namespace {

// For BoxTree::stepsPerRound, as measured in a pile.
constexpr u32 kStepsBeforeCheapTests = 6;
constexpr u32 kStepsBeforeCostlyTests = 16;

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

std::vector<RayHit> SceneQueries::castRays(std::span<const Ray> rays, u64 groups) {
    const std::span<const Ray> uploaded = upload(rays, "ray");
    castRays(uploaded, reserveHits(rays.size()), groups);
    return backend_.memory().read(hits_.data(), rays.size());
}

std::vector<RayHit> SceneQueries::castShapes(const ShapeDef& shape, std::span<const ShapeCast> casts, u64 groups) {
    const std::span<const ShapeCast> uploaded = upload(casts, "cast");
    castShapes(shape, uploaded, reserveHits(casts.size()), groups);
    return backend_.memory().read(hits_.data(), casts.size());
}

std::vector<ShapeOverlap> SceneQueries::overlaps(const ShapeDef& shape, std::span<const Pose> poses, u64 groups) {
    const std::span<const Pose> uploaded = upload(poses, "pose");
    std::vector<ShapeOverlap> found =
        collector_.collect(static_cast<u32>(poses.size()), FindOverlaps{stage(shape, groups), uploaded.data(), {}});
    std::ranges::sort(found, {}, [](const ShapeOverlap& o) { return std::pair(o.query, o.body.index); });
    return found;
}

void SceneQueries::castRays(std::span<const Ray> rays, std::span<RayHit> hits, u64 groups) {
    const u32 count = checkArrays(rays, hits);
    CastStage common = stage(groups);
    if (store_.storage().isDetailed()) {
        backend_.forEach(count, CastRays<true>{common, rays.data(), hits.data()});
    } else {
        common.tree.stepsPerRound = kStepsBeforeCheapTests;
        backend_.forEach(count, CastRays<false>{common, rays.data(), hits.data()});
    }
}

void SceneQueries::castShapes(const ShapeDef& shape, std::span<const ShapeCast> casts, std::span<RayHit> hits,
                              u64 groups) {
    const u32 count = checkArrays(casts, hits);
    backend_.forEach(count, CastShapes{stage(shape, groups), casts.data(), hits.data()});
}

CastStage SceneQueries::stage(u64 groups) {
    queue_.awaitCommit();
    queue_.requireScratch();
    const BodyArrays bodies = store_.bodies().arrays();
    if (builtFor_ != queue_.revision()) {
        builtFor_.reset();
        const u32 count = store_.bodies().count();
        ScratchArena& scratch = queue_.storage().scratch();
        const ScratchArena::Scope scope(scratch);
        const BoxBodies leaves{bodies, scratch.take<TreeBox>(count)};
        backend_.forEach(count, leaves);
        backend_.runTask(tree_.rebuild(leaves.boxes, count, scratch));
        builtFor_ = queue_.revision();
    }
    BoxTree tree = tree_.view();
    tree.stepsPerRound = kStepsBeforeCostlyTests;
    return {bodies, tree, groups};
}

ShapeStage SceneQueries::stage(const ShapeDef& shape, u64 groups) {
    const BodyDef body{shape, Motion::Kinematic};
    validate(body);
    if (shape.type == ShapeType::Plane) {
        throw InputError("a plane cannot be the shape of a query");
    }
    BodyExtras extras = makeExtras(body);
    if (shape.geometry) {
        if (shape.geometry != cookedFrom_) {
            cookedFrom_.reset();
            const std::vector<std::byte> bytes = shape.geometry->form(false).set.cook();
            cooked_.resize(bytes.size());
            backend_.memory().write(cooked_.data(), bytes);
            cookedFrom_ = shape.geometry;
        }
        extras.cooked = reinterpret_cast<const CookedShape*>(cooked_.data());
    }
    return {stage(groups), makeRecord(body, 0).shapeData, extras};
}

}  // namespace scree
