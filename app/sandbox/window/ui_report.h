#pragma once

// Lets a program that drives the window, such as a test, find widgets by name and wait for its input to be handled.

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "app/sandbox/window/window.h"

namespace scree {

/// The widgets that follow belong to this panel.
void nameCurrentPanel(std::string_view title);
/// Puts the widget that was just drawn in the report as "PANEL/NAME", if it is visible.
void nameLastWidget(std::string_view name);
/// The same for a point of the view, in the framebuffer's pixels, under a whole name.
void nameSpot(std::string_view name, glm::vec2 pixel);
/// For a widget of several numbers in a row, also "NAME/0" and so on.
void nameLastParts(std::string_view name, int parts);

/// While it lives, widgets have ids of their own, and names under this one.
class NamedScope {
public:
    explicit NamedScope(const std::string& name);
    NamedScope(const NamedScope&) = delete;
    NamedScope& operator=(const NamedScope&) = delete;
    ~NamedScope();

private:
    std::size_t outerLength_;
};

/// The part of a label that stays the same when its text changes: what follows "##" or "###", or else all of it.
std::string_view idOfLabel(std::string_view label);

/// If SCREE_UI_REPORT names a file, replaces that file after every frame. Its first line has the number of frames, the
/// number of key presses and left button changes, the world's step, and the number of commands that wait for the
/// worker. Each other line has a widget's left, top, right and bottom, and its name in quotes.
class UiReport {
public:
    UiReport();

    void endFrame(const Input& input, std::uint64_t step, std::uint64_t commandsWaiting);

private:
    std::filesystem::path path_;
    std::uint64_t frames_ = 0;
    std::uint64_t inputs_ = 0;
};

}  // namespace scree
