#pragma once

#include <functional>
#include <memory>

#include "exec/portable.h"

namespace scree {

/// The threads behind the CPU executor.
class CpuThreads {
public:
    /// Zero takes every core.
    explicit CpuThreads(u32 threads);
    CpuThreads(const CpuThreads&) = delete;
    CpuThreads& operator=(const CpuThreads&) = delete;
    ~CpuThreads();

    /// Covers [begin, end) with calls of `work`. A range shorter than two grains stays on the calling thread.
    void split(u32 begin, u32 end, u32 grain, const std::function<void(u32, u32)>& work);
    [[nodiscard]] u32 size() const { return size_; }

private:
    struct Pool;
    u32 size_;
    std::unique_ptr<Pool> pool_;
};

}  // namespace scree
