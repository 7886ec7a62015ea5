#pragma once

#include "runtime/collector.h"
#include "runtime/step_queue.h"

namespace scree {

/// Answers the single queries that tools and overlays make, each by a look at every body or pair.
class Prober {
public:
    Prober(Backend& backend, StepQueue& queue, const BodyTable& table)
        : backend_(backend), queue_(queue), table_(table) {}

    std::vector<BodyId> bodiesWithin(const Ball& ball);
    std::optional<Bounds> extent();
    std::vector<ContactInfo> contactsOf(BodyId id);
    std::vector<ContactInfo> contactsWithin(const Ball& ball, u32 most);
    std::vector<GridBounds> boundsWithin(const Ball& ball, u32 most);
    std::vector<TriggerOverlap> triggerOverlaps();

private:
    /// Waits for the steps in flight.
    StepData settled();
    std::vector<ContactInfo> contacts(u32 onlySlot, const Ball& ball, u32 most);

    Backend& backend_;
    StepQueue& queue_;
    const BodyTable& table_;
    Collector collector_{backend_};
    Buffer<SharedBounds> bounds_{backend_.memory()};
};

}  // namespace scree
