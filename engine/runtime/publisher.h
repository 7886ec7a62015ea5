#pragma once

#include <array>

#include "runtime/backend.h"

namespace scree {

/// The writer's side of the double buffer, and the memory of its two slots.
class Publisher {
public:
    /// A claimed slot: what its frame will say, and the stages that fill it.
    struct Draft {
        Frame frame;
        Edits edits;
    };

    explicit Publisher(Backend& backend)
        : onDevice_(backend.onGpu()), slots_{Slot(backend.memory()), Slot(backend.memory())} {}

    /// Nothing if the free slot cannot be had now. `frame` brings the count, the gauge and the models.
    std::optional<Draft> claim(Frame frame, const StepData& data, bool withVelocities, u32 stepsToSleep);
    /// Only once the claimed slot's contents are complete.
    void commit(Frame frame, u64 step);

    FrameExchange& exchange() { return exchange_; }

private:
    struct Slot {
        explicit Slot(Memory& memory) : bodies(memory), velocities(memory) {}

        Buffer<FrameBody> bodies;
        Buffer<BodyVelocity> velocities;
    };

    bool onDevice_;
    FrameExchange exchange_;
    std::array<Slot, 2> slots_;
};

}  // namespace scree
