#pragma once

#include "deformable/store/deformable_store.h"
#include "scree/queries.h"
#include "spatial/tree_building.h"

namespace scree::soft {

/// The box around each object's points, in the order of the ids. It waits for the steps in flight.
std::vector<Bounds> boundsOfEach(const DeformableStore& store);

/// Answers World's queries about deformables. Each waits for the steps in flight.
class PointQueries {
public:
    explicit PointQueries(DeformableStore& store) : store_(store) {}

    std::vector<std::optional<DeformableHit>> castRays(std::span<const Ray> rays, u64 groups);
    [[nodiscard]] std::vector<DeformableId> within(const Ball& ball) const;
    /// The box around their points and this one.
    [[nodiscard]] std::optional<Bounds> widen(std::optional<Bounds> bounds) const;

private:
    DeformableStore& store_;
    StepQueue& queue_ = store_.queue();
    BoxTreeStore tree_{queue_.backend().memory()};
    std::optional<u64> revisionOfTree_;
};

}  // namespace scree::soft
