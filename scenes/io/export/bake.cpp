#include "scenes/io/export/bake.h"

#include <fmt/format.h>

#include "scenes/io/snapshot/byte_stream.h"
#include "scenes/io/spelling.h"

namespace scree {
namespace {

class NpySink final : public BakeSink {
public:
    NpySink(OutputFile& file, const BakePlan& plan) : file_(file) {
        constexpr std::size_t kPreamble = 10;
        std::string header = fmt::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {}, 7), }}",
                                         plan.frames, plan.bodies.size());
        header.resize((kPreamble + header.size() + 64) / 64 * 64 - kPreamble, ' ');
        header.back() = '\n';
        ByteWriter start{"\x93NUMPY"};
        start(std::uint8_t{1}, std::uint8_t{0}, static_cast<std::uint16_t>(header.size()));
        file.write(start.bytes + header);
    }

    void addFrame(std::span<const Pose> poses) override {
        static_assert(sizeof(Pose) == 7 * sizeof(float));
        file_.write({reinterpret_cast<const char*>(poses.data()), poses.size_bytes()});
    }

private:
    OutputFile& file_;
};

}  // namespace

std::unique_ptr<BakeSink> makeNpySink(OutputFile& file, const BakePlan& plan) {
    return std::make_unique<NpySink>(file, plan);
}

Bake::Bake(const std::filesystem::path& path, World& world, std::uint64_t steps, std::uint64_t stride,
           std::span<const std::uint32_t> labels)
    : file_(path), world_(world), stride_(stride), framesLeft_(steps / stride) {
    const bool asGlb = sameName(path.extension().string(), ".glb");
    if (!asGlb && !sameName(path.extension().string(), ".npy")) {
        throw InputError(fmt::format("cannot bake to {}: the name must end in .glb or .npy", path.string()));
    }
    world.finish();
    BakePlan plan{
        world.describeBodies(), {}, {}, framesLeft_ + 1, world.physics().timestep * static_cast<float>(stride)};
    ids_ = world.bodyIds();
    rowOf_.resize(ids_.empty() ? 0 : ids_.back().index + 1, ~0U);
    for (std::uint32_t row = 0; row < ids_.size(); ++row) {
        const std::uint32_t index = ids_[row].index;
        rowOf_[index] = row;
        poses_.push_back(plan.bodies[row].pose());
        plan.idIndices.push_back(index);
        plan.labels.push_back(index < labels.size() ? labels[index] : index);
    }
    sink_ = asGlb ? makeGlbSink(file_, plan) : makeNpySink(file_, plan);
    sink_->addFrame(poses_);
    nextStep_ = world.stepsTaken() + stride;

    PipelineSwitches switches = world.switches();
    switches.mirror = true;
    world.setSwitches(switches);
    world.onMirror([this](const MirrorFrame& frame) { hear(frame); });
}

Bake::~Bake() {
    world_.onMirror({});
}

/// A body that has been removed stays where it was last seen.
void Bake::hear(const MirrorFrame& frame) {
    if (frame.step < nextStep_ || framesLeft_ == 0) {
        return;
    }
    for (const Transform& transform : frame.transforms) {
        const std::uint32_t row = transform.idIndex < rowOf_.size() ? rowOf_[transform.idIndex] : ~0U;
        if (row != ~0U && world_.contains(ids_[row])) {
            poses_[row] = {transform.position, transform.rotation};
        }
        missedNewcomers_ = missedNewcomers_ || row == ~0U;
    }
    for (; nextStep_ <= frame.step && framesLeft_ > 0; nextStep_ += stride_, --framesLeft_) {
        sink_->addFrame(poses_);
    }
}

std::string Bake::finish() {
    world_.finish();
    hear({world_.stepsTaken(), {}});  // An empty world sends no frames.
    if (framesLeft_ > 0) {
        throw Error(fmt::format("{} is not written, because the run stopped {} frames early", file_.path().string(),
                                framesLeft_));
    }
    file_.commit();
    return missedNewcomers_ ? "bodies that were added during the bake are not in it" : "";
}

}  // namespace scree
