#include "runtime/caster.h"

#include <fmt/format.h>

#include <bit>

#include "runtime/body_record.h"
#include "runtime/validation.h"
#include "shapes/geometry.h"

namespace scree {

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
    const CastStage common = stage(groups);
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
    const u32 leaves = std::bit_ceil(std::max(queue_.bodyCount(), 2U));
    const bool isStale = builtFor_ != queue_.revision();
    if (isStale) {
        header_.resize(1);
        nodes_.resize(std::size_t{2} * leaves);
        places_.resize(leaves);
        for (Buffer<u32>* slots : {&planes_, &sortScratch_, &sortedSlots_}) {
            slots->resize(leaves);
        }
    }
    const BodyTree tree{nodes_.data(), leaves, {planes_.data(), &header_.data()->planeCount, leaves}};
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
    SharedBounds* centres = &header_.data()->centres;
    backend_.clear(header_.data());
    backend_.edit(count, BoundCentres{data.bodies, centres, tree.planes});
    backend_.edit(count, PlaceOnCurve{data.bodies.transform, centres, places_.data()});
    backend_.edit(count,
                  SortJob<SlotsAlongCurve>{
                      {places_.data()}, {&data.control->bodyCount, count}, sortScratch_.data(), sortedSlots_.data()});
    backend_.edit(tree.firstLeaf, FillLeaves{data.bodies, sortedSlots_.data(), count, tree.nodes + tree.firstLeaf});
    for (u32 first = tree.firstLeaf / 2; first > 1; first /= 2) {  // No walk looks at the root's own box.
        backend_.edit(first, JoinBoxes{tree.nodes, first});
    }
}

}  // namespace scree
