#pragma once

#include <imgui.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace scree {

/// A length in font heights, so that layouts follow the display's scale.
inline float em(float count) {
    return count * ImGui::GetFontSize();
}

inline constexpr float kMarginEms = 0.75F;
inline constexpr float kScenePanelEms = 16.5F;
inline constexpr float kPipelinePanelEms = 21;

/// The width that the two side panels leave between them.
inline float middleWidth() {
    return ImGui::GetIO().DisplaySize.x - em(kScenePanelEms + kPipelinePanelEms + 4 * kMarginEms);
}

/// Begins a window of fixed width at a corner or an edge: `anchor` is (0, 0) for the top left, (1, 1) for the bottom
/// right. Call ImGui::End() whatever it returns.
bool beginPanel(const char* title, ImVec2 anchor, float width, float indent = 0, bool* open = nullptr);

// Text here is never a format string.
void text(std::string_view words);
void hint(std::string_view words);
void tooltip(std::string_view words);
void heading(std::string_view words);
/// A dim label, with its value against the right edge.
void figure(std::string_view label, std::string_view value);
/// Puts the next item against the right edge of the line before.
void alignRight(float width);

/// 64000 as "64,000".
std::string grouped(std::uint64_t count);
/// In microseconds below a millisecond.
std::string duration(double milliseconds);

}  // namespace scree
