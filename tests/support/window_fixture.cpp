#include "tests/support/window_fixture.h"

#include <fstream>
#include <iomanip>

#include "tests/support/file_drop.h"

namespace scree::test {

void Window::SetUp() {
    if (const char* given = std::getenv("SCREE_TEST_DISPLAY")) {
        display_ = given;
        return;
    }
    server_ = std::make_unique<Process>(std::vector<std::string>{"Xvfb", "-displayfd", "1", "-screen", "0",
                                                                 "1280x800x24", "-nolisten", "tcp", "-noreset"});
    ASSERT_TRUE(eventually([&] { return server_->outSoFar().ends_with('\n'); })) << server_->errSoFar();
    display_ = ":" + std::to_string(std::stoi(server_->outSoFar()));
}

std::vector<std::string> Window::sandbox(const std::vector<std::string>& arguments) const {
    return screeCommand(
        arguments,
        {"-C", workingFolder.path(), "DISPLAY=" + display_, "XDG_CONFIG_HOME=" + workingFolder.path().string(),
         "XDG_STATE_HOME=" + stateFolder().string(), "HOME=" + workingFolder.path().string(),
         "XDG_CACHE_HOME=" + (std::filesystem::temp_directory_path() / "scree-test-shaders").string(),
         "SCREE_UI_REPORT=" + reportFolder_ / "ui"});
}

Outcome Window::xdotool(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"env", "DISPLAY=" + display_, "xdotool"});
    return Process(arguments).wait();
}

bool Window::awaitScene(const std::string& name) {
    const bool found = eventually([&] {
        window_ = xdotool({"search", "--name", "^Scree - " + name + "$"}).out;
        window_ = window_.substr(0, window_.find('\n'));
        return !window_.empty();
    });
    return found && xdotool({"windowfocus", window_}).status == 0;
}

Outcome Window::quit(Process& process) const {
    xdotool({"key", "ctrl+q"});
    return process.wait();
}

bool Window::isOnScreen() const {
    return xdotool({"search", "--onlyvisible", "--name", "^Scree"}).out.find(window_) != std::string::npos;
}

ReportedUi Window::ui() const {
    ReportedUi report;
    std::ifstream file(reportFolder_ / "ui");
    file >> report.frames >> report.inputs >> report.step >> report.commandsWaiting;
    ReportedUi::Rectangle box;
    for (std::string name; file >> box.left >> box.top >> box.right >> box.bottom >> std::quoted(name);) {
        report.widgets.emplace(name, box);
    }
    return report;
}

void Window::await(const std::string& what, const std::function<bool(const ReportedUi&)>& holds) const {
    if (!eventually([&] { return holds(ui()); })) {
        throw std::runtime_error("the sandbox never reported " + what);
    }
}

bool Window::awaitWidget(const std::string& name) const {
    return eventually([&] { return ui().widgets.contains(name); });
}

void Window::awaitFrames(std::uint64_t count) const {
    await("a new frame", [target = ui().frames + count](const ReportedUi& now) { return now.frames >= target; });
}

void Window::awaitSteps(std::uint64_t count) const {
    awaitFrames(1);  // The last report may be of the scene before this one.
    await("a new step", [target = ui().step + count](const ReportedUi& now) { return now.step >= target; });
}

void Window::settle() const {
    awaitFrames(2);  // Dear ImGui 1.92 may put an event off by a frame.
    await("that the worker is done", [](const ReportedUi& now) { return now.commandsWaiting == 0; });
    awaitFrames(1);
}

void Window::send(const std::vector<std::string>& arguments) const {
    const std::uint64_t before = ui().inputs;
    xdotool(arguments);
    await(arguments[0] + " " + arguments[1], [&](const ReportedUi& now) { return now.inputs > before; });
    settle();
}

void Window::pointAt(int x, int y) const {
    xdotool({"mousemove", "--window", window_, std::to_string(x), std::to_string(y)});
    awaitFrames(2);  // The first may have read its input before the move.
}

void Window::click() const {
    mouseDown();
    mouseUp();
}

void Window::click(const std::string& name, float across) const {
    pointAt(name, across);
    click();
}

void Window::clickWithoutWaiting(const std::string& name) const {
    pointAt(name, 0.5F);
    mouseDown();
    xdotool({"mouseup", "1"});
}

bool Window::setKeyboardLayout(const std::string& layout, const std::string& variant) const {
    // The first key from xdotool makes the server take up the layout of its virtual keyboard, so that comes before.
    xdotool({"key", "shift"});
    return Process({"env", "DISPLAY=" + display_, "setxkbmap", layout, "-variant", variant}).wait().status == 0;
}

void Window::pointAt(const std::string& name, float across) const {
    // A panel that has just opened takes a few frames to find its size, and its widgets move meanwhile.
    std::optional<ReportedUi::Rectangle> aimedAt;
    await("the widget " + name, [&](const ReportedUi& now) {
        const auto found = now.widgets.find(name);
        if (found == now.widgets.end() || found->second == aimedAt) {
            return found != now.widgets.end();
        }
        const auto [left, top, right, bottom] = aimedAt.emplace(found->second);
        pointAt(static_cast<int>(left + across * (right - left)), static_cast<int>((top + bottom) / 2));
        return false;
    });
}

void Window::enter(const std::string& text) const {
    settle();  // A field takes the keyboard a frame or two after it appears.
    send({"type", text});
    // Dear ImGui 1.86 misses a key that goes down and up within one frame.
    send({"keydown", "Return"});
    xdotool({"keyup", "Return"});
}

void Window::resize(int width, int height) const {
    xdotool({"windowsize", window_, std::to_string(width), std::to_string(height)});
    awaitFrames(3);
}

void Window::drop(const std::vector<std::string>& paths) const {
    ASSERT_TRUE(dropFiles(display_, std::stoul(window_), paths));
    settle();
}

}  // namespace scree::test
