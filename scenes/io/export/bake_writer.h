#pragma once

#include <vector>

#include "scenes/io/output_file.h"
#include "scree/body.h"

namespace scree {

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
