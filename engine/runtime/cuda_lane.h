#pragma once

#include "exec/cuda/cuda_resources.h"
#include "runtime/cuda_launcher.h"

namespace scree {

/// The host's end of a transfer.
template <class T>
class HostBuffer {
public:
    std::span<T> room(std::size_t count, bool pinned) {
        if (!pinned) {
            pageable_.resize(count);
            return pageable_;
        }
        if (pinnedCapacity_ < count) {
            const std::size_t capacity =
                count + count / 2;  // Pinning is slow, and a rain of bodies would ask every step.
            pinned_ = makePinned<T>(capacity);
            pinnedCapacity_ = capacity;
        }
        return {pinned_.get(), count};
    }

private:
    Pinned<T> pinned_;
    std::size_t pinnedCapacity_ = 0;
    std::vector<T> pageable_;
};

/// All that one step in flight has to itself.
struct Lane {
    GraphLaunch graph;
    std::vector<KernelSpan> kernels;
    Pinned<StepReport> report = makePinned<StepReport>(1);
    Pinned<u32> willCommit = makePinned<u32>(1);
    Pinned<u64> stamps = makePinned<u64>(CudaLauncher::kMaxKernels);
    Event stepBegun = makeEvent();
    Event stepEnded = makeEvent();
    // The other lane's frame travels with this lane's step.
    Event copyBegun = makeEvent();
    Event copyEnded = makeEvent();
    HostBuffer<Transform> hostMirror;
    std::span<Transform> copied;
    bool copyOnOwnStream = false;
    // This step's drives travel while the step before runs.
    Event uploadBegun = makeEvent();
    Event uploadEnded = makeEvent();
    HostBuffer<std::byte> staging;
    std::span<std::byte> uploaded;
};

}  // namespace scree
