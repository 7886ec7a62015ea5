#include "app/panels/widgets.h"

#include <fmt/format.h>

#include <algorithm>

namespace scree {

bool beginPanel(const char* title, ImVec2 anchor, float width, float indent, bool* open) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float margin = em(kMarginEms);
    const ImVec2 room{screen.x - 2 * margin, std::max(screen.y - 2 * margin, em(2))};
    ImGui::SetNextWindowPos({margin + indent + anchor.x * room.x, margin + anchor.y * room.y}, ImGuiCond_Always,
                            anchor);
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, room.y});
    return ImGui::Begin(
        title, open, ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
}

void text(std::string_view words) {
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
}

void hint(std::string_view words) {
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
    ImGui::PushTextWrapPos();
    text(words);
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void tooltip(std::string_view words) {
    if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) {
        ImGui::BeginTooltip();
        text(words);
        ImGui::EndTooltip();
    }
}

void heading(std::string_view words) {
    ImGui::Spacing();
    ImGui::Separator();
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_CheckMark));
    text(words);
    ImGui::PopStyleColor();
}

void alignRight(float width) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(ImGui::GetContentRegionAvail().x - width, 0.0F));
}

void figure(std::string_view label, std::string_view value) {
    hint(label);
    alignRight(ImGui::CalcTextSize(value.data(), value.data() + value.size()).x);
    text(value);
}

std::string grouped(std::uint64_t count) {
    std::string digits = fmt::to_string(count);
    for (std::size_t end = digits.size(); end > 3; end -= 3) {
        digits.insert(end - 3, 1, ',');
    }
    return digits;
}

std::string duration(double milliseconds) {
    return milliseconds < 1 ? fmt::format("{:.0f} µs", 1000 * milliseconds) : fmt::format("{:.2f} ms", milliseconds);
}

}  // namespace scree
