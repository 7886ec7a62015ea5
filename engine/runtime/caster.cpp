#include "runtime/caster.h"

#include <fmt/format.h>

#include <bit>

#include "runtime/body_record.h"
#include "shapes/geometry.h"
#include "world/input_validation.h"

namespace scree {
namespace {

// For BodyTree::stepsPerRound, as measured in a pile.
constexpr u32 kStepsBeforeCheapTests = 6;
constexpr u32 kStepsBeforeCostlyTests = 16;

}  // namespace

template <class Query>
std::span<const Query> Caster::upload(std::span<const Query> queries, const char* what) {
    requireAtMost(queries.size(), kMaxQueries, "queries");
    validateEach(queries, what);
    queries_.reserve(queries.size_bytes());
    backend_.memory().upload(queries_.data(), queries.data(), queries.size_bytes());
    return {reinterpret_cast<const Query*>(queries_.data()), queries.size()};
}

template <class Query>
u32 Caster::checkArrays(std::span<const Query> queries, std::span<RayHit> hits) const {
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

std::span<RayHit> Caster::roomForHits(std::size_t count) {
    hits_.reserve(count);
    return {hits_.data(), count};
}

std::vector<RayHit> Caster::castRays(std::span<const Ray> rays, u64 groups) {
    const std::span<const Ray> uploaded = upload(rays, "ray");
    castRays(uploaded, roomForHits(rays.size()), groups);
    return backend_.memory().read(hits_.data(), rays.size());
}

std::vector<RayHit> Caster::castShapes(const ShapeDef& shape, std::span<const ShapeCast> casts, u64 groups) {
    const std::span<const ShapeCast> uploaded = upload(casts, "cast");
    castShapes(shape, uploaded, roomForHits(casts.size()), groups);
    return backend_.memory().read(hits_.data(), casts.size());
}

std::vector<ShapeOverlap> Caster::overlaps(const ShapeDef& shape, std::span<const Pose> poses, u64 groups) {
    const std::span<const Pose> uploaded = upload(poses, "pose");
    std::vector<ShapeOverlap> found = collector_.collect(
        static_cast<u32>(poses.size()), FindOverlaps{stage(shape, groups), uploaded.data(), {}}, &FindOverlaps::found);
    std::ranges::sort(found, {}, [](const ShapeOverlap& o) { return std::pair(o.query, o.body.index); });
    return found;
}

void Caster::castRays(std::span<const Ray> rays, std::span<RayHit> hits, u64 groups) {
    const u32 count = checkArrays(rays, hits);
    CastStage common = stage(groups);
    common.tree.stepsPerRound = queue_.room().detailed ? kStepsBeforeCostlyTests : kStepsBeforeCheapTests;
    backend_.edit(count, queue_.room().detailed ? Edit(CastRays<true>{common, rays.data(), hits.data()})
                                                : Edit(CastRays<false>{common, rays.data(), hits.data()}));
}

void Caster::castShapes(const ShapeDef& shape, std::span<const ShapeCast> casts, std::span<RayHit> hits, u64 groups) {
    const u32 count = checkArrays(casts, hits);
    backend_.edit(count, CastShapes{stage(shape, groups), casts.data(), hits.data()});
}

CastStage Caster::stage(u64 groups) {
    queue_.secure();
    const StepData data = queue_.views();
    const u32 room = std::bit_ceil(std::max(queue_.bodyCount(), 2U));
    const u32 leaves = 2 * room;
    const bool isStale = builtFor_ != queue_.revision();
    if (isStale) {
        census_.resize(1);
        nodes_.resize(std::size_t{2} * leaves);
        places_.resize(room);
        for (Buffer<u32>* slots : {&planes_, &sortScratch_, &sortedSlots_}) {
            slots->resize(room);
        }
    }
    const BodyTree tree{nodes_.data(),
                        leaves,
                        {planes_.data(), &census_.data()->planes, room},
                        &census_.data()->large,
                        kStepsBeforeCostlyTests};
    if (isStale) {
        build(data, tree);
        builtFor_ = queue_.revision();
    }
    return {data.bodies, tree, groups};
}

ShapeStage Caster::stage(const ShapeDef& shape, u64 groups) {
    const BodyDef body{shape, Motion::Kinematic};
    validate(body);
    if (shape.type == ShapeType::Plane) {
        throw InputError("a plane cannot be the shape of a query");
    }
    Detail detail = makeDetail(body);
    if (shape.geometry) {
        if (shape.geometry != cookedFrom_) {
            cookedFrom_.reset();
            const std::vector<std::byte> bytes = shape.geometry->form(false).set.cook();
            cooked_.resize(bytes.size());
            backend_.memory().write(cooked_.data(), bytes);
            cookedFrom_ = shape.geometry;
        }
        detail.cooked = reinterpret_cast<const CookedShape*>(cooked_.data());
    }
    return {stage(groups), makeRecord(body, 0).surface, detail};
}

void Caster::build(const StepData& data, const BodyTree& tree) {
    const u32 count = queue_.bodyCount();
    backend_.clear(census_.data());
    backend_.edit(count, TakeCensus{data.bodies, census_.data(), tree.planes});
    backend_.edit(count, PlaceOnCurve{data.bodies, count, census_.data(), places_.data()});
    backend_.edit(count,
                  SortJob<SlotsAlongCurve>{
                      {places_.data()}, {&data.control->bodyCount, count}, sortScratch_.data(), sortedSlots_.data()});
    backend_.edit(tree.firstLeaf, FillLeaves{data.bodies, sortedSlots_.data(), count, tree});
    for (u32 first = tree.firstLeaf / 2; first > 2; first /= 2) {  // No walk looks at a root's own box.
        backend_.edit(first, JoinBoxes{tree.nodes, first});
    }
}

}  // namespace scree
