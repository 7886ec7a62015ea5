#include "scree/frame.h"

#include <utility>

namespace scree {

FrameExchange::Lease::~Lease() {
    const std::scoped_lock lock(exchange_.mutex_);
    --exchange_.readers_[slot_];
}

FrameExchange::Lease FrameExchange::newest() {
    const std::scoped_lock lock(mutex_);
    ++readers_[newest_];
    return {*this, newest_, frames_[newest_]};
}

std::optional<unsigned> FrameExchange::claim() {
    const std::scoped_lock lock(mutex_);
    const unsigned slot = 1 - newest_;
    if (claimed_ || readers_[slot] > 0) {
        return std::nullopt;
    }
    claimed_ = true;
    return slot;
}

void FrameExchange::commit(const Frame& frame) {
    const std::scoped_lock lock(mutex_);
    newest_ = 1 - newest_;
    frames_[newest_] = frame;
    claimed_ = false;
}

void FrameExchange::abandon() {
    const std::scoped_lock lock(mutex_);
    claimed_ = false;
}

}  // namespace scree
