#pragma once

#include <glm/vec2.hpp>
#include <string>
#include <vector>

struct GLFWwindow;

namespace scree {

struct KeyPress {
    int key;  ///< A GLFW key. Letters follow the keyboard's layout.
    bool control;
};

/// What the user did since the last look. It comes from callbacks, so a tap within one slow frame is kept.
struct Input {
    std::vector<KeyPress> presses;
    glm::vec2 orbitDrag{0};  ///< In pixels: with the left button.
    glm::vec2 panDrag{0};    ///< With another button, or with Shift.
    float scroll = 0;
};

/// The window and its OpenGL 4.5 context, current on the thread that made it.
class Window {
public:
    enum class Visibility { Shown, Hidden };

    /// Throws Error, with the cause, if there is no display or no such context.
    Window(glm::ivec2 size, Visibility visibility);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    Input poll();
    void swap();
    void setTitle(const std::string& title);
    static void setVsync(bool on);
    void close();

    [[nodiscard]] bool isClosing() const;
    /// In pixels; zero while minimised.
    [[nodiscard]] glm::ivec2 size() const { return minimised_ || size_.x <= 0 || size_.y <= 0 ? glm::ivec2(0) : size_; }
    [[nodiscard]] GLFWwindow* handle() const { return window_; }

private:
    static Window& of(GLFWwindow* window);
    void listen();
    void movePointer(glm::vec2 to);

    GLFWwindow* window_ = nullptr;
    Input input_;
    glm::vec2 pointer_{0};
    glm::ivec2 size_{0};
    bool minimised_ = false;
};

}  // namespace scree
