#pragma once

#include "query/cast_stages.h"
#include "query/result_collector.h"
#include "rigid/store/rigid_store.h"

namespace scree {

/// Answers batches of rays, shape casts and overlap queries, with a tree that it builds when the world has changed.
class SceneQueries {
public:
    explicit SceneQueries(RigidStore& store) : store_(store) {}

    std::vector<RayHit> castRays(std::span<const Ray> rays, u64 groups);
    std::vector<RayHit> castShapes(const ShapeDef& shape, std::span<const ShapeCast> casts, u64 groups);
    std::vector<ShapeOverlap> overlaps(const ShapeDef& shape, std::span<const Pose> poses, u64 groups);

    /// The same with arrays in the backend's memory. These only enqueue the work.
    void castRays(std::span<const Ray> rays, std::span<RayHit> hits, u64 groups);
    void castShapes(const ShapeDef& shape, std::span<const ShapeCast> casts, std::span<RayHit> hits, u64 groups);

private:
    CastStage stage(u64 groups);
    ShapeStage stage(const ShapeDef& shape, u64 groups);
    template <class Query>
    std::span<const Query> upload(std::span<const Query> queries, const char* what);
    template <class Query>
    u32 checkArrays(std::span<const Query> queries, std::span<RayHit> hits) const;
    std::span<RayHit> reserveHits(std::size_t count);

    RigidStore& store_;
    StepQueue& queue_ = store_.queue();
    Backend& backend_ = queue_.backend();
    std::optional<u64> builtFor_;  ///< The queue's revision.
    BoxTreeStore tree_{backend_.memory()};

    std::shared_ptr<const Geometry> cookedFrom_;
    Buffer<std::byte> cooked_{backend_.memory()};
    Buffer<std::byte> queries_{backend_.memory()};
    Buffer<RayHit> hits_{backend_.memory()};
    ResultCollector collector_{backend_};
};

}  // namespace scree
