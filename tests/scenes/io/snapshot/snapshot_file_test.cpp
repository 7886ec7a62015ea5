#include "scenes/io/snapshot/snapshot_file.h"

#include <zlib.h>

#include "rigid/store/saving/saved_pairs.h"
#include "scenes/io/save_scene.h"
#include "scenes/io/snapshot/byte_stream.h"
#include "scenes/samples/catalogue.h"
#include "scree/playback.h"
#include "tests/support/errors.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

const WorldDef kCpu{.backend = BackendChoice::Cpu};

void play(World& world, Playback& playback, int steps) {
    for (int step = 0; step < steps; ++step) {
        playback.beforeStep(world);
        world.enqueueStep();
    }
}

Snapshot landedPyramid() {
    World world(kCpu);
    world.reset({}, makePyramid(2).bodies);
    world.step(5);
    return world.snapshot();
}

SCREE_ON_EACH_BACKEND(SnapshotFile);

TEST_P(SnapshotFile, ResumesARainHalfwayBitForBitOnTheCpu) {
    const ScratchFolder folder;
    Scene scene = findBuiltIn("rain")->make({.bodyCount = 100});
    scene.emitters = {{.centre = {0, 6, 0}, .radius = 3, .bodiesPerSecond = 50, .limit = 60}};
    World world(def());
    Playback rain(world, scene);
    play(world, rain, 101);
    OutputFile file(folder / "half.scree");
    saveScene(file, captureScene(world.snapshot(), scene, rain.emitters()));
    play(world, rain, 99);

    World resumed(kCpu);
    Playback resumedRain(resumed, loadScene(folder / "half.scree"));
    play(resumed, resumedRain, 99);
    EXPECT_EQ(resumed.hash(), world.hash());
}

TEST(SnapshotFormat, AnyDamageIsNoticed) {
    const std::string whole = encodeSnapshot(captureScene(landedPyramid()));
    for (std::size_t i = 0; i < whole.size(); ++i) {
        std::string flipped = whole;
        flipped[i] ^= 4;
        ASSERT_THAT([&] { decodeSnapshot(flipped, "a.scree"); }, failsWith("a.scree: it is")) << "byte " << i;
        ASSERT_THAT([&] { decodeSnapshot(whole.substr(0, i), "a.scree"); }, failsWith("cut short"));
    }
    std::string newer = whole;
    newer[8] = kSnapshotVersion + 1;
    EXPECT_THAT([&] { decodeSnapshot(newer, "a.scree"); },
                failsWith("version " + std::to_string(kSnapshotVersion + 1), "newer Scree"));
}

TEST(SnapshotFormat, AnotherPhysicsVersionDropsTheCacheAndSaysSo) {
    Snapshot snapshot = landedPyramid();
    snapshot.physicsVersion = kPhysicsVersion + 1;
    const Scene scene = decodeSnapshot(encodeSnapshot(captureScene(snapshot)), "a.scree");
    EXPECT_THAT(scene.note, testing::HasSubstr("physics version"));
    EXPECT_EQ(scene.bodies, snapshot.bodies);
    EXPECT_TRUE(scene.snapshot->cache.empty());
}

TEST(SnapshotFormat, ACacheThatCouldHangTheGpuIsRefused) {
    constexpr std::size_t kPairBytes = sizeof(SavedPair);
    constexpr std::size_t kColourOffset = offsetof(SavedPair, colour);
    Snapshot snapshot = landedPyramid();
    for (const std::size_t fromEnd : {kPairBytes, 2 * kPairBytes}) {
        snapshot.cache[snapshot.cache.size() - fromEnd + kColourOffset] = std::byte{9};
    }
    EXPECT_THAT([&] { validate(snapshot); }, failsWith("share a colour"));
}

TEST(SnapshotFormat, ARecordingOfOtherPhysicsKeepsItsEndingAndDropsItsHash) {
    Snapshot snapshot = landedPyramid();
    snapshot.physicsVersion = kPhysicsVersion - 1;
    Scene recording = captureScene(snapshot);
    recording.ending = Ending{20, "0123456789abcdef"};
    const Scene scene = decodeSnapshot(encodeSnapshot(recording), "a.scree");
    EXPECT_EQ(scene.ending, (Ending{20, ""}));
    EXPECT_THAT(scene.note, testing::HasSubstr("hash cannot match"));
}

/// The file with one of its chunks, or one of the keys in it, given another name of the same length.
std::string withRenamed(std::string file, const std::string& from, const std::string& to) {
    file.replace(file.find(from), from.size(), to);
    ByteReader chunks(std::string_view(file).substr(12));
    while (chunks.bytesLeft() > 0) {
        std::uint32_t tagSize = 0;
        std::uint64_t size = 0;
        chunks(tagSize);
        std::string summed(chunks.take(tagSize));
        chunks(size);
        const std::ptrdiff_t sumAt = chunks.take(4).data() - file.data();
        summed += chunks.take(size);
        const auto sum = static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<Bytef*>(summed.data()), summed.size()));
        std::memcpy(file.data() + sumAt, &sum, sizeof sum);
    }
    return file;
}

TEST(SnapshotFormat, WhatANewerScreeAddsIsNamedAndNotDropped) {
    const std::string file = encodeSnapshot(loadScene(dataFile("every-action.json")));
    const std::vector<std::array<std::string, 2>> cases{
        {"camera", "smokes"}, {"user_data", "viscosity"}, {"blast", "drain"}};
    for (const auto& names : cases) {
        EXPECT_THAT([&] { decodeSnapshot(withRenamed(file, names[0], names[1]), "a.scree"); },
                    failsWith("newer Scree", names[1]));
    }
}

}  // namespace
}  // namespace scree::test
