#pragma once

#include <span>

#include "scenes/io/output_file.h"

namespace scree {

/// Writes an array of frames x rows x columns floats in NumPy's format, a frame at a time.
class NpyFrames {
public:
    /// Throws InputError if the planned frames would not fit on the disk.
    NpyFrames(OutputFile& file, std::uint64_t plannedFrames, std::size_t rows, std::size_t columns);

    void add(std::span<const std::byte> frame);
    /// Makes a valid file of the frames so far, which may be fewer than were planned.
    void finish();

private:
    [[nodiscard]] std::string header(std::uint64_t frames) const;

    OutputFile& file_;
    std::uint64_t plannedFrames_, frames_ = 0;
    std::size_t rows_, columns_;
};

}  // namespace scree
