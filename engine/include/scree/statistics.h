#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "scree/frame.h"

namespace scree {

/// Milliseconds on the host's steady clock. Device timestamps are moved onto it.
struct TimeSpan {
    double begin = 0, end = 0;
    [[nodiscard]] double length() const { return end - begin; }
};

inline double toMilliseconds(Clock::time_point time) {
    return std::chrono::duration<double, std::milli>(time.time_since_epoch()).count();
}
inline double nowMilliseconds() {
    return toMilliseconds(Clock::now());
}

struct StepCounts {
    std::uint32_t bodies = 0;
    std::uint32_t awake = 0;
    std::uint32_t substeps = 0;
    std::uint32_t gridEntries = 0;
    std::uint32_t candidates = 0;  ///< Pairs whose bounds overlap.
    std::uint32_t pairs = 0;       ///< Candidates that could touch within the step.
    std::uint32_t contacts = 0;    ///< Pairs with a manifold that are awake.
    std::uint32_t colours = 0;
    std::uint32_t refined = 0;  ///< Bodies that were stepped more finely than the rest, or more exactly.
    /// Bodies that the step ran over. It leaves out most that are static or have slept for a while, with their pairs.
    std::uint32_t active = 0;
    std::uint32_t points = 0, awakePoints = 0;  ///< Of deformables.
    std::uint32_t pointSubsteps = 0;            ///< The most that any of them took.
    std::uint32_t pointContacts = 0;            ///< The most that they had in a substep.
    std::uint32_t pointSearches = 0;            ///< For what they may touch.
    std::uint32_t particles = 0;                ///< Of fluids.
    std::uint32_t particleSubsteps = 0;
};

enum class Matter : std::uint8_t { Bodies, Fluids, Deformables };

/// One launch within a step. The names have static storage.
struct KernelSpan {
    const char* stage = "";
    const char* kernel = "";
    TimeSpan time;
    std::uint32_t branch = 0;  ///< Launches with different numbers may run at the same time.
};

struct StepRecord {
    std::uint64_t step = 0;  ///< Steps taken, this one included.
    StepCounts counts;
    TimeSpan compute;
    TimeSpan copy;     ///< The mirror copy of the step before; empty without one.
    TimeSpan enqueue;  ///< The host putting the step on its stream.
    TimeSpan wait;     ///< The host waiting for it to end.
    bool copyOnOwnStream = false;
    std::vector<KernelSpan> kernels;  ///< Filled while profiling is on.
    TimeSpan upload{};                ///< This step's drives on their way to the device; empty without any.
    bool wasPlanned = false;          ///< Its stages or buffers were new, so on a GPU its graph was recorded anew.
    /// Whose work each KernelSpan::branch does. The first also has all that is not forked. Filled with `kernels`.
    std::vector<Matter> branches{};

    /// Milliseconds of the copy that ran beside compute.
    [[nodiscard]] double hiddenCopy() const;
};

struct KernelInfo {
    std::string name;
    int registers = 0;
    std::size_t localBytes = 0;
    std::size_t sharedBytes = 0;
    double occupancy = 0;  ///< Resident warps over the most that a multiprocessor holds.
};

struct MemoryUse {
    std::size_t bytes = 0;
    std::size_t peakBytes = 0;
    std::uint32_t growths = 0;  ///< Steps that were run again because a buffer was too small.
};

}  // namespace scree
