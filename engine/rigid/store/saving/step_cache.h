#pragma once

#include <vector>

#include "rigid/store/dormant/dormant_bodies.h"

namespace scree {

/// A host copy of what one step hands to the next: the cache part of a snapshot.
struct StepCache {
    PersistentState persistent{};
    HostRows bodies{};  ///< The columns of BodyArrays that are kSaved.
    std::vector<SavedPair> pairs{};
    JointList joints{};  ///< Only states and impulses, which a JointBatch reads and writes.

    /// No step may be in flight during these two, which leave out the joints.
    static StepCache read(StepQueue& queue, const RigidStorage& storage, const DormantBodies& dormant, u32 bodyCount);
    /// It fits in the step's scratch, so it cannot run out of memory and leave a world half written.
    void write(StepQueue& queue, const RigidStorage& storage) const;

    [[nodiscard]] bool hasParts() const;
    /// Describes a fault that could make a step index out of bounds or stall its solver, or returns null.
    [[nodiscard]] const char* findDamage() const;

    [[nodiscard]] std::vector<std::byte> encode() const;
    /// Throws InputError for bytes of the wrong length, and for any damage.
    static StepCache decode(std::span<const std::byte> bytes, std::size_t bodyCount, std::span<const JointDef> joints);
};

}  // namespace scree
