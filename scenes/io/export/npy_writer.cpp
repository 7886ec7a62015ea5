#include "scenes/io/export/bake_writer.h"
#include "scenes/io/export/npy_frames.h"

namespace scree {
namespace {

class NpyWriter final : public BakeWriter {
public:
    NpyWriter(OutputFile& file, const BakePlan& plan) : frames_(file, plan.frames, plan.bodies.size(), kColumns) {}

    void addFrame(std::span<const Pose> poses) override { frames_.add(std::as_bytes(poses)); }
    void finish() override { frames_.finish(); }

private:
    static constexpr std::size_t kColumns = 7;
    static_assert(sizeof(Pose) == kColumns * sizeof(float));

    NpyFrames frames_;
};

}  // namespace

std::unique_ptr<BakeWriter> makeNpyWriter(OutputFile& file, const BakePlan& plan) {
    return std::make_unique<NpyWriter>(file, plan);
}

}  // namespace scree
