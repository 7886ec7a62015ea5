#pragma once

#include <imgui.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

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

/// Begins the bar along the bottom. Call ImGui::End() whatever it returns.
bool beginBar(const char* name);

inline constexpr ImGuiSliderFlags kWideRange = ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp;

/// The width of each of that many items that fill what is left of a row.
float shareOfRow(std::size_t items);

/// In the accent colour while `isLit`.
bool accentButton(const char* label, ImVec2 size, bool isLit = true);

/// A line to click on. `words` may be a user's, and so is not read for an id.
bool listItem(std::string_view words, const std::string& id, bool isSelected = false, ImGuiSelectableFlags flags = 0);

/// A list to choose from, for an enumeration or an index.
template <class Choice>
bool choose(const char* label, Choice& choice, std::span<const char* const> names) {
    auto index = static_cast<int>(choice);
    const bool changed = ImGui::Combo(label, &index, names.data(), static_cast<int>(names.size()));
    choice = static_cast<Choice>(index);
    return changed;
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

/// Call when the last item has changed: whether it changed before in the same drag, so that one undo takes back all.
bool continuesGesture();

// Text here is never a format string.
void text(std::string_view words);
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
