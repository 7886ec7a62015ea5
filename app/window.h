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

/// The window and its OpenGL 4.5 context, current on the thread that made it.
class Window {
public:
    enum class Visibility { Shown, Hidden };

    /// Throws Error, with the cause, if there is no display or no such context.
    Window(glm::ivec2 size, Visibility visibility);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Handles the events since the last call. Keys come from callbacks, so a tap within one slow frame is kept.
    std::vector<KeyPress> poll();
    void swap();
    void setTitle(const std::string& title);
    static void setVsync(bool on);
    void close();

    [[nodiscard]] bool isClosing() const;
    /// In pixels; zero while minimised.
    [[nodiscard]] glm::ivec2 size() const;
    [[nodiscard]] GLFWwindow* handle() const { return window_; }

private:
    GLFWwindow* window_ = nullptr;
    std::vector<KeyPress> presses_;
};

}  // namespace scree
