#pragma once

#include <limits>
#include <vector>

#include "scenes/io/output_file.h"
#include "scree/body.h"
#include "scree/error.h"

namespace scree {

/// The first frame, and one more for every `stride` steps.
inline std::uint64_t framesOfBake(std::uint64_t steps, std::uint64_t stride) {
    if (stride == 0 || steps == std::numeric_limits<std::uint64_t>::max()) {
        throw InputError("a bake needs a stride of 1 or more, and a number of steps that has an end");
    }
    return steps / stride + 1;
}

/// What is known before the first frame of a bake.
struct BakePlan {
    std::vector<BodyDef> bodies;
    std::vector<std::uint32_t> labels;  ///< As in a dump.
    std::vector<std::uint32_t> idIndices;
    std::uint64_t frames;
    float secondsPerFrame;
};

/// Writes a bake's frames in one format.
class BakeWriter {
public:
    BakeWriter() = default;
    BakeWriter(const BakeWriter&) = delete;
    BakeWriter& operator=(const BakeWriter&) = delete;
    virtual ~BakeWriter() = default;

    virtual void addFrame(std::span<const Pose> poses) = 0;
    /// Makes a valid file of the frames so far, which may be fewer than were planned.
    virtual void finish() = 0;
};

/// Each throws InputError if the bake would not fit in its format or on the disk.
std::unique_ptr<BakeWriter> makeNpyWriter(OutputFile& file, const BakePlan& plan);
std::unique_ptr<BakeWriter> makeGlbWriter(OutputFile& file, BakePlan plan);

}  // namespace scree
