#include "exec/scratch_arena.h"

namespace scree {

void ScratchArena::overlay(const std::function<void()>& takeFirst, const std::function<void()>& takeSecond) {
    const std::size_t begin = top_;
    takeFirst();
    const std::size_t end = std::exchange(top_, begin);
    takeSecond();
    top_ = std::max(top_, end);
}

std::size_t ScratchArena::measure(const std::function<void()>& dryRun) {
    SCREE_ASSERT(depth_ == 0);
    const Scope scope(*this);
    peak_ = 0;
    isMeasuring_ = true;
    try {
        dryRun();
    } catch (...) {
        isMeasuring_ = false;
        throw;
    }
    isMeasuring_ = false;
    return peak_;
}

void ScratchArena::resize(std::size_t bytes) {
    SCREE_ASSERT(depth_ == 0);
    block_.resize(bytes);
}

void* ScratchArena::takeBytes(std::size_t bytes) {
    constexpr std::size_t kAlignment = 256;  // A warp's coalesced access then never straddles more lines than it must.
    SCREE_ASSERT(depth_ > 0);
    const std::size_t end = top_ + (bytes + kAlignment - 1) / kAlignment * kAlignment;
    if (end > capacity() && !isMeasuring_) {
        spills_.emplace_back(memory_).resize(bytes);
        return spills_.back().data();
    }
    const std::size_t begin = std::exchange(top_, end);
    peak_ = std::max(peak_, end);
    // A dry run gets an address that is not null, since stages are left out when their array is.
    alignas(kAlignment) static std::byte placeholder;
    return isMeasuring_ ? &placeholder : block_.data() + begin;
}

}  // namespace scree
