#pragma once

#include <gtest/gtest.h>

#include "tests/support/eventually.h"
#include "tests/support/process.h"

namespace scree::test {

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
        return screeCommand(arguments,
                            {"-C", workingFolder.path(), display_, "XDG_CONFIG_HOME=" + workingFolder.path().string()});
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

    [[nodiscard]] std::string display() const { return display_.substr(display_.find('=') + 1); }
    [[nodiscard]] unsigned long window() const { return std::stoul(window_); }

    ScratchFolder workingFolder;

private:
    std::unique_ptr<Process> server_;
    std::string display_;
    std::string window_;
};

}  // namespace scree::test
