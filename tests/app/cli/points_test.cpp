// What the commands do with deformables.

#include <cstring>

#include "scree/playback.h"
#include "tests/support/in_folder.h"

namespace scree::test {
namespace {

using testing::HasSubstr;

class PointOutputs : public InFolder {
protected:
    PointOutputs() {
        writeFile(folder / "in.json", readFile(dataFile("every-deformable.json"), 1U << 20U));
        writeFile(folder / "rope.json",
                  R"({"deformables": [{"type": "rope", "from": [0, 0, 0], "to": [1, 0, 0], "spacing": 0.5}]})");
    }

    /// The positions that follow the header of a bake.
    [[nodiscard]] std::vector<Float3> bakedPoints(const std::string& name) const {
        const std::string bytes = folder.read(name).substr(128);
        std::vector<Float3> points(bytes.size() / sizeof(Float3));
        std::memcpy(static_cast<void*>(points.data()), bytes.data(), bytes.size());
        return points;
    }
};

TEST_F(PointOutputs, ARunWithoutBodiesReportsAndDumpsItsPoints) {
    const Outcome run = shell("scree run rope.json --backend cpu --steps 0 --dump-points -");
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_THAT(run.out, testing::StartsWith("object,x,y,z,vx,vy,vz,mass\n0,0,0,0,0,0,0,0.07853"));
    EXPECT_THAT(run.out, HasSubstr("\n0,1,0,0,0,0,0,0.07853"));
    EXPECT_EQ(run.number("points"), 3);
    EXPECT_EQ(run.number("bodies"), 0);
}

TEST_F(PointOutputs, ABakeHoldsThePointsThatItStartedWith) {
    const Outcome run = shell(
        "scree run in.json --backend cpu --steps 12 --stride 4 --bake-points a.npy --bake b.npy --dump-points a.csv");
    EXPECT_THAT(run, EndsWithStatus(0, "points that were added during the bake are not in it"));
    EXPECT_THAT(run.err, HasSubstr("deformables are not in a bake of bodies"));
    EXPECT_THAT(folder.read("a.npy"), HasSubstr("'shape': (4, 13, 3)"));
    EXPECT_THAT(folder.read("a.csv"), testing::AllOf(HasSubstr("mass\n1,0,3,0,"), HasSubstr("\n4,")));

    World world({.backend = BackendChoice::Cpu, .threads = 1});
    Playback(world, loadScene(folder / "in.json")).advance(world, 12);
    const std::vector<Float3> baked = bakedPoints("a.npy");
    ASSERT_EQ(baked.size(), 4 * 13);
    EXPECT_EQ(baked[1], (Float3{-3, 1, 0}));
    EXPECT_EQ(baked[3 * 13 + 1], baked[1]);  // It was removed before the second frame.
    EXPECT_EQ(baked.back(), world.readPoints({3}).back().position);
}

TEST_F(PointOutputs, AreCheckedAsTheOthersAre) {
    EXPECT_THAT(shell("scree run rope.json --bake-points a.glb"), EndsWithStatus(2, "must end in .npy"));
    EXPECT_THAT(shell("scree run rope.json --dump a.csv --dump-points a.csv"), EndsWithStatus(2, "the same file"));
    EXPECT_THAT(shell("scree run rope.json --bake a.npy --bake-points a.npy"), EndsWithStatus(2, "the same file"));
    writeFile(folder / "a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    writeFile(folder / "a.json", R"({"deformables": [{"type": "cloth", "file": "a.obj", "spacing": 1}]})");
    EXPECT_THAT(shell("ln a.obj a.txt; scree run a.json --dump-points a.txt"), EndsWithStatus(2, "overwrite a.obj"));
}

TEST_F(PointOutputs, ADeviceErrorKeepsTheFramesAndRescuesTheDeformables) {
    const Outcome run = shell("scree run rope.json --fail-at-step 3 --bake-points a.npy --dump-points a.csv");
    EXPECT_THAT(run, EndsWithStatus(1, "a.csv is not written"));
    EXPECT_THAT(run.err, HasSubstr("has 4 of 901 frames"));
    EXPECT_THAT(folder.read("a.npy"), HasSubstr("'shape': (4, 3, 3)"));
    EXPECT_EQ(shell("scree run *.scree --steps 1 --backend cpu").number("points"), 3);
}

TEST_F(PointOutputs, VerifyAndBenchTakeThem) {
    EXPECT_EQ(shell("scree verify in.json --backend cpu --steps 16").field("identical"), "true");
    const Outcome bench = shell("scree bench rope.json --backend cpu --steps 30 --json");
    ASSERT_EQ(bench.status, 0) << bench.err;
    EXPECT_EQ(bench.number("points"), 3);
    EXPECT_GT(bench.number("bytes_per_point"), 0);
    EXPECT_NEAR(bench.number("engines/Scree CPU/speed_rms"), 9.81 / 2, 0.01);
}

}  // namespace
}  // namespace scree::test
