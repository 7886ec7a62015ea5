#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <exception>
#include <map>

#include "scenes/io/export/bake_writer.h"
#include "scenes/io/export/point_frames.h"
#include "scenes/io/file_types.h"
#include "scree/bake.h"

namespace scree {

class PointBake::Recorder {
public:
    Recorder(const std::filesystem::path& path, World& world, std::uint64_t steps, std::uint64_t stride)
        : world_(world), stride_(stride), plannedFrames_(framesOfBake(steps, stride)) {
        chooseFormat(path, kPointBakeFile);
        OutputFile& file = file_.emplace(path);
        world.finish();
        firstStep_ = world.stepsTaken();
        for (const DeformableId id : world.deformableIds()) {
            const Rows rows{blocks_[0].size(), world.definitionOf(id).points.size()};
            rowsOf_.emplace(id, rows);
            blocks_[0].resize(rows.first + rows.count);
        }
        readParticles();
        array_.emplace(file, plannedFrames_, blocks_);
        update();
    }

    void update() {
        if (!isFrameDue()) {
            return;
        }
        readPositions();
        readParticles();
        try {
            for (; array_ && isFrameDue(); ++frames_) {
                array_->add(blocks_);
            }
        } catch (const Error&) {
            failure_ = std::current_exception();
            array_.reset();
            file_.reset();  // This frees its part of a full disk for the caller's other files.
        }
    }

    std::string finish() {
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        if (!array_ || !file_) {
            throw InputError("the bake is already finished");
        }
        array_->finish();
        std::vector<std::string> parts;
        if (!array_->shortfall().empty()) {
            parts.push_back("some particles that were added during the bake are not in it, because " +
                            array_->shortfall());
        }
        array_.reset();
        file_->commit();
        if (frames_ < plannedFrames_) {
            parts.push_back(
                fmt::format("the bake of points stopped early, and has {} of {} frames", frames_, plannedFrames_));
        }
        if (omitsNewPoints_) {
            parts.emplace_back("points that were added during the bake are not in it");
        }
        return fmt::to_string(fmt::join(parts, "; "));
    }

    [[nodiscard]] bool hasFailed() const { return failure_ != nullptr; }

private:
    struct Rows {
        std::size_t first, count;
    };

    [[nodiscard]] bool isFrameDue() const {
        return array_ && frames_ < plannedFrames_ && world_.stepsQueued() >= firstStep_ + frames_ * stride_;
    }

    /// A deformable that has been removed, or has been given another number of points, stays where it was last seen.
    void readPositions() {
        const std::vector<PointState> points = world_.readPoints();
        auto next = points.begin();
        for (const DeformableId id : world_.deformableIds()) {
            const std::span own(next, world_.definitionOf(id).points.size());
            next += std::ssize(own);
            if (const auto rows = rowsOf_.find(id); rows != rowsOf_.end() && rows->second.count == own.size()) {
                std::ranges::transform(own, &blocks_[0][rows->second.first], &PointState::position);
            } else {
                omitsNewPoints_ = true;
            }
        }
    }

    /// Ids only rise, so a new fluid's block comes after the others.
    void readParticles() {
        for (const FluidId id : world_.fluidIds()) {
            blockOf_.try_emplace(id, blockOf_.size() + 1);
        }
        blocks_.resize(1);
        blocks_.resize(1 + blockOf_.size());
        for (const ParticleState& particle : world_.readParticles()) {
            blocks_[blockOf_.at(particle.fluid)].push_back(particle.position);
        }
    }

    World& world_;
    std::uint64_t stride_, firstStep_ = 0, plannedFrames_, frames_ = 0;
    std::optional<OutputFile> file_;
    std::optional<PointFrames> array_;
    std::map<DeformableId, Rows> rowsOf_;
    std::map<FluidId, std::size_t> blockOf_;
    PointFrames::Blocks blocks_ = PointFrames::Blocks(1);  ///< The points of all deformables, and then each fluid.
    bool omitsNewPoints_ = false;
    std::exception_ptr failure_;
};

PointBake::PointBake(const std::filesystem::path& path, World& world, std::uint64_t steps, std::uint64_t stride)
    : recorder_(std::make_unique<Recorder>(path, world, steps, stride)) {}

PointBake::~PointBake() = default;

void PointBake::update() {
    recorder_->update();
}

std::string PointBake::finish() {
    return recorder_->finish();
}

bool PointBake::hasFailed() const {
    return recorder_->hasFailed();
}

}  // namespace scree
