#include "app/sandbox/window/property_widgets.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <utility>

#include "render/transfer/colours.h"

namespace scree {
namespace {

/// Dear ImGui gives a number at each key, and the "0" on the way to "0.5" could tear a cloth to shreds.
template <class Value>
bool onceEntered(bool changed, Value& value) {
    static std::optional<Value> typed;  // Only one widget has the keyboard.
    if (changed && ImGui::GetIO().WantTextInput && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        typed = value;
        changed = false;
    }
    if (typed && ImGui::IsItemDeactivated()) {
        value = *std::exchange(typed, std::nullopt);
        return true;
    }
    typed = ImGui::IsItemActivated() ? std::nullopt : typed;
    return changed;
}

/// A hand cannot choose more digits than three.
float toThreeDigits(float value, ValueRange range) {
    if (value == 0) {
        return 0;
    }
    const double unit = std::pow(10.0, std::floor(std::log10(std::abs(value))) - 2);
    return std::clamp(static_cast<float>(std::round(value / unit) * unit), range.min, range.max);
}

bool dragOrSlide(const char* label, const Property& row, float& value) {
    // Dear ImGui takes the least value above zero of a logarithmic slider from the precision here.
    const std::string format = fmt::format("%.6g {}", row.unit);
    const auto [least, most] = row.range;
    if (least > 0 || (least == 0 && !row.unit.empty())) {
        return ImGui::SliderFloat(label, &value, least, most, format.c_str(), kWideRange);
    }
    if (most - least <= 1) {
        return ImGui::SliderFloat(label, &value, least, most, format.c_str(), ImGuiSliderFlags_AlwaysClamp);
    }
    return ImGui::DragFloat(label, &value, 0.01F * std::max(std::abs(value), 1.0F), least, most, format.c_str(),
                            ImGuiSliderFlags_AlwaysClamp);
}

void describe(const Property& row) {
    nameLastWidget(labelOf(row));
    if (!ImGui::IsItemActive()) {
        tooltip(fmt::format("{}\nFrom {:g} to {:g}{}{}. Ctrl+click to type.", row.meaning, row.range.min, row.range.max,
                            row.unit.empty() ? "" : " ", row.unit));
    }
}

}  // namespace

std::string labelOf(const Property& row) {
    std::string label(row.key);
    std::ranges::replace(label, '_', ' ');
    label.at(0) = static_cast<char>(std::toupper(static_cast<unsigned char>(label.at(0))));
    return label;
}

bool editProperty(const Property& row, float& value) {
    bool changed = dragOrSlide(labelOf(row).c_str(), row, value);
    if (changed && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        value = toThreeDigits(value, row.range);
    }
    changed = onceEntered(changed, value);
    describe(row);
    return changed;
}

bool editProperty(const Property& row, Float3& value) {
    const bool changed = onceEntered(ImGui::DragFloat3(labelOf(row).c_str(), &value.x, 0.1F, row.range.min,
                                                       row.range.max, "%.1f", ImGuiSliderFlags_AlwaysClamp),
                                     value);
    describe(row);
    return changed;
}

bool editProperty(const Property& row, bool& value) {
    const bool changed = checkbox(labelOf(row).c_str(), &value);
    tooltip(row.meaning);
    return changed;
}

bool editProperty(const Property& row, std::optional<float>& value, float first) {
    const float width = ImGui::CalcItemWidth() - ImGui::GetFrameHeight() - ImGui::GetStyle().ItemSpacing.x;
    bool isSet = value.has_value();
    bool changed = checkbox(fmt::format("##has {}", row.key).c_str(), &isSet);
    tooltip(row.meaning);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(width);
    float number = value.value_or(std::clamp(first, row.range.min, row.range.max));
    ImGui::BeginDisabled(!isSet);
    changed = editProperty(row, number) || changed;
    ImGui::EndDisabled();
    value = isSet ? std::optional(number) : std::nullopt;
    return changed;
}

bool editColour(std::uint32_t& colour, std::uint32_t usual) {
    Vec3 rgb = channelsOf(colour != 0 ? colour : usual) / 255.0F;
    const bool painted = ImGui::ColorEdit3("Colour", &rgb.x, ImGuiColorEditFlags_DisplayHex);
    colour = painted ? 0xFF000000U | colourFrom(glm::clamp(rgb, 0.0F, 1.0F) * 255.0F + 0.5F) : colour;
    return painted;
}

}  // namespace scree
