#include "scree/bake.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <exception>

#include "scenes/io/export/bake_writer.h"
#include "scenes/io/file_types.h"

namespace scree {

class Bake::Recorder {
public:
    Recorder(const std::filesystem::path& path, World& world, std::uint64_t steps, std::uint64_t stride,
             std::span<const std::uint32_t> labels)
        : world_(world), stride_(stride), plannedFrames_(framesOfBake(steps, stride)) {
        const bool isGlb = chooseFormat(path, kBakeFile) == ".glb";
        OutputFile& file = file_.emplace(path);
        world.finish();
        firstStep_ = world.stepsTaken();
        BakePlan plan = makePlan(labels);
        writer_ = isGlb ? makeGlbWriter(file, std::move(plan)) : makeNpyWriter(file, plan);
        addFramesUpTo(firstStep_);
        subscription_ = world.subscribeToMirror([this](const MirrorFrame& frame) { onFrame(frame); });
    }

    std::string finish() {
        if (!subscription_) {
            throw InputError("the bake is already finished");
        }
        try {
            world_.finish();
        } catch (...) {
            commit();
            throw;
        }
        if (world_.bodyCount() == 0) {
            addFramesUpTo(world_.stepsTaken());  // An empty world sends no mirror frames.
        }
        commit();
        return warning();
    }

    [[nodiscard]] bool hasFailed() const { return failure_ != nullptr; }

private:
    static constexpr std::uint32_t kNoRow = ~0U;

    BakePlan makePlan(std::span<const std::uint32_t> labels) {
        const float secondsPerFrame = world_.physics().timestep * static_cast<float>(stride_);
        BakePlan plan{world_.describeBodies(), {}, {}, plannedFrames_, secondsPerFrame};
        ids_ = world_.bodyIds();
        rowOf_.resize(ids_.empty() ? 0 : ids_.back().index + 1, kNoRow);
        for (std::uint32_t row = 0; row < ids_.size(); ++row) {
            const std::uint32_t index = ids_[row].index;
            rowOf_[index] = row;
            poses_.push_back(plan.bodies[row].pose());
            plan.idIndices.push_back(index);
            plan.labels.push_back(index < labels.size() ? labels[index] : index);
        }
        return plan;
    }

    [[nodiscard]] bool isFrameDue(std::uint64_t step) const {
        return writer_ && frames_ < plannedFrames_ && step >= firstStep_ + frames_ * stride_;
    }

    /// A body that has been removed stays where it was last seen.
    void onFrame(const MirrorFrame& frame) {
        if (!isFrameDue(frame.step)) {
            return;
        }
        addFramesUpTo(frame.step - 1);
        std::size_t known = 0;
        for (const Transform& transform : frame.transforms) {
            const std::uint32_t row = transform.idIndex < rowOf_.size() ? rowOf_[transform.idIndex] : kNoRow;
            if (row != kNoRow && world_.contains(ids_[row])) {
                poses_[row] = {transform.position, transform.rotation};
                ++known;
            }
        }
        omitsNewBodies_ = omitsNewBodies_ || known < world_.bodyCount();
        addFramesUpTo(frame.step);
    }

    void addFramesUpTo(std::uint64_t step) {
        try {
            for (; isFrameDue(step); ++frames_) {
                writer_->addFrame(poses_);
            }
        } catch (const Error&) {
            failure_ = std::current_exception();
            writer_.reset();
            file_.reset();  // This frees its part of a full disk for the caller's other files.
        }
    }

    void commit() {
        subscription_.reset();
        if (!file_) {
            std::rethrow_exception(failure_);
        }
        writer_->finish();
        file_->commit();
    }

    [[nodiscard]] std::string warning() const {
        std::vector<std::string> parts;
        if (frames_ < plannedFrames_) {
            parts.push_back(fmt::format("the bake stopped early, and has {} of {} frames", frames_, plannedFrames_));
        }
        if (omitsNewBodies_) {
            parts.emplace_back("bodies that were added during the bake are not in it");
        }
        for (const auto& [count, kind] :
             {std::pair(world_.pointCount(), "deformables"), {world_.particleCount(), "fluids"}}) {
            if (count > 0) {
                parts.push_back(fmt::format("{} are not in a bake of bodies, but in one of points", kind));
            }
        }
        return fmt::to_string(fmt::join(parts, "; "));
    }

    World& world_;
    std::uint64_t stride_, firstStep_ = 0, plannedFrames_, frames_ = 0;
    std::optional<OutputFile> file_;
    std::unique_ptr<BakeWriter> writer_;
    std::vector<BodyId> ids_;
    std::vector<std::uint32_t> rowOf_;  ///< By id index.
    std::vector<Pose> poses_;
    bool omitsNewBodies_ = false;
    std::exception_ptr failure_;
    std::shared_ptr<void> subscription_;
};

Bake::Bake(const std::filesystem::path& path, World& world, std::uint64_t steps, std::uint64_t stride,
           std::span<const std::uint32_t> labels)
    : recorder_(std::make_unique<Recorder>(path, world, steps, stride, labels)) {}

Bake::~Bake() = default;

std::string Bake::finish() {
    return recorder_->finish();
}

bool Bake::hasFailed() const {
    return recorder_->hasFailed();
}

}  // namespace scree
