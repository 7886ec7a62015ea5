#pragma once

#include <glm/vec2.hpp>
#include <string>
#include <vector>

struct GLFWwindow;

namespace scree {

struct KeyPress {
    int key;  ///< A GLFW key. Letters follow the keyboard's layout.
    bool control;

    friend bool operator==(const KeyPress&, const KeyPress&) = default;
};

/// The left button going down or coming up.
struct Click {
    bool isPress;
    glm::vec2 pixel;
};

/// What the user did since the last poll. It comes from callbacks, so a tap within one slow frame is kept.
struct Input {
    std::vector<KeyPress> presses;
    std::vector<Click> clicks;
    std::vector<std::string> droppedFiles;
    glm::vec2 pointer{0};    ///< In the framebuffer's pixels, as the drags are.
    glm::vec2 toolDrag{0};   ///< With the left button.
    glm::vec2 orbitDrag{0};  ///< With the right.
    glm::vec2 panDrag{0};    ///< With the middle, or the left and Shift.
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
    /// What is drawn after this may not be readable.
    void hide();

    [[nodiscard]] bool isClosing() const;
    /// Whether a key is down. It is named by its place on a US keyboard, whatever the layout.
    [[nodiscard]] bool holds(int key) const;
    /// 1 or -1 while just one of the two keys is down, and otherwise 0.
    [[nodiscard]] float axis(int forth, int back) const {
        return static_cast<float>(holds(forth)) - static_cast<float>(holds(back));
    }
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
    glm::ivec2 windowSize_{1};  ///< In the units of the pointer, which on a dense display are not pixels.
    bool minimised_ = false;
};

}  // namespace scree
