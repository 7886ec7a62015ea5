#include <fmt/format.h>

#include "tests/support/in_folder.h"

namespace scree::test {
namespace {

class Video : public InFolder {
protected:
    /// Renders with an ffmpeg that lists these encoders, and otherwise runs the script with its output in `$out`.
    [[nodiscard]] Outcome renderWithMock(const std::string& encoders, const std::string& script) const {
        writeFile(folder / "ffmpeg", "#!/bin/bash\nif [[ $2 == -encoders ]]; then echo ' " + encoders +
                                         " '; exit; fi\nout=${!#}; out=${out#file:}\n" + script + "\n");
        return shell("chmod +x ffmpeg; PATH=$PWD:$PATH scree render pyramid-20 --steps 2 --size 320x240 --out a.mp4");
    }
};

TEST_F(Video, AFailureOfFfmpegLeavesTheOldFileWhateverItsStatus) {
    writeFile(folder / "a.mp4", "good");
    EXPECT_THAT(renderWithMock("libx264", "cat > $out; echo '[error] Error writing trailer: No space' >&2"),
                EndsWithStatus(1, "could not write a.mp4: Error writing trailer: No space"));
    EXPECT_THAT(renderWithMock("libx264", "exit 3"), EndsWithStatus(1, "could not write a.mp4"));
    EXPECT_EQ(folder.read("a.mp4"), "good");
    EXPECT_THAT(files(), testing::ElementsAre("a.mp4", "ffmpeg"));
}

TEST_F(Video, AFullDeviceOrASizeLimitFailsInEveryFormat) {
    if (shell("ffmpeg -version").status != 0) {
        GTEST_SKIP() << "there is no ffmpeg";
    }
    for (const std::string name : {"a.mp4", "a.mkv", "a.mov", "a.webm"}) {
        EXPECT_THAT(
            shell(fmt::format("ln -s /dev/full {0}; scree render pyramid-20 --steps 2 --size 64x64 --out {0}", name)),
            EndsWithStatus(1, "No space left"));
        writeFile(folder / ("old-" + name), "good");
        EXPECT_THAT(shell("ulimit -f 1; scree render pyramid-20 --steps 2 --size 160x120 --out old-" + name),
                    EndsWithStatus(1, "File too large"));
        EXPECT_EQ(folder.read("old-" + name), "good");
    }
}

TEST_F(Video, WithoutFfmpegTheFramesOfAnOlderSequenceAreNamedAndKept) {
    writeFile(folder / "a-00003.png", "older");
    EXPECT_THAT(shell("PATH=/nonexistent scree render pyramid-20 --steps 2 --stride 1 --size 64x48 --out a.mp4"),
                EndsWithStatus(0, "from a-00003.png on are older"));
    EXPECT_EQ(folder.read("a-00003.png"), "older");
}

TEST_F(Video, ATalkativeFfmpegDoesNotBlockIt) {
    EXPECT_EQ(renderWithMock("libx264", "yes '[warning] noise' | head -c 300000; cat > $out").status, 0);
    EXPECT_EQ(folder.read("a.mp4").size(), 2 * 3 * 320 * 240);
}

TEST_F(Video, WithoutLibx264ItKeepsThePicturesQualityAndSaysSo) {
    EXPECT_THAT(renderWithMock("mpeg4", "cat > /dev/null; echo \"$*\" > $out"), EndsWithStatus(0, "no libx264"));
    EXPECT_THAT(folder.read("a.mp4"), testing::HasSubstr("-c:v mpeg4 -q:v 2"));
    EXPECT_THAT(renderWithMock("gif", R"(echo "[fatal] Unknown encoder in $*"; exit 1)"),
                EndsWithStatus(1, "-c:v libx264"));
}

}  // namespace
}  // namespace scree::test
