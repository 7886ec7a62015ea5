#include "scenes/io/export/point_frames.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "scree/error.h"

namespace scree {
namespace {

static_assert(sizeof(Float3) == 3 * sizeof(float));

std::size_t totalRows(std::span<const std::size_t> rows) {
    return std::accumulate(rows.begin(), rows.end(), std::size_t{0});
}

/// The rows that each block needs, and no fewer than it has.
std::vector<std::size_t> rowsFor(const PointFrames::Blocks& blocks, std::vector<std::size_t> rows = {}) {
    rows.resize(blocks.size());
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        rows[i] = std::max(rows[i], blocks[i].size());
    }
    return rows;
}

/// Each block is cut to its rows, or filled up with NaN.
std::vector<Float3> frameOfBlocks(const PointFrames::Blocks& blocks, std::span<const std::size_t> rows) {
    constexpr float kUnused = std::numeric_limits<float>::quiet_NaN();
    std::vector<Float3> frame(totalRows(rows), {kUnused, kUnused, kUnused});
    for (std::size_t i = 0, first = 0; i < std::min(blocks.size(), rows.size()); first += rows[i++]) {
        std::copy_n(blocks[i].data(), std::min(blocks[i].size(), rows[i]), frame.data() + first);
    }
    return frame;
}

}  // namespace

PointFrames::PointFrames(OutputFile& file, std::uint64_t plannedFrames, const Blocks& first)
    : file_(file), runs_{Run{rowsFor(first)}}, array_(file, plannedFrames, totalRows(runs_.front().rows), 3) {}

void PointFrames::add(const Blocks& blocks) {
    makeRoomFor(blocks);
    const std::vector<Float3> frame = frameOfBlocks(blocks, runs_.back().rows);
    array_.add(std::as_bytes(std::span(frame)));
    ++runs_.back().frames;
}

void PointFrames::finish() {
    if (runs_.size() > 1) {
        spreadEarlierRuns();
    }
    array_.finish();
}

void PointFrames::makeRoomFor(const Blocks& blocks) {
    std::vector<std::size_t> rows = rowsFor(blocks, runs_.back().rows);
    if (totalRows(rows) == totalRows(runs_.back().rows) || !shortfall_.empty()) {
        return;
    }
    if (!file_.isReadable()) {
        shortfall_ = "only a file can be given more rows";
        return;
    }
    try {
        array_.widen(totalRows(rows));
        runs_.push_back({std::move(rows)});
    } catch (const InputError&) {
        shortfall_ = "the disk has no room for more rows";
    }
}

/// Every frame moves towards the end of the file, so the last goes first and none is overwritten before it is read.
void PointFrames::spreadEarlierRuns() {
    const std::vector<std::size_t>& rows = runs_.back().rows;
    const std::size_t frameBytes = totalRows(rows) * sizeof(Float3);
    std::uint64_t from = NpyFrames::kHeaderBytes;
    std::uint64_t to = from;
    for (const Run& run : runs_) {
        from += run.frames * totalRows(run.rows) * sizeof(Float3);
        to += run.frames * frameBytes;
    }
    for (std::size_t left = runs_.size(); left > 0; --left) {
        const Run& run = runs_[left - 1];
        Blocks blocks(run.rows.size());
        for (std::uint64_t frame = 0; frame < run.frames; ++frame) {
            for (std::size_t i = blocks.size(); i-- > 0;) {
                blocks[i].resize(run.rows[i]);
                const std::size_t bytes = run.rows[i] * sizeof(Float3);
                file_.readAt(from -= bytes, {reinterpret_cast<char*>(blocks[i].data()), bytes});
            }
            file_.writeAt(to -= frameBytes,
                          {reinterpret_cast<const char*>(frameOfBlocks(blocks, rows).data()), frameBytes});
        }
    }
}

}  // namespace scree
