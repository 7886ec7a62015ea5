#pragma once

#include "query/body_tree_store.h"
#include "query/cast_stages.h"
#include "query/result_collector.h"

namespace scree {

/// Answers batches of rays, shape casts and overlap queries, as World describes them.
class SceneQueries {
public:
    explicit SceneQueries(RigidStore& store) : store_(store) {}

    std::vector<RayHit> castRays(std::span<const Ray> rays, const QueryFilter& filter);
    std::vector<RayHit> castShapes(const ShapeDef& shape, std::span<const ShapeCast> casts, const QueryFilter& filter);
    std::vector<std::vector<RayHit>> castRaysThrough(std::span<const Ray> rays, const QueryFilter& filter);
    std::vector<std::vector<RayHit>> castShapesThrough(const ShapeDef& shape, std::span<const ShapeCast> casts,
                                                       const QueryFilter& filter);
    std::vector<ShapeOverlap> overlaps(const ShapeDef& shape, std::span<const Pose> poses, const QueryFilter& filter);

    /// With arrays in the backend's memory. These only enqueue the work.
    void castRays(std::span<const Ray> rays, std::span<RayHit> hits, const QueryFilter& filter);
    void castShapes(const ShapeDef& shape, std::span<const ShapeCast> casts, std::span<RayHit> hits,
                    const QueryFilter& filter);

private:
    QueryStage stage(const QueryFilter& filter, u32 stepsPerRound);
    QueryShape upload(const ShapeDef& shape);
    template <class Query>
    std::span<const Query> upload(std::span<const Query> queries, const char* what);
    template <class Query>
    u32 checkArrays(std::span<const Query> queries, std::span<RayHit> hits) const;
    std::span<RayHit> reserveHits(std::size_t count);

    RigidStore& store_;
    StepQueue& queue_ = store_.queue();
    Backend& backend_ = queue_.backend();
    BodyTreeStore tree_{store_};

    std::shared_ptr<const Geometry> cookedFrom_;
    Buffer<std::byte> cooked_{backend_.memory()};
    Buffer<std::byte> queries_{backend_.memory()};
    Buffer<u32> ignored_{backend_.memory()};
    Buffer<RayHit> hits_{backend_.memory()};
    ResultCollector collector_{backend_};
};

}  // namespace scree
