#pragma once

#include "runtime/population.h"

namespace scree {

/// Answers World's queries: runs a probe, and turns the slots in its answer into ids.
class Prober {
public:
    Prober(Backend& backend, StepQueue& queue, const BodyTable& table)
        : backend_(backend), queue_(queue), table_(table) {}

    std::optional<RayHit> castRay(const Ray& ray);
    std::vector<BodyId> bodiesWithin(const Ball& ball);
    std::optional<Bounds> extent();
    std::vector<ContactInfo> contactsOf(BodyId id);
    std::vector<ContactInfo> contactsWithin(const Ball& ball, u32 most);
    std::vector<GridBounds> boundsWithin(const Ball& ball, u32 most);
    std::vector<TriggerOverlap> triggerOverlaps();

private:
    /// Waits for the steps in flight.
    StepData settled();
    template <class T, class Probe>
    std::vector<T> collect(u32 count, Probe probe, List<T> Probe::*list, u32 most = kNone);
    std::vector<ContactInfo> contacts(u32 onlySlot, const Ball& ball, u32 most);

    Backend& backend_;
    StepQueue& queue_;
    const BodyTable& table_;
    Buffer<u64> size_{backend_.memory()};
    Buffer<std::byte> answers_{backend_.memory()};  ///< Kept, since the sandbox asks in every frame.
};

}  // namespace scree
