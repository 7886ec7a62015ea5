#pragma once

#include <vector>

#include "runtime/backend.h"
#include "runtime/joint_set.h"

namespace scree {

/// A host copy of what one step hands to the next: the cache part of a snapshot.
struct StepCache {
    Carried carried{};
    std::vector<u32> previousSlots;
    std::vector<PaddedVec3> remainders;
    std::vector<Rest> rests;
    std::vector<SavedPair> pairs;
    std::vector<PartIndices> parts{};  ///< One for each pair, if any pair is of parts.
    JointList joints{};                ///< Only states and impulses, which a JointSet reads and writes.

    static StepCache read(Backend& backend, const StepData& data, u32 bodyCount);
    /// Allocates nothing on the backend, so it cannot leave a world half written.
    void write(Backend& backend, const StepData& data) const;

    [[nodiscard]] std::vector<std::byte> encode() const;
    /// Throws InputError for anything that could lead a step out of bounds or into a wait without end.
    static StepCache decode(std::span<const std::byte> bytes, std::size_t bodyCount, std::span<const JointDef> joints);
};

}  // namespace scree
