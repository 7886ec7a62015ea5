#pragma once

#include <gtest/gtest.h>

#include <map>

#include "tests/support/eventually.h"
#include "tests/support/process.h"

namespace scree::test {

/// What the sandbox wrote after its last frame, as app/sandbox/window/ui_report.h describes it.
struct ReportedUi {
    struct Rectangle {
        float left = 0, top = 0, right = 0, bottom = 0;

        friend bool operator==(const Rectangle&, const Rectangle&) = default;
    };

    std::uint64_t frames = 0, inputs = 0, step = 0, commandsWaiting = 0;
    std::map<std::string, Rectangle> widgets;
};

/// A real window on a display of the test's own, or on the one that SCREE_TEST_DISPLAY names. Each input returns once
/// the sandbox has reported that it was handled, so no test depends on how fast frames come.
class Window : public testing::Test {
protected:
    void SetUp() override;

    [[nodiscard]] std::vector<std::string> sandbox(const std::vector<std::string>& arguments) const;
    /// Waits for the title to name the scene, and gives the window the keyboard.
    bool awaitScene(const std::string& name);
    Outcome quit(Process& process) const;
    [[nodiscard]] bool isOnScreen() const;

    [[nodiscard]] ReportedUi ui() const;
    /// A widget's name is "PANEL/LABEL", with the id in place of a title or a label that has one.
    [[nodiscard]] bool awaitWidget(const std::string& name) const;
    void awaitSteps(std::uint64_t count) const;
    /// Waits until the worker has done what it was asked, and the window shows the result.
    void settle() const;

    void pointAt(int x, int y) const;
    void mouseDown() const { send({"mousedown", "1"}); }
    void mouseUp() const { send({"mouseup", "1"}); }
    /// Clicks wherever the pointer is.
    void click() const;
    /// Clicks a widget, this share of the way from its left edge.
    void click(const std::string& name, float across = 0.5F) const;
    /// For a click that ends the sandbox.
    void clickWithoutWaiting(const std::string& name) const;
    /// A shortcut, as xdotool names it.
    void press(const std::string& key) const { send({"key", key}); }
    /// As `press`, but it does not wait for the sandbox or its worker.
    void tap(const std::string& key) const { xdotool({"key", key}); }
    void keyDown(const std::string& key) const { send({"keydown", key}); }
    void keyUp(const std::string& key) const { xdotool({"keyup", key}); }
    /// Types into the field that has the keyboard, and presses Enter.
    void enter(const std::string& text) const;
    void resize(int width, int height) const;
    /// Drops the files together.
    void drop(const std::vector<std::string>& paths) const;

    [[nodiscard]] bool setKeyboardLayout(const std::string& layout, const std::string& variant) const;
    [[nodiscard]] const std::filesystem::path& stateFolder() const { return reportFolder_.path(); }

    ScratchFolder workingFolder;  ///< It is also the sandbox's home, and holds its settings.

private:
    Outcome xdotool(std::vector<std::string> arguments) const;
    /// Runs xdotool for a key press or a change of the left button, and waits for all that follows from it.
    void send(const std::vector<std::string>& arguments) const;
    void pointAt(const std::string& name, float across) const;
    void awaitFrames(std::uint64_t count) const;
    /// Throws if the report never comes to satisfy the condition, since the rest of the test would wait in vain too.
    void await(const std::string& what, const std::function<bool(const ReportedUi&)>& holds) const;

    ScratchFolder reportFolder_;
    std::unique_ptr<Process> server_;
    std::string display_;
    std::string window_;
};

}  // namespace scree::test
