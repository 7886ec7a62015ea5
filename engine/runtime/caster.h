#pragma once

#include "runtime/collector.h"
#include "runtime/step_queue.h"

namespace scree {

/// Answers batches of rays, shape casts and overlap queries, with a tree that it builds when the world has changed.
class Caster {
public:
    Caster(Backend& backend, StepQueue& queue) : backend_(backend), queue_(queue) {}

    std::vector<RayHit> castRays(std::span<const Ray> rays, u64 groups);
    std::vector<RayHit> castShapes(const ShapeDef& shape, std::span<const ShapeCast> casts, u64 groups);
    std::vector<ShapeOverlap> overlaps(const ShapeDef& shape, std::span<const Pose> poses, u64 groups);

    /// The same with arrays in the backend's memory. These only enqueue the work.
    void castRays(std::span<const Ray> rays, std::span<RayHit> hits, u64 groups);
    void castShapes(const ShapeDef& shape, std::span<const ShapeCast> casts, std::span<RayHit> hits, u64 groups);

private:
    CastStage stage(u64 groups);
    ShapeStage stage(const ShapeDef& shape, u64 groups);
    void build(const StepData& data, const BodyTree& tree);
    template <class Query>
    std::span<const Query> upload(std::span<const Query> queries, const char* what);
    template <class Query>
    u32 checkArrays(std::span<const Query> queries, std::span<RayHit> hits) const;
    std::span<RayHit> roomForHits(std::size_t count);

    Backend& backend_;
    StepQueue& queue_;
    std::optional<u64> builtFor_;  ///< The queue's revision.
    Buffer<TreeCensus> census_{backend_.memory()};
    Buffer<TreeBox> nodes_{backend_.memory()};
    Buffer<u64> places_{backend_.memory()};
    Buffer<u32> planes_{backend_.memory()}, sortScratch_{backend_.memory()}, sortedSlots_{backend_.memory()};

    std::shared_ptr<const Geometry> cookedFrom_;
    Buffer<std::byte> cooked_{backend_.memory()};
    Buffer<std::byte> queries_{backend_.memory()};
    Buffer<RayHit> hits_{backend_.memory()};
    Collector collector_{backend_};
};

}  // namespace scree
