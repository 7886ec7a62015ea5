#include "app/sandbox/window/window.h"

#include <glad/gl.h>
// GLFW must find GL's declarations already made.
#include <GLFW/glfw3.h>

#include <utility>

#include "scree/error.h"

namespace scree {
namespace {

[[noreturn]] void failToOpen(const std::string& what) {
    const char* reason = nullptr;
    glfwGetError(&reason);
    const std::string message =
        what + " (" + (reason == nullptr ? "no reason given" : reason) + "); `scree run` needs none";
    glfwTerminate();
    throw Error(message);
}

/// GLFW names keys by their place on a US keyboard. Shortcuts follow the letter that is printed on the key.
int keyAsLabelled(int key, int scancode) {
    const char* label = glfwGetKeyName(key, scancode);
    return label != nullptr && label[0] >= 'a' && label[0] <= 'z' ? GLFW_KEY_A + (label[0] - 'a') : key;
}

}  // namespace

Window::Window(glm::ivec2 size, Visibility visibility) {
    if (glfwInit() == GLFW_FALSE) {
        failToOpen("cannot open a display");
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, visibility == Visibility::Shown ? GLFW_TRUE : GLFW_FALSE);
    window_ = glfwCreateWindow(size.x, size.y, "Scree", nullptr, nullptr);
    if (window_ == nullptr) {
        failToOpen("cannot open a window with OpenGL 4.5");
    }
    glfwMakeContextCurrent(window_);
    if (gladLoadGL(glfwGetProcAddress) == 0) {
        failToOpen("cannot load the functions of OpenGL 4.5");
    }
    glfwGetFramebufferSize(window_, &size_.x, &size_.y);
    glfwGetWindowSize(window_, &windowSize_.x, &windowSize_.y);
    listen();
}

Window& Window::of(GLFWwindow* window) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(window));
}

void Window::listen() {
    glfwSetWindowUserPointer(window_, this);
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
        if (action == GLFW_PRESS) {
            of(window).input_.presses.push_back({keyAsLabelled(key, scancode), (modifiers & GLFW_MOD_CONTROL) != 0});
        }
    });
    glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) { of(window).movePointer({x, y}); });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int modifiers) {
        if (button == GLFW_MOUSE_BUTTON_LEFT && (action != GLFW_PRESS || (modifiers & GLFW_MOD_SHIFT) == 0)) {
            of(window).input_.clicks.push_back({action == GLFW_PRESS, of(window).pointer_});
        }
    });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
        of(window).input_.droppedFiles.insert(of(window).input_.droppedFiles.end(), paths, paths + count);
    });
    glfwSetWindowSizeCallback(window_, [](GLFWwindow* window, int x, int y) { of(window).windowSize_ = {x, y}; });
    glfwSetScrollCallback(
        window_, [](GLFWwindow* window, double, double y) { of(window).input_.scroll += static_cast<float>(y); });
    glfwSetFramebufferSizeCallback(window_, [](GLFWwindow* window, int x, int y) { of(window).size_ = {x, y}; });
    glfwSetWindowIconifyCallback(window_, [](GLFWwindow* window, int is) { of(window).minimised_ = is != 0; });
}

void Window::movePointer(glm::vec2 to) {
    const auto presses = [&](int button) { return glfwGetMouseButton(window_, button) == GLFW_PRESS; };
    to *= glm::vec2(size_) / glm::vec2(std::max(windowSize_.x, 1), std::max(windowSize_.y, 1));
    const glm::vec2 move = to - std::exchange(pointer_, to);
    if (presses(GLFW_MOUSE_BUTTON_RIGHT)) {
        input_.orbitDrag += move;
    } else if (presses(GLFW_MOUSE_BUTTON_LEFT) && !holds(GLFW_KEY_LEFT_SHIFT) && !holds(GLFW_KEY_RIGHT_SHIFT)) {
        input_.toolDrag += move;
    } else if (presses(GLFW_MOUSE_BUTTON_LEFT) || presses(GLFW_MOUSE_BUTTON_MIDDLE)) {
        input_.panDrag += move;
    }
}

Window::~Window() {
    glfwTerminate();
}

Input Window::poll() {
    constexpr double kMinimisedWaitSeconds = 0.05;
    size().x > 0 ? glfwPollEvents() : glfwWaitEventsTimeout(kMinimisedWaitSeconds);
    input_.pointer = pointer_;
    return std::exchange(input_, {});
}

void Window::swap() {
    glfwSwapBuffers(window_);
}

void Window::setTitle(const std::string& title) {
    glfwSetWindowTitle(window_, title.c_str());
}

void Window::setVsync(bool on) {
    glfwSwapInterval(on ? 1 : 0);
}

void Window::close() {
    glfwSetWindowShouldClose(window_, GLFW_TRUE);
}

void Window::hide() {
    glfwHideWindow(window_);
}

bool Window::holds(int key) const {
    return glfwGetKey(window_, key) == GLFW_PRESS;
}

bool Window::isClosing() const {
    return glfwWindowShouldClose(window_) != 0;
}

}  // namespace scree
