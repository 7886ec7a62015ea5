#pragma once

#include <span>

#include "scenes/io/output_file.h"

namespace scree {

/// Writes an array of frames x rows x columns floats in NumPy's format, a frame at a time.
class NpyFrames {
public:
    /// Any shape fits in this, so the header can be written again with another.
    static constexpr std::size_t kHeaderBytes = 128;

    /// Throws InputError if the planned frames would not fit on the disk.
    NpyFrames(OutputFile& file, std::uint64_t plannedFrames, std::size_t rows, std::size_t columns);

    void add(std::span<const std::byte> frame);
    /// For a caller that rewrites the earlier frames itself. Throws InputError if the rest would not fit on the disk.
    void widen(std::size_t rows);
    /// Makes a valid file of the frames so far, which may be fewer than were planned.
    void finish();

private:
    [[nodiscard]] std::string header(std::uint64_t frames) const;

    OutputFile& file_;
    std::uint64_t plannedFrames_, frames_ = 0, bytesAdded_ = 0;
    std::size_t rows_, columns_;
    bool isWidened_ = false;
};

}  // namespace scree
