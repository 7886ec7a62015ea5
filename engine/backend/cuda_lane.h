#pragma once

#include "backend/backend.h"
#include "exec/cuda/cuda_resources.h"

namespace scree {

/// The host's end of a transfer, and the events that time it.
class HostTransfer {
public:
    /// Reserves host memory for ranges of these sizes.
    void reserve(const ByteRanges& ranges, bool pinned) {
        constexpr std::size_t kAlignment = 16;
        const auto padded = [](std::size_t bytes) { return (bytes + kAlignment - 1) / kAlignment * kAlignment; };
        bytes_ = 0;
        for (const std::span<const std::byte> range : ranges) {
            bytes_ += padded(range.size());
        }
        if (!pinned) {
            pageable_.resize(bytes_);
        } else if (pinnedCapacity_ < bytes_) {
            // Pinning is slow, and a world that grows would otherwise ask for it in every step.
            const std::size_t capacity = bytes_ + bytes_ / 2;
            pinned_ = makePinned<std::byte>(capacity);
            pinnedCapacity_ = capacity;
        }
        std::byte* next = pinned ? pinned_.get() : pageable_.data();
        onHost.clear();
        for (const std::span<const std::byte> range : ranges) {
            onHost.emplace_back(next, range.size());
            next += padded(range.size());
        }
    }

    [[nodiscard]] bool isEmpty() const { return bytes_ == 0; }

    std::vector<std::span<std::byte>> onHost;
    Event begun = makeEvent();
    Event ended = makeEvent();

private:
    std::size_t bytes_ = 0;
    Pinned<std::byte> pinned_;
    std::size_t pinnedCapacity_ = 0;
    std::vector<std::byte> pageable_;
};

/// The resources that belong to one step in flight.
struct Lane {
    GraphLaunch graph;
    std::vector<KernelSpan> kernels;
    Pinned<u64> stamps;  ///< The start time of each of those kernels.
    Pinned<StepReport> report = makePinned<StepReport>(1);
    Event stepBegun = makeEvent();
    Event stepEnded = makeEvent();
    HostTransfer upload, download;
    bool downloadsOnOwnStream = false;
};

}  // namespace scree
