#include "exec/cpu/cpu_threads.h"

#include <oneapi/tbb/info.h>

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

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

// Phases are too short to fork and join for each. Pieces are handed out in order, so a thread only ever waits for
// pieces that others are already running, however few threads there turn out to be.
void CpuThreads::inPhases(std::span<const u32> ends, u32 grain, const Work& work) {
    constexpr u32 kPiecesPerThread = 4;
    constexpr u32 kSpinsBeforeYield = 4000;
    const u32 total = ends.empty() ? 0 : ends.back();
    const u32 helpers = std::min(size_, total / (grain * kPiecesPerThread * 2));
    if (helpers < 2) {
        work(0, total);
        return;
    }
    struct Piece {
        u32 phaseBegin, begin, end;
    };
    std::vector<Piece> pieces;
    u32 phaseBegin = 0;
    for (const u32 phaseEnd : ends) {
        const u32 size = std::max(grain, (phaseEnd - phaseBegin) / (helpers * kPiecesPerThread) + 1);
        for (u32 begin = phaseBegin; begin < phaseEnd; begin += size) {
            pieces.push_back({phaseBegin, begin, std::min(begin + size, phaseEnd)});
        }
        phaseBegin = phaseEnd;
    }
    alignas(64) std::atomic<std::size_t> next = 0;
    alignas(64) std::atomic<u32> done = 0;
    pool_->split(0, helpers, 1, [&](u32, u32) {
        for (std::size_t i = next++; i < pieces.size(); i = next++) {
            for (u32 spins = 0; done < pieces[i].phaseBegin; ++spins) {
                if (spins > kSpinsBeforeYield) {
                    std::this_thread::yield();
                }
            }
            work(pieces[i].begin, pieces[i].end);
            done += pieces[i].end - pieces[i].begin;
        }
    });
}

}  // namespace scree
