// `scree render` and `--bake`, with no display.

#include <gmock/gmock.h>

#include "scenes/io/files.h"
#include "tests/support/picture.h"
#include "tests/support/process.h"

namespace scree::test {
namespace {

TEST(Render, WritesAVideoOfEveryStridedStep) {
    const ScratchFolder folder;
    const std::string video = folder / "-a $(b) %d.mp4";
    const Outcome outcome =
        runScree({"render", "pile-512", "--steps", "12", "--stride", "2", "--size", "161x91", "--out", video});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.field("hash"), runScree({"run", "pile-512", "--steps", "12"}).field("hash"));
    if (Process({"env", "ffprobe", "-version"}).wait().status != 0) {
        GTEST_SKIP() << "there is no ffprobe to read the video with";
    }
    EXPECT_EQ(Process({"ffprobe", "-v", "error", "-show_entries",
                       "stream=width,height,color_space,r_frame_rate,nb_frames", "-of", "csv=p=0", "file:" + video})
                  .wait()
                  .out,
              "160,90,bt709,30/1,6\n");
}

TEST(Render, WritesNumberedPicturesWithoutFfmpeg) {
    const ScratchFolder folder;
    const Outcome outcome = Process(screeCommand({"render", "hourglass", "--bodies", "300", "--steps", "2", "--size",
                                                  "300x200", "--out", folder / "a.mp4"},
                                                 {"DISPLAY=", "PATH=/nowhere"}))
                                .wait();
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, testing::HasSubstr("no ffmpeg"));
    EXPECT_GT(examine(folder / "a-00002.png").colours, 500);
    EXPECT_FALSE(std::filesystem::exists(folder / "a.mp4"));
    EXPECT_EQ(runScree({"render", "pile-512", "--out", folder / "a.xyz"}).status, 2);
}

TEST(Render, DrawsAModelInItsOwnColoursUntilAGaugeTakesOver) {
    const ScratchFolder folder;
    const auto warmShare = [&](const char* colouring) {
        const Outcome outcome = runScree({"render", dataFile("playground.gltf"), "--steps", "0", "--size", "400x300",
                                          "--colour", colouring, "--out", folder / "a.png"});
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return examine(folder / "a.png").colourfulShare;
    };
    EXPECT_GT(warmShare("material"), 0.001);
    EXPECT_EQ(warmShare("speed"), 0);
}

TEST(Render, DrawsFluidInTheLookThatIsAskedForAndTimesIt) {
    const ScratchFolder folder;
    const std::string scene = folder.write("a.json", R"({"fluids": [{"shape": {"type": "sphere", "radius": 0.3}}]})");
    const auto pictureWith = [&](const char* option, const char* value) {
        const Outcome outcome = runScree({"render", scene, "--steps", "0", "--size", "64x64", "--quality", "low",
                                          option, value, "--out", folder / "a.png"});
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_THAT(outcome.number("draw_median_ms"), testing::AllOf(testing::Gt(0), testing::Lt(1e5)));
        return readFile(folder / "a.png", 1U << 20U);
    };
    const std::string particles = pictureWith("--fluid-look", "particles");
    EXPECT_TRUE(particles != pictureWith("--fluid-look", "surface"));
    EXPECT_TRUE(particles != pictureWith("--colour", "pressure"));
}

TEST(LongBake, BlenderPlaysItToWhereTheDumpEnds) {
    if (Process({"env", "blender", "--version"}).wait().status != 0) {
        GTEST_SKIP() << "there is no blender";
    }
    const ScratchFolder folder;
    const Outcome baked = runScree({"run", dataFile("every-shape.json"), "--steps", "60", "--stride", "5", "--bake",
                                    folder / "a.glb", "--dump", folder / "a.csv"});
    ASSERT_EQ(baked.status, 0) << baked.err;
    // Debian's Blender takes its Python from the path.
    const Outcome played =
        Process({"env", "PATH=/usr/bin:/bin", "blender", "--background", "--factory-startup", "--python-exit-code", "1",
                 "--python", dataFile("../app/cli/play_in_blender.py"), "--", folder / "a.glb", folder / "a.csv"})
            .wait();
    EXPECT_EQ(played.status, 0) << played.out << played.err;
    EXPECT_THAT(played.out, testing::HasSubstr("8 bodies agree"));
}

}  // namespace
}  // namespace scree::test
