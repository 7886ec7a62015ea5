// NumPy's format, version 1.0: a header that is a Python dictionary, and then the array.

#include "scenes/io/export/npy_frames.h"

#include <fmt/format.h>

#include "scenes/io/snapshot/byte_stream.h"
#include "scree/error.h"

namespace scree {

NpyFrames::NpyFrames(OutputFile& file, std::uint64_t plannedFrames, std::size_t rows, std::size_t columns)
    : file_(file), plannedFrames_(plannedFrames), rows_(rows), columns_(columns) {
    file.requireSpace(kHeaderBytes +
                      static_cast<double>(plannedFrames) * static_cast<double>(rows * columns * sizeof(float)));
    file.write(header(plannedFrames));
}

void NpyFrames::add(std::span<const std::byte> frame) {
    file_.write({reinterpret_cast<const char*>(frame.data()), frame.size()});
    bytesAdded_ += frame.size();
    ++frames_;
}

void NpyFrames::widen(std::size_t rows) {
    const double whole = static_cast<double>(plannedFrames_) * static_cast<double>(rows * columns_ * sizeof(float));
    file_.requireSpace(whole - static_cast<double>(bytesAdded_));
    rows_ = rows;
    isWidened_ = true;
}

void NpyFrames::finish() {
    if (frames_ == plannedFrames_ && !isWidened_) {
        return;
    }
    if (!file_.isSeekable()) {
        throw Error(fmt::format("{} got {} frames, and its header, which cannot be written again, says {}",
                                file_.path().string(), frames_, plannedFrames_));
    }
    file_.writeAt(0, header(frames_));
}

std::string NpyFrames::header(std::uint64_t frames) const {
    constexpr std::uint16_t kDictionaryBytes = kHeaderBytes - 10;
    ByteWriter start{"\x93NUMPY"};
    start(std::uint8_t{1}, std::uint8_t{0}, kDictionaryBytes);
    const std::string dictionary =
        fmt::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {}, {}), }}", frames, rows_, columns_);
    return start.bytes + fmt::format("{:<{}}\n", dictionary, kDictionaryBytes - 1);
}

}  // namespace scree
