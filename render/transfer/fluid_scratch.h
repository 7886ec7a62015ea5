#pragma once

#include "exec/memory.h"
#include "render/fluid/fluid_job.h"

namespace scree {

/// The working memory of a FluidJob.
class FluidScratch {
public:
    explicit FluidScratch(Memory& memory) : memory_(memory) { counts_.resize(1); }

    /// The frame must have particles. FluidJob::output is left null, since only the survey tells its size.
    FluidJob prepare(const Frame& frame, const InstanceView& view);
    /// Waits for the survey.
    [[nodiscard]] FluidCounts counts() const;
    /// Room for the sprites, for a caller that has none of its own.
    FluidSprite* output(const FluidCounts& counts);

private:
    Memory& memory_;
    std::shared_ptr<const FrameFluids> painted_;
    Buffer<FluidPaint> paints_{memory_};
    Buffer<FluidCounts> counts_{memory_};
    Buffer<u32> keys_{memory_}, shell_{memory_}, spray_{memory_};
    Buffer<u64> sums_{memory_};
    Buffer<DensityNode> nodes_{memory_};
    Buffer<FluidSprite> output_{memory_};
};

inline bool hasParticles(const Frame& frame) {
    return frame.fluids && !frame.fluids->empty() && frame.stream("particles").count > 0;
}

}  // namespace scree
