// NumPy's format, version 1.0: a header that is a Python dictionary, and then the array.

#include <fmt/format.h>

#include "scenes/io/export/bake_writer.h"
#include "scenes/io/snapshot/byte_stream.h"
#include "scree/error.h"

namespace scree {
namespace {

/// Any shape fits in this, so the header can be written again with fewer frames.
constexpr std::size_t kNpyHeaderBytes = 128;

std::string npyHeader(std::uint64_t frames, std::size_t bodies) {
    constexpr std::uint16_t kDictionaryBytes = kNpyHeaderBytes - 10;
    ByteWriter start{"\x93NUMPY"};
    start(std::uint8_t{1}, std::uint8_t{0}, kDictionaryBytes);
    const std::string dictionary =
        fmt::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {}, 7), }}", frames, bodies);
    return start.bytes + fmt::format("{:<{}}\n", dictionary, kDictionaryBytes - 1);
}

class NpyWriter final : public BakeWriter {
public:
    NpyWriter(OutputFile& file, const BakePlan& plan)
        : file_(file), plannedFrames_(plan.frames), bodies_(plan.bodies.size()) {
        file.requireSpace(kNpyHeaderBytes +
                          static_cast<double>(plannedFrames_) * static_cast<double>(bodies_ * sizeof(Pose)));
        file.write(npyHeader(plannedFrames_, bodies_));
    }

    void addFrame(std::span<const Pose> poses) override {
        static_assert(sizeof(Pose) == 7 * sizeof(float));
        file_.write({reinterpret_cast<const char*>(poses.data()), poses.size_bytes()});
        ++frames_;
    }

    void finish() override {
        if (frames_ == plannedFrames_) {
            return;
        }
        if (!file_.isSeekable()) {
            throw Error(fmt::format("{} got {} frames, and its header, which cannot be written again, says {}",
                                    file_.path().string(), frames_, plannedFrames_));
        }
        file_.writeAt(0, npyHeader(frames_, bodies_));
    }

private:
    OutputFile& file_;
    std::uint64_t plannedFrames_, frames_ = 0;
    std::size_t bodies_;
};

}  // namespace

std::unique_ptr<BakeWriter> makeNpyWriter(OutputFile& file, const BakePlan& plan) {
    return std::make_unique<NpyWriter>(file, plan);
}

}  // namespace scree
