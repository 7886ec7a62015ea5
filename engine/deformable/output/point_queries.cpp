#include "deformable/output/point_queries.h"

#include "deformable/output/output_stages.h"
#include "validation/input_validation.h"

namespace scree::soft {

std::vector<Bounds> boundsOfEach(const DeformableStore& store) {
    store.queue().awaitAll();
    std::vector<Bounds> bounds(store.count());
    if (bounds.empty()) {
        return bounds;
    }
    Backend& backend = store.queue().backend();
    ScratchArena& scratch = store.queue().storage().scratch();
    const ScratchArena::Scope scope(scratch);
    const BoundObjects stage{store.arrays().positions, scratch.take<AtomicBounds>(store.count())};
    backend.clear(stage.bounds, store.count());
    backend.forEach(store.arrays().pointCount, stage);
    std::ranges::transform(backend.memory().read(stage.bounds, store.count()), bounds.begin(),
                           [](const AtomicBounds& box) {
                               return Bounds{toFloat3(box.low()), toFloat3(box.high())};
                           });
    return bounds;
}

std::vector<std::optional<DeformableHit>> PointQueries::castRays(std::span<const Ray> rays, u64 groups) {
    requireAtMost(rays.size(), kMaxQueries, "queries");
    validateEach(rays, "ray");
    queue_.awaitAll();
    std::vector<std::optional<DeformableHit>> hits(rays.size());
    if (store_.batch() == nullptr || rays.empty()) {
        return hits;
    }
    Backend& backend = queue_.backend();
    ScratchArena& scratch = queue_.storage().scratch();
    const ScratchArena::Scope scope(scratch);
    const DeformableArrays all = store_.arrays();
    if (revisionOfTree_ != queue_.revision()) {
        auto* boxes = scratch.take<TreeBox>(all.primitiveCount);
        backend.forEach(all.primitiveCount, BoxPrimitives{all, boxes});
        backend.runTask(tree_.rebuild(boxes, all.primitiveCount, scratch));
        revisionOfTree_ = queue_.revision();
    }
    const CastAtPrimitives cast{all, tree_.view(), groups, scratch.upload(rays),
                                scratch.take<PrimitiveHit>(rays.size())};
    backend.forEach(static_cast<u32>(rays.size()), cast);
    const std::vector<PrimitiveHit> found = backend.memory().read(cast.hits, rays.size());
    const std::vector<Object>& objects = store_.batch()->objects();
    for (std::size_t i = 0; i < rays.size(); ++i) {
        if (const PrimitiveHit& hit = found[i]; hit.primitive != kNone) {
            const auto place =
                std::ranges::upper_bound(objects, hit.primitive, {}, &Object::firstPrimitive) - objects.begin() - 1;
            const CastPath path(rays[i].origin, rays[i].direction, rays[i].length);
            hits[i] = {store_.all()[place].id, hit.point - objects[place].points.begin,
                       toFloat3(mad(path.direction, hit.distance, path.origin)), toFloat3(hit.normal), hit.distance};
        }
    }
    return hits;
}

std::vector<DeformableId> PointQueries::within(const Ball& ball) const {
    validate(ball);
    queue_.awaitAll();
    const std::vector<PointState> points = store_.readPoints({0, store_.count()});
    std::vector<DeformableId> ids;
    for (u32 place = 0; place < store_.count(); ++place) {
        const Range own = store_.batch()->objects()[place].points;
        if (std::ranges::any_of(std::span(points).subspan(own.begin, own.size()), [&](const PointState& point) {
                return shareWithin(ball, toVec3(point.position)) >= 0;
            })) {
            ids.push_back(store_.all()[place].id);
        }
    }
    return ids;
}

std::optional<Bounds> PointQueries::widen(std::optional<Bounds> bounds) const {
    for (const Bounds& own : boundsOfEach(store_)) {
        const Bounds before = bounds.value_or(own);
        bounds = {toFloat3(min(toVec3(own.low), toVec3(before.low))),
                  toFloat3(max(toVec3(own.high), toVec3(before.high)))};
    }
    return bounds;
}

}  // namespace scree::soft
