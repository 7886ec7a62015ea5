#include "app/sandbox/window/widgets.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/sandbox/window/fonts.h"

namespace scree {

bool named(const char* label, bool result) {
    nameLastWidget(idOfLabel(label));
    return result;
}

bool namedParts(const char* label, int parts, bool result) {
    nameLastParts(idOfLabel(label), parts);
    return result;
}

bool beginPanel(const char* title, ImVec2 anchor, float width, float indent, bool* open) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float margin = em(kMarginEms);
    const ImVec2 room{screen.x - 2 * margin, std::max(screen.y - 3 * margin - em(kBarEms), em(2))};
    ImGui::SetNextWindowPos({margin + indent + anchor.x * room.x, margin + anchor.y * room.y}, ImGuiCond_Always,
                            anchor);
    nameCurrentPanel(title);
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, room.y});
    return ImGui::Begin(
        title, open, ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
}

bool beginFoldingPanel(const char* title, ImVec2 anchor, float width, bool& isFolded) {
    ImGui::SetNextWindowCollapsed(isFolded, ImGuiCond_Once);
    const bool isShown = beginPanel(title, anchor, isFolded ? em(6.5F) : width);
    isFolded = ImGui::IsWindowCollapsed();
    const ImVec2 corner = ImGui::GetWindowPos();
    nameSpot(std::string(title) + "/fold",
             glm::vec2(corner.x + em(1), corner.y + em(0.75F)) * ImGui::GetIO().DisplayFramebufferScale.x);
    return isShown;
}

void drawFoldButton(bool& isFolded) {
    isFolded = isFolded != named("fold", ImGui::ArrowButton("fold", isFolded ? ImGuiDir_Up : ImGuiDir_Down));
    tooltip("Folds the tools away, or shows them");
    ImGui::SameLine();
}

bool beginBar(const char* name, bool isFolded) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, screen.y - em(kMarginEms)}, ImGuiCond_Always, {0.5F, 1});
    ImGui::SetNextWindowSize(
        {std::clamp(screen.x - 2 * em(kMarginEms), em(4), em(52)),
         isFolded ? ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y : em(kBarEms)});
    nameCurrentPanel(name);
    return ImGui::Begin(name, nullptr,
                        ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse);
}

float shareOfRow(std::size_t items) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    return (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(items) - gap;
}

bool button(const char* label, ImVec2 size) {
    return named(label, ImGui::Button(label, size));
}

bool checkbox(const char* label, bool* value) {
    return named(label, ImGui::Checkbox(label, value));
}

bool radioButton(const char* label, bool isActive) {
    return named(label, ImGui::RadioButton(label, isActive));
}

bool slider(const char* label, float* value, float least, float most, const char* format, ImGuiSliderFlags flags) {
    return named(label, ImGui::SliderFloat(label, value, least, most, format, flags));
}

bool textField(const char* label, std::string& words, const char* hint, ImGuiInputTextFlags flags) {
    constexpr std::size_t kRoomToType = 4096;
    requestGlyphs(words);
    words.resize(words.size() + kRoomToType);
    const bool result = ImGui::InputTextWithHint(label, hint, words.data(), words.size(), flags);
    words.resize(words.find('\0'));
    return named(label, result);
}

bool beginCombo(const char* label, const char* preview) {
    // Once the list is open, the last item is its window, and no longer the box that opened it.
    return ImGui::BeginCombo(label, preview) || named(label, false);
}

bool option(const char* label, bool isSelected) {
    return named(label, ImGui::Selectable(label, isSelected));
}

bool accentButton(const char* label, ImVec2 size, bool isLit) {
    if (isLit) {
        ImGui::PushStyleColor(ImGuiCol_Button, {0.80F, 0.38F, 0.22F, 1});
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, {0.90F, 0.46F, 0.28F, 1});
    }
    const bool pressed = button(label, size);
    ImGui::PopStyleColor(isLit ? 2 : 0);
    return pressed;
}

bool listItem(std::string_view words, std::size_t place, bool isSelected, ImGuiSelectableFlags flags) {
    ImGui::PushID(static_cast<int>(place));
    const ImVec2 corner = ImGui::GetCursorPos();
    const bool clicked = ImGui::Selectable("", isSelected, flags);
    nameLastWidget(words);
    ImGui::SetCursorPos(corner);
    text(words);
    ImGui::PopID();
    return clicked;
}

bool continuesGesture() {
    // There is one mouse and one Dear ImGui context, so one static is enough.
    static double lastPress = -1;
    const double press = ImGui::GetIO().MouseClickedTime[ImGuiMouseButton_Left];
    return std::exchange(lastPress, press) == press;
}

std::uint64_t dragGesture(std::string_view name) {
    const double press = ImGui::GetIO().MouseClickedTime[ImGuiMouseButton_Left];
    return ImGui::IsMouseDown(ImGuiMouseButton_Left) ? std::hash<double>()(press) ^ std::hash<std::string_view>()(name)
                                                     : 0;
}

void showRectangle(glm::vec2 corner, glm::vec2 opposite) {
    const float density = ImGui::GetIO().DisplayFramebufferScale.x;
    const ImVec2 low{std::min(corner.x, opposite.x) / density, std::min(corner.y, opposite.y) / density};
    const ImVec2 high{std::max(corner.x, opposite.x) / density, std::max(corner.y, opposite.y) / density};
    ImGui::GetBackgroundDrawList()->AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_CheckMark, 0.15F));
    ImGui::GetBackgroundDrawList()->AddRect(low, high, ImGui::GetColorU32(ImGuiCol_CheckMark));
}

void showAtPointer(std::string_view words) {
    ImGui::BeginTooltip();
    text(words);
    ImGui::EndTooltip();
}

void text(std::string_view words) {
    requestGlyphs(words);
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
}

void wrappedText(std::string_view words) {
    ImGui::PushTextWrapPos();
    text(words);
    ImGui::PopTextWrapPos();
}

void objectName(std::string_view name) {
    if (!name.empty()) {
        wrappedText(name);
        nameLastWidget(name);
    }
}

void hint(std::string_view words) {
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
    wrappedText(words);
    ImGui::PopStyleColor();
}

void tooltip(std::string_view words) {
    if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) {
        showAtPointer(words);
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

void labelledValue(std::string_view label, std::string_view value) {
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
