#pragma once

#include "scenes/io/files.h"
#include "scree/world.h"

namespace scree {

/// Where baked frames go.
class BakeSink {
public:
    BakeSink() = default;
    BakeSink(const BakeSink&) = delete;
    BakeSink& operator=(const BakeSink&) = delete;
    virtual ~BakeSink() = default;

    virtual void addFrame(std::span<const Pose> poses) = 0;
};

struct BakePlan {
    std::vector<BodyDef> bodies;
    std::vector<std::uint32_t> labels;  ///< As in a dump.
    std::vector<std::uint32_t> idIndices;
    std::uint64_t frames;
    float secondsPerFrame;
};

/// These two write all that comes before the first frame. The second throws InputError past glTF's limit.
std::unique_ptr<BakeSink> makeNpySink(OutputFile& file, const BakePlan& plan);
std::unique_ptr<BakeSink> makeGlbSink(OutputFile& file, const BakePlan& plan);

/// Writes the motion of the bodies that are in a world now, as its steps come through the host mirror. The first frame
/// is the present. It holds on to a bounded number of frames.
class Bake {
public:
    /// The name's ending, .glb or .npy, chooses the format. Throws InputError before any step is taken.
    Bake(const std::filesystem::path& path, World& world, std::uint64_t steps, std::uint64_t stride,
         std::span<const std::uint32_t> labels = {});
    Bake(const Bake&) = delete;
    Bake& operator=(const Bake&) = delete;
    ~Bake();

    /// Gives the file its name, once the world has finished the steps. Returns a warning, or nothing.
    std::string finish();

private:
    void hear(const MirrorFrame& frame);

    OutputFile file_;
    World& world_;
    std::vector<BodyId> ids_;
    std::vector<std::uint32_t> rowOf_;  ///< By id index.
    std::vector<Pose> poses_;
    std::unique_ptr<BakeSink> sink_;
    std::uint64_t nextStep_, stride_, framesLeft_;
    bool missedNewcomers_ = false;
};

}  // namespace scree
