#pragma once

#include <array>

#include "runtime/backend.h"
#include "runtime/body_table.h"

namespace scree {

/// The driven bodies in a backend's memory, and the way that their drives take to a step.
class DriveSet {
public:
    /// Without `array`, each step brings its drives from the host.
    DriveSet(Memory& memory, const BodyTable& table, std::span<const BodyId> ids, const Drive* array);

    /// After bodies have come or gone. It allocates nothing on the backend.
    void locate();
    [[nodiscard]] Driven view(const u64* count) const;
    /// Fills in what must happen ahead of the step.
    void prepare(Submission& submission, const StepData& data, std::span<const Drive> fromHost) const;

private:
    Memory& memory_;
    const BodyTable& table_;
    std::vector<BodyId> ids_;
    const Drive* array_;
    Buffer<u32> slots_{memory_};
    Buffer<Push> pushes_{memory_};
    /// One for each lane, so that a step's drives can travel while the step before reads its own.
    std::array<Buffer<Drive>, kLanes> uploaded_{Buffer<Drive>(memory_), Buffer<Drive>(memory_)};
};

}  // namespace scree
