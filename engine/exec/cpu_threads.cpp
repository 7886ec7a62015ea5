#include "exec/cpu_threads.h"

#include <oneapi/tbb/info.h>

#include <algorithm>

#ifdef SCREE_PLAIN_THREADS
#include <thread>
#include <vector>
#else
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#endif

namespace scree {

#ifdef SCREE_PLAIN_THREADS

// ThreadSanitizer cannot see oneTBB's synchronisation, so its build starts and joins ordinary threads.
struct CpuThreads::Pool {
    explicit Pool(u32 threads) : threads(threads) {}

    void split(u32 begin, u32 end, u32 grain, const std::function<void(u32, u32)>& work) const {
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

    void split(u32 begin, u32 end, u32 grain, const std::function<void(u32, u32)>& work) {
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

void CpuThreads::split(u32 begin, u32 end, u32 grain, const std::function<void(u32, u32)>& work) {
    if (size_ == 1 || end - begin < 2 * grain) {
        work(begin, end);
    } else {
        pool_->split(begin, end, grain, work);
    }
}

}  // namespace scree
