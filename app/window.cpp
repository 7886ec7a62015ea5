#include "app/window.h"

#include <glad/gl.h>
// GLFW must find GL's declarations already made.
#include <GLFW/glfw3.h>

#include <utility>

#include "scree/error.h"

namespace scree {
namespace {

[[noreturn]] void giveUp(const std::string& what) {
    const char* reason = nullptr;
    glfwGetError(&reason);
    const std::string message =
        what + " (" + (reason == nullptr ? "no reason given" : reason) + "); `scree run` needs none";
    glfwTerminate();
    throw Error(message);
}

/// GLFW names keys by their place on a US keyboard.
int keyAsLabelled(int key, int scancode) {
    const char* label = glfwGetKeyName(key, scancode);
    return label != nullptr && label[0] >= 'a' && label[0] <= 'z' ? GLFW_KEY_A + (label[0] - 'a') : key;
}

}  // namespace

Window::Window(glm::ivec2 size, Visibility visibility) {
    if (glfwInit() == GLFW_FALSE) {
        giveUp("cannot open a display");
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, visibility == Visibility::Shown ? GLFW_TRUE : GLFW_FALSE);
    window_ = glfwCreateWindow(size.x, size.y, "Scree", nullptr, nullptr);
    if (window_ == nullptr) {
        giveUp("cannot open a window with OpenGL 4.5");
    }
    glfwMakeContextCurrent(window_);
    if (gladLoadGL(glfwGetProcAddress) == 0) {
        giveUp("cannot load the functions of OpenGL 4.5");
    }
    glfwSetWindowUserPointer(window_, this);
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
        if (action == GLFW_PRESS) {
            auto* self = static_cast<Window*>(glfwGetWindowUserPointer(window));
            self->presses_.push_back({keyAsLabelled(key, scancode), (modifiers & GLFW_MOD_CONTROL) != 0});
        }
    });
}

Window::~Window() {
    glfwTerminate();
}

std::vector<KeyPress> Window::poll() {
    constexpr double kNapSeconds = 0.05;
    size().x > 0 ? glfwPollEvents() : glfwWaitEventsTimeout(kNapSeconds);
    return std::exchange(presses_, {});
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

bool Window::isClosing() const {
    return glfwWindowShouldClose(window_) != 0;
}

glm::ivec2 Window::size() const {
    glm::ivec2 pixels(0);
    glfwGetFramebufferSize(window_, &pixels.x, &pixels.y);
    const bool hidden = pixels.x <= 0 || pixels.y <= 0 || glfwGetWindowAttrib(window_, GLFW_ICONIFIED) != 0;
    return hidden ? glm::ivec2(0) : pixels;
}

}  // namespace scree
