#pragma once

#include "exec/cuda/cuda_resources.h"
#include "scree/statistics.h"

namespace scree {

/// Moves event timestamps onto the host's clock.
class CudaClock {
public:
    /// Both events must have completed.
    TimeSpan span(const Event& begin, const Event& end) const {
        const double start = anchorTime_ + millisecondsBetween(anchor_, begin);
        return {start, start + millisecondsBetween(begin, end)};
    }

    /// CUDA gives intervals as floats, so the event that they are measured from has to stay recent.
    void refresh() {
        if (nowMilliseconds() - anchorTime_ > kAnchorLifeMs) {
            {
                const EnqueueLock lock;
                SCREE_CUDA(cudaEventRecord(anchor_.get(), stream_.get()));
            }
            SCREE_CUDA(cudaEventSynchronize(anchor_.get()));
            anchorTime_ = nowMilliseconds();
        }
    }

private:
    static constexpr double kAnchorLifeMs = 4000;

    Stream stream_ = makeStream(Priority::Highest);
    Event anchor_ = makeEvent();
    double anchorTime_ = -kAnchorLifeMs;
};

}  // namespace scree
