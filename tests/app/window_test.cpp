#include <gmock/gmock.h>
#include <stb_image.h>

#include <set>

#include "tests/support/eventually.h"
#include "tests/support/process.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

using namespace std::chrono_literals;

/// A real window on a display of the test's own, or on the one that SCREE_TEST_DISPLAY names.
class Window : public testing::Test {
protected:
    void SetUp() override {
        if (const char* given = std::getenv("SCREE_TEST_DISPLAY")) {
            display_ = std::string("DISPLAY=") + given;
            return;
        }
        server_ = std::make_unique<Process>(std::vector<std::string>{"Xvfb", "-displayfd", "1", "-screen", "0",
                                                                     "1280x800x24", "-nolisten", "tcp", "-noreset"});
        ASSERT_TRUE(eventually([&] { return server_->outSoFar().ends_with('\n'); })) << server_->errSoFar();
        display_ = "DISPLAY=:" + std::to_string(std::stoi(server_->outSoFar()));
    }

    [[nodiscard]] std::vector<std::string> sandbox(const std::vector<std::string>& arguments) const {
        return screeCommand(arguments, {"-C", workingFolder.path(), display_});
    }

    Outcome xdotool(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"env", display_, "xdotool"});
        return Process(arguments).wait();
    }

    /// The title names the scene once it has loaded.
    bool awaitScene(const std::string& name) {
        return eventually([&] {
            window_ = xdotool({"search", "--name", "^Scree - " + name + "$"}).out;
            window_ = window_.substr(0, window_.find('\n'));
            return !window_.empty();
        });
    }

    void pointAt(int x, int y) const {
        xdotool({"mousemove", "--window", window_, std::to_string(x), std::to_string(y)});
    }
    void resize(int width, int height) const {
        xdotool({"windowsize", window_, std::to_string(width), std::to_string(height)});
    }

    /// Dear ImGui reads the pointer once a frame, and a software renderer's frames are slow.
    void click(int x, int y) const {
        pointAt(x, y);
        xdotool(
            {"windowfocus", window_, "sleep", "0.7", "mousedown", "1", "sleep", "0.7", "mouseup", "1", "sleep", "0.7"});
    }

    Outcome quit(Process& process) const {
        xdotool({"key", "ctrl+q"});
        return process.wait();
    }

    ScratchFolder workingFolder;

private:
    std::unique_ptr<Process> server_;
    std::string display_;
    std::string window_;
};

struct Picture {
    int width = 0, height = 0;
    std::size_t colours = 0;
    double colourfulShare = 0;  ///< Sky, ground and panels are all pale or dark; bodies are not.
};

Picture examine(const std::string& path) {
    Picture picture;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load(path.c_str(), &picture.width, &picture.height, nullptr, 3), stbi_image_free);
    const std::size_t count = static_cast<std::size_t>(picture.width) * picture.height;
    std::set<std::array<int, 3>> colours;
    for (std::size_t i = 0; i < count; ++i) {
        const stbi_uc* rgb = pixels.get() + 3 * i;
        colours.insert({rgb[0], rgb[1], rgb[2]});
        picture.colourfulShare += rgb[0] > rgb[2] + 50 ? 1.0 / static_cast<double>(count) : 0;
    }
    picture.colours = colours.size();
    return picture;
}

TEST_F(Window, SpawnsSixtyFourThousandBoxesAndTogglesOverlap) {
    Process process(sandbox({"--size", "900x600"}));
    ASSERT_TRUE(awaitScene("rain")) << process.errSoFar();
    click(140, 66);
    ASSERT_TRUE(awaitScene("pile-64k"));
    xdotool({"key", "o", "key", "o", "key", "o", "sleep", "3"});
    const Outcome outcome = quit(process);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.number("bodies"), 64005);
    EXPECT_EQ(outcome.field("overlap"), "false");
    EXPECT_GT(outcome.number("steps"), 0);
}

TEST_F(Window, TheCheckboxTogglesOverlapAndResizingIsSafe) {
    Process process(sandbox({"pyramid-20", "--size", "900x600", "--timeline"}));
    ASSERT_TRUE(awaitScene("pyramid-20")) << process.errSoFar();
    click(576, 58);
    xdotool({"key", "space"});
    for (const int size : {1, 700, 17, 400}) {
        resize(size, size);
        std::this_thread::sleep_for(200ms);
    }
    pointAt(200, 390);
    const Outcome outcome = quit(process);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.field("overlap"), "false");
    EXPECT_EQ(outcome.field("paused"), "true");
}

TEST_F(Window, SavesACheckpointWhenTheDeviceFailsAndGoesOnOnTheCpu) {
    Process process(sandbox({"pyramid-20", "--size", "600x400", "--fail-at-step", "20"}));
    ASSERT_TRUE(awaitScene("pyramid-20")) << process.errSoFar();
    ASSERT_TRUE(eventually([&] { return process.errSoFar().find("is saved as") != std::string::npos; }));
    pointAt(10, 10);
    xdotool({"key", "Return"});
    ASSERT_TRUE(awaitScene("rescued")) << process.errSoFar();
    const Outcome outcome = quit(process);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.field("backend"), "\"cpu\"");
    EXPECT_EQ(outcome.number("bodies"), 211);
    EXPECT_EQ(std::filesystem::directory_iterator(workingFolder.path())->path().extension(), ".scree");
}

TEST_F(Window, DrawsBodiesAtEveryQualityAndByEveryPath) {
    const ScratchFolder folder;
    for (const auto& [quality, path] :
         {std::pair("low", "kernel"), std::pair("medium", "copy"), std::pair("high", "readback")}) {
        const Outcome outcome =
            Process(sandbox({"--frames", "3", "mixed-512", "--warmup", "20", "--size", "1200x500", "--quality", quality,
                             "--transfer", path, "--screenshot", folder / "a.png"}))
                .wait();
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_EQ(outcome.number("frames"), 3);
        EXPECT_EQ(outcome.number("bodies"), 517);
        EXPECT_EQ(outcome.field("quality"), std::string("\"") + quality + "\"");
        EXPECT_GT(outcome.number("frame_median_ms"), 0);
        const Picture picture = examine(folder / "a.png");
        EXPECT_EQ(picture.width, 1200);
        EXPECT_GT(picture.colours, 2000);
        EXPECT_GT(picture.colourfulShare, 0.04);
    }
}

}  // namespace
}  // namespace scree::test
