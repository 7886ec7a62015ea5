#pragma once

#include <vector>

#include "scenes/io/export/npy_frames.h"
#include "scree/vectors.h"

namespace scree {

/// Writes an array of frames x points x 3 floats, whose rows are in blocks that may grow and shrink. In the finished
/// file each block has as many rows as it ever had points, and NaN in those that a frame does not use.
class PointFrames {
public:
    using Blocks = std::vector<std::vector<Float3>>;

    /// The blocks start as large as these. Throws InputError if the planned frames would not fit on the disk.
    PointFrames(OutputFile& file, std::uint64_t plannedFrames, const Blocks& first);

    /// There may be more blocks than before, but not fewer.
    void add(const Blocks& blocks);
    /// Makes a valid file of the frames so far.
    void finish();

    /// Why points are left out: a pipe cannot be rewritten, or the disk has no room for more rows. Empty if none are.
    [[nodiscard]] const std::string& shortfall() const { return shortfall_; }

private:
    /// Frames that were written with the same rows in each block.
    struct Run {
        std::vector<std::size_t> rows;
        std::uint64_t frames = 0;
    };

    void makeRoomFor(const Blocks& blocks);
    void spreadEarlierRuns();

    OutputFile& file_;
    std::vector<Run> runs_;
    NpyFrames array_;
    std::string shortfall_;
};

}  // namespace scree
