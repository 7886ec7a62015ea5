#pragma once

// The sandbox's layout and its widgets, which put themselves in the UiReport. Dear ImGui reads a `const char*` label
// for an id, and a format for numbers, so those must be the program's own. A user's text, such as the name of a file or
// a body, goes only where a std::string_view is taken.

#include <imgui.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "app/sandbox/window/ui_report.h"

namespace scree {

/// A length in font heights, so that layouts follow the display's scale.
inline float em(float count) {
    return count * ImGui::GetFontSize();
}

inline constexpr float kMarginEms = 0.75F;
inline constexpr float kScenePanelEms = 19.5F;
inline constexpr float kBarEms = 6.8F;  ///< The height of the tool bar, which the panels stay above.
inline constexpr float kPipelinePanelEms = 21;

/// The width that the two side panels leave between them.
inline float middleWidth() {
    return ImGui::GetIO().DisplaySize.x - em(kScenePanelEms + kPipelinePanelEms + 4 * kMarginEms);
}

/// Begins a window of fixed width at a corner or an edge: `anchor` is (0, 0) for the top left, (1, 1) for the bottom
/// right. Call ImGui::End() whatever it returns.
bool beginPanel(const char* title, ImVec2 anchor, float width, float indent = 0, bool* open = nullptr);

/// The same for a panel that the arrow in its title folds away.
bool beginFoldingPanel(const char* title, ImVec2 anchor, float width, bool& isFolded);

/// Begins the bar along the bottom, which has one row if it is folded. Call ImGui::End() whatever it returns.
bool beginBar(const char* name, bool isFolded);
/// The bar's arrow. The row goes on after it.
void drawFoldButton(bool& isFolded);

inline constexpr ImGuiSliderFlags kWideRange = ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp;

/// The width of each of that many items that fill what is left of a row.
float shareOfRow(std::size_t items);

// These return true when they are pressed or changed.
/// These two report a widget of Dear ImGui's own that has just been drawn, and pass its result on.
bool named(const char* label, bool result);
bool namedParts(const char* label, int parts, bool result);
bool textField(const char* label, std::string& words, const char* hint = "", ImGuiInputTextFlags flags = 0);
bool button(const char* label, ImVec2 size = {0, 0});
/// A button in the accent colour while `isLit`.
bool accentButton(const char* label, ImVec2 size, bool isLit = true);
bool checkbox(const char* label, bool* value);
bool radioButton(const char* label, bool isActive);
bool slider(const char* label, float* value, float least, float most, const char* format, ImGuiSliderFlags flags = 0);
/// A line to click on. Its id is its place in the list, since two lines may read the same.
bool listItem(std::string_view words, std::size_t place, bool isSelected = false, ImGuiSelectableFlags flags = 0);

/// A drop-down list. If it returns true, draw its options and call ImGui::EndCombo().
bool beginCombo(const char* label, const char* preview);
bool option(const char* label, bool isSelected = false);

/// A drop-down list of the values of an enumeration or an index.
template <class Choice, class Names>
bool choose(const char* label, Choice& choice, const Names& names) {
    const auto before = static_cast<std::size_t>(choice);
    if (beginCombo(label, before < names.size() ? std::string(names[before]).c_str() : "")) {
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (option(std::string(names[i]).c_str(), i == before)) {
                choice = static_cast<Choice>(i);
            }
        }
        ImGui::EndCombo();
    }
    return static_cast<std::size_t>(choice) != before;
}

template <class Table>
std::vector<const char*> namesOf(const Table& table) {
    std::vector<const char*> names;
    names.reserve(table.size());
    for (const auto& row : table) {
        names.push_back(row.name);
    }
    return names;
}

/// Call when a widget has changed. True if it already changed during this drag, so that one undo takes back the drag.
bool continuesGesture();

/// A number for the drag on the widget of this name, as Document::EditOptions takes it. Zero unless the button is down.
std::uint64_t dragGesture(std::string_view name);

/// These two draw over the scene. The corners are in the framebuffer's pixels.
void showRectangle(glm::vec2 corner, glm::vec2 opposite);
void showAtPointer(std::string_view words);

void text(std::string_view words);
void wrappedText(std::string_view words);
/// An object's own name, if it has one. It cannot go in a panel's title, which Dear ImGui would read for an id.
void objectName(std::string_view name);
/// Dim and wrapped.
void hint(std::string_view words);
void tooltip(std::string_view words);
void heading(std::string_view words);
/// A dim label, with its value against the right edge.
void labelledValue(std::string_view label, std::string_view value);
/// Puts the next item against the right edge of the line before.
void alignRight(float width);

/// 64000 as "64,000".
std::string grouped(std::uint64_t count);
/// In microseconds below a millisecond.
std::string duration(double milliseconds);

}  // namespace scree
