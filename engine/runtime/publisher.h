#pragma once

#include <array>
#include "runtime/backend.h"

namespace scree {

/// The writer's side of the double buffer, and the memory of its two slots.
class Publisher {
public:
    explicit Publisher(Backend& backend)
        : onDevice_(backend.onGpu()),
          slots_{Buffer<FrameBody>(backend.memory()), Buffer<FrameBody>(backend.memory())} {}

    /// The free slot, sized for `room` bodies, or null if it cannot be had now.
    FrameBody* claim(u32 room) {
        const std::optional<unsigned> slot = exchange_.claim();
        if (!slot) {
            return nullptr;
        }
        try {
            slots_[*slot].resize(room);
        } catch (...) {
            exchange_.abandon();
            throw;
        }
        return slots_[*slot].data();
    }

    /// Only once the claimed slot's contents are complete.
    void commit(Frame frame, u64 step) {
        frame.onDevice = onDevice_;
        frame.step = step;
        frame.publishedAt = Clock::now();
        exchange_.commit(frame);
    }

    FrameExchange& exchange() { return exchange_; }

private:
    bool onDevice_;
    FrameExchange exchange_;
    std::array<Buffer<FrameBody>, 2> slots_;
};

}  // namespace scree
