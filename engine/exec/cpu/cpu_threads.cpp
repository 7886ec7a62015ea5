#include "exec/cpu/cpu_threads.h"

#include <oneapi/tbb/info.h>

#include <algorithm>
#include <thread>
#include <vector>

#include "exec/cpu/phase_board.h"

#ifndef SCREE_PLAIN_THREADS
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#endif

namespace scree {

#ifdef SCREE_PLAIN_THREADS

// ThreadSanitizer cannot see oneTBB's synchronisation, so its build starts and joins ordinary threads.
struct CpuThreads::Pool {
    explicit Pool(u32 count) : threads(count) {}

    void split(u32 begin, u32 end, u32 grain, const Work& work) const {
        const u32 share = std::max(grain, (end - begin + threads - 1) / threads);
        std::vector<std::jthread> helpers;
        for (u32 first = begin + share; first < end; first += share) {
            helpers.emplace_back(work, first, std::min(first + share, end));
        }
        work(begin, begin + share);
    }

    /// A number for the calling thread, which has been given the range from `first`.
    static u32 seat(u32 first) { return first; }

    u32 threads;
};

#else

struct CpuThreads::Pool {
    explicit Pool(u32 threads) : arena(static_cast<int>(threads)) {}

    void split(u32 begin, u32 end, u32 grain, const Work& work) {
        arena.execute([&] {
            tbb::parallel_for(tbb::blocked_range<u32>(begin, end, grain),
                              [&](const tbb::blocked_range<u32>& range) { work(range.begin(), range.end()); });
        });
    }

    static u32 seat(u32 /*first*/) { return static_cast<u32>(tbb::this_task_arena::current_thread_index()); }

    tbb::task_arena arena;
};

#endif

CpuThreads::CpuThreads(u32 threads) {
    const auto cores = static_cast<u32>(tbb::info::default_concurrency());
    size_ = threads == 0 ? cores : std::min(threads, cores);
    pool_ = std::make_unique<Pool>(size_);
}

CpuThreads::~CpuThreads() = default;

void CpuThreads::split(u32 begin, u32 end, u32 grain, const Work& work) {
    if (size_ == 1 || end - begin < 2 * grain) {
        work(begin, end);
    } else {
        pool_->split(begin, end, grain, work);
    }
}

void CpuThreads::inPhases(std::span<const u32> ends, u32 grain, Range rounds, const PhaseWork& work) {
    constexpr u32 kLeastGrainsOfHelper = 32;
    const u32 helpers = std::min(size_, (ends.empty() ? 0 : ends.back()) / (grain * kLeastGrainsOfHelper));
    if (helpers < 2) {
        for (u32 round = rounds.begin; round < rounds.end; ++round) {
            for (u32 begin = 0; const u32 end : ends) {
                work(round, {std::exchange(begin, end), end});
            }
        }
        return;
    }
    PhaseBoard board(ends, grain, rounds, helpers);
    pool_->split(0, helpers, 1, [&](u32 first, u32 /*last*/) { board.help(Pool::seat(first) % helpers, work); });
}

}  // namespace scree
