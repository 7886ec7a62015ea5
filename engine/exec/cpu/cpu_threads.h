#pragma once

#include <functional>
#include <memory>
#include <span>

#include "exec/portable.h"

namespace scree {

/// The threads behind the CPU executor.
class CpuThreads {
public:
    using Work = std::function<void(u32 begin, u32 end)>;
    using PhaseWork = std::function<void(u32 round, Range piece)>;

    /// Zero takes every core.
    explicit CpuThreads(u32 threads);
    CpuThreads(const CpuThreads&) = delete;
    CpuThreads& operator=(const CpuThreads&) = delete;
    ~CpuThreads();

    /// Covers [begin, end) with calls of `work`. A range shorter than two grains stays on the calling thread.
    void split(u32 begin, u32 end, u32 grain, const Work& work);
    /// Covers [0, ends.back()) in each round, and starts no call of a phase until all of the phases before it have
    /// returned. A call lies within one phase, and has whole grains unless it ends that.
    void inPhases(std::span<const u32> ends, u32 grain, Range rounds, const PhaseWork& work);
    [[nodiscard]] u32 size() const { return size_; }

private:
    struct Pool;
    u32 size_;
    std::unique_ptr<Pool> pool_;
};

}  // namespace scree
