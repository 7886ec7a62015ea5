// An animation needs each body's frames side by side, and the frames arrive one after another. Every size is known
// beforehand, so frames are gathered in batches and each body's share is written straight to its place in the file.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "scenes/io/export/glb_header.h"
#include "scree/error.h"

namespace scree {
namespace {

class GlbWriter final : public BakeWriter {
public:
    GlbWriter(OutputFile& file, BakePlan plan) : file_(file), plan_(std::move(plan)) {
        if (!file.isSeekable()) {
            throw InputError(fmt::format("cannot bake to {}: a .glb is not written in order, so it needs a file",
                                         file.path().string()));
        }
        for (std::uint32_t row = 0; row < plan_.bodies.size(); ++row) {
            if (plan_.bodies[row].motion != Motion::Static) {
                animated_.push_back(row);
            }
        }
        const std::string header = encodeGlbHeader(plan_, animated_, plan_.frames);
        planned_ = {header.size(), plan_.frames};
        file.requireSpace(static_cast<double>(planned_.positionsOf(animated_.size())));
        file.write(header);

        constexpr std::size_t kBatchBytes = std::size_t{128} << 20U;
        const std::size_t frameBytes = sizeof(Pose) * std::max<std::size_t>(animated_.size(), 1);
        batchFrames_ = std::clamp<std::uint64_t>(kBatchBytes / frameBytes, 1, plan_.frames);
        positions_.resize(animated_.size() * batchFrames_);
        rotations_.resize(positions_.size());
    }

    void addFrame(std::span<const Pose> poses) override {
        for (std::size_t i = 0; i < animated_.size(); ++i) {
            positions_[i * batchFrames_ + buffered_] = poses[animated_[i]].position;
            rotations_[i * batchFrames_ + buffered_] = poses[animated_[i]].rotation;
        }
        if (++buffered_ == batchFrames_) {
            flush(planned_);
        }
    }

    void finish() override {
        const std::uint64_t frames = written_ + buffered_;
        if (frames == plan_.frames) {
            flush(planned_);
            return;
        }
        // The tracks close up, so that the file keeps no room for the frames that never came.
        const std::string header = encodeGlbHeader(plan_, animated_, frames);
        const TrackLayout shorter{header.size(), frames};
        file_.writeAt(0, header);
        for (std::size_t i = 0; i < animated_.size(); ++i) {
            file_.moveBack(planned_.positionsOf(i), shorter.positionsOf(i), written_ * sizeof(Float3));
            file_.moveBack(planned_.rotationsOf(i), shorter.rotationsOf(i), written_ * sizeof(Rotation));
        }
        flush(shorter);
        file_.truncate(shorter.positionsOf(animated_.size()));
    }

private:
    /// Where in the file the tracks of each animated body start.
    struct TrackLayout {
        std::uint64_t start = 0, frames = 0;

        [[nodiscard]] std::uint64_t positionsOf(std::size_t i) const { return start + i * frames * sizeof(Pose); }
        [[nodiscard]] std::uint64_t rotationsOf(std::size_t i) const {
            return positionsOf(i) + frames * sizeof(Float3);
        }
    };

    void flush(const TrackLayout& layout) {
        const auto put = [&]<class T>(std::uint64_t track, const T& first) {
            file_.writeAt(track + written_ * sizeof(T), {reinterpret_cast<const char*>(&first), buffered_ * sizeof(T)});
        };
        for (std::size_t i = 0; i < animated_.size() && buffered_ > 0; ++i) {
            put(layout.positionsOf(i), positions_[i * batchFrames_]);
            put(layout.rotationsOf(i), rotations_[i * batchFrames_]);
        }
        written_ += std::exchange(buffered_, 0);
    }

    OutputFile& file_;
    BakePlan plan_;
    std::vector<std::uint32_t> animated_;
    TrackLayout planned_;
    std::uint64_t batchFrames_ = 1, buffered_ = 0, written_ = 0;
    std::vector<Float3> positions_;
    std::vector<Rotation> rotations_;
};

}  // namespace

std::unique_ptr<BakeWriter> makeGlbWriter(OutputFile& file, BakePlan plan) {
    return std::make_unique<GlbWriter>(file, std::move(plan));
}

}  // namespace scree
