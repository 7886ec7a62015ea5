#include "app/sandbox/window/property_widgets.h"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <cctype>
#include <cmath>
#include <utility>

#include "render/transfer/colours.h"
#include "scenes/model/geometry_kit.h"

namespace scree {
namespace {

constexpr float kMostTyped = 1e12F;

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
    const std::string format = fmt::format("%.6g {}", row.unit.find(" or ") == std::string_view::npos ? row.unit : "");
    const auto [least, most] = row.range;
    if (least > 0) {
        return ImGui::SliderFloat(label, &value, least, most, format.c_str(), kWideRange);
    }
    if (most - least <= 1) {
        return ImGui::SliderFloat(label, &value, least, most, format.c_str(), ImGuiSliderFlags_AlwaysClamp);
    }
    return ImGui::DragFloat(label, &value, 0.01F * (least < 0 || value == 0 ? std::max(std::abs(value), 1.0F) : value),
                            least, most, format.c_str(), ImGuiSliderFlags_AlwaysClamp);
}

void describe(const Property& row) {
    nameLastWidget(labelOf(row));
    if (!ImGui::IsItemActive() && std::isinf(row.range.max)) {
        tooltip(row.meaning);
    } else if (!ImGui::IsItemActive()) {
        tooltip(fmt::format("{}\nFrom {:g} to {:g}{}{}. Ctrl+click to type.", row.meaning, row.range.min, row.range.max,
                            row.unit.empty() ? "" : " ", row.unit));
    }
}

Float3 degreesOf(Rotation rotation) {
    const Axes axes = axesOf(toQuat(rotation));
    const float level = length({axes.z.x, 0, axes.z.z});
    // With Z upright, a turn about Y and one about Z are the same, and it is all given to Y.
    const Vec3 angles = level < 1e-4F
                            ? Vec3{angleOf(-axes.z.y, 0), angleOf(-axes.x.z, axes.x.x), 0}
                            : Vec3{angleOf(-axes.z.y, level), angleOf(axes.z.x, axes.z.z), angleOf(axes.x.y, axes.y.y)};
    return toFloat3(glm::round(glm::degrees(angles) * 1000.0F) / 1000.0F + 0.0F);
}

/// A list with a box to tick for each axis, or for each group.
bool editBits(const Property& row, std::int64_t& value) {
    const bool areGroups = row.notation == Notation::Groups;
    const auto nameOf = [&](int bit) { return areGroups ? std::to_string(bit) : std::string(1, "xyz"[bit]); };
    std::bitset<64> bits(static_cast<std::uint64_t>(value));
    std::string shown;
    for (int bit = 0; bit < (areGroups ? 64 : 3); ++bit) {
        shown += bits[bit] ? nameOf(bit) + " " : "";
    }
    if (beginCombo(labelOf(row).c_str(), bits.all() ? "all" : shown.c_str())) {
        for (int bit = 0; bit < (areGroups ? 64 : 3); ++bit) {
            bool isSet = bits[bit];
            checkbox(nameOf(bit).c_str(), &isSet);
            bits[bit] = isSet;
        }
        ImGui::EndCombo();
    }
    tooltip(row.meaning);
    return std::exchange(value, static_cast<std::int64_t>(bits.to_ullong())) !=
           static_cast<std::int64_t>(bits.to_ullong());
}

}  // namespace

std::string labelOf(const Property& row) {
    std::string label(row.key);
    std::ranges::replace(label, '_', ' ');
    label.at(0) = static_cast<char>(std::toupper(static_cast<unsigned char>(label.at(0))));
    return label;
}

bool editProperty(const Property& row, float& value) {
    // An end of the range that is open is chosen by a box, since no number can be dragged to it.
    if (const float open = std::isinf(row.range.min) ? row.range.min : row.range.max; std::isinf(open)) {
        std::optional<float> number = std::isinf(value) ? std::nullopt : std::optional(value);
        const bool changed = editProperty(row, number, signOf(open) * (row.unit.starts_with('N') ? 1000.0F : 1.0F));
        value = number.value_or(open);
        return changed;
    }
    bool changed = dragOrSlide(labelOf(row).c_str(), row, value);
    if (changed && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        value = toThreeDigits(value, row.range);
    }
    changed = onceEntered(changed, value);
    describe(row);
    return changed;
}

bool editProperty(const Property& row, Float3& value) {
    const float speed = row.unit == "m" ? 0.01F : 0.01F * std::max(largest(abs(toVec3(value))), 5.0F);
    const bool changed = onceEntered(ImGui::DragFloat3(labelOf(row).c_str(), &value.x, speed, row.range.min,
                                                       row.range.max, "%.6g", ImGuiSliderFlags_AlwaysClamp),
                                     value);
    nameLastParts(labelOf(row), 3);
    describe(row);
    return changed;
}

bool editProperty(const Property& row, Rotation& value) {
    // The angles that were last entered are kept, since the rotation alone would give others past a quarter turn.
    static std::pair<Rotation, Float3> entered;
    const bool isEntered = abs(glm::dot(toQuat(entered.first), toQuat(value))) > 1 - 2e-7F;
    Float3 degrees = isEntered ? entered.second : degreesOf(value);
    const bool changed = onceEntered(
        ImGui::DragFloat3(labelOf(row).c_str(), &degrees.x, 0.5F, -720, 720, "%.5g°", ImGuiSliderFlags_AlwaysClamp),
        degrees);
    nameLastParts(labelOf(row), 3);
    tooltip("Degrees about X, Y and Z. Drag, or double-click to type.");
    if (changed) {
        const Vec3 angles = glm::radians(toVec3(degrees));
        value = toRotation(unit(compose(turnAbout(kAlongY, angles.y),
                                        compose(turnAbout(kAlongX, angles.x), turnAbout(kAlongZ, angles.z)))));
        entered = {value, degrees};
    }
    return changed;
}

bool editProperty(const Property& row, std::string& value) {
    const bool changed = onceEntered(textField(labelOf(row).c_str(), value), value);
    tooltip(row.meaning);
    return changed;
}

bool editWhole(const Property& row, std::int64_t& value, std::int64_t least, std::uint64_t most) {
    if (row.notation == Notation::Colour) {
        auto colour = static_cast<std::uint32_t>(value);
        const bool painted = editColour(colour, 0xFFB0B0B0U, true);
        value = colour;
        return painted;
    }
    if (row.notation == Notation::Axes || row.notation == Notation::Groups || row.key == "axes") {
        return editBits(row, value);
    }
    const bool changed = onceEntered(
        ImGui::InputScalar(labelOf(row).c_str(), least < 0 ? ImGuiDataType_S64 : ImGuiDataType_U64, &value), value);
    describe(row);
    value = least < 0 ? std::clamp(value, least, static_cast<std::int64_t>(most))
                      : static_cast<std::int64_t>(std::min(static_cast<std::uint64_t>(value), most));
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
    Property finite = row;
    finite.range = {std::max(row.range.min, -kMostTyped), std::min(row.range.max, kMostTyped)};
    changed = editProperty(finite, number) || changed;
    ImGui::EndDisabled();
    value = isSet ? std::optional(number) : std::nullopt;
    return changed;
}

bool editColour(std::uint32_t& colour, std::uint32_t usual, bool hasAlpha) {
    const std::uint32_t shown = colour != 0 ? colour : usual;
    glm::vec4 rgba = glm::vec4(channelsOf(shown), hasAlpha ? shown >> 24U : 255) / 255.0F;
    const bool painted = ImGui::ColorEdit4(
        "Colour", &rgba.x,
        ImGuiColorEditFlags_DisplayHex | (hasAlpha ? ImGuiColorEditFlags_AlphaBar : ImGuiColorEditFlags_NoAlpha));
    rgba = glm::clamp(rgba, 0.0F, 1.0F) * 255.0F + 0.5F;
    colour = painted ? static_cast<std::uint32_t>(rgba.w) << 24U | colourFrom(rgba) : colour;
    return painted;
}

}  // namespace scree
