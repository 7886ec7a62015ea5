#include "scenes/io/json/json_values.h"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>

#include "scenes/io/spelling.h"

namespace scree {
namespace {

using Quaternion = std::array<double, 4>;

std::optional<float> infinityIn(const JsonField& field) {
    if (!field.value->IsString() || !sameName(field.text(), "infinite")) {
        return std::nullopt;
    }
    return field.text().starts_with('-') ? -kUnlimited : kUnlimited;
}

std::span<const JsonValue> numbersIn(const JsonField& field, std::size_t count, std::string_view expected) {
    const std::span<const JsonValue> items = field.items(expected);
    const auto isNumber = [&](const JsonValue& item) { return item.IsNumber() || infinityIn({field.key, &item}); };
    if (items.size() != count || !std::ranges::all_of(items, isNumber)) {
        field.refuse(expected);
    }
    return items;
}

double lengthOf(const Quaternion& q) {
    return std::sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
}

Rotation rotationFrom(const Quaternion& q) {
    constexpr double kRoundingError = 1e-5;
    const double length = lengthOf(q);
    // A saved rotation must come back bit for bit, and normalising it again could change its last bits.
    const bool isExact = std::abs(length - 1) < kRoundingError &&
                         std::ranges::all_of(q, [](double part) { return static_cast<float>(part) == part; });
    const auto part = [&](std::size_t i) { return static_cast<float>(isExact ? q[i] : q[i] / length); };
    return {part(0), part(1), part(2), part(3)};
}

/// The double that a reader gets from the float's shortest digits.
double throughShortestDigits(float value) {
    std::array<char, 32> digits{};
    double read = 0;
    std::from_chars(digits.data(), fmt::format_to(digits.data(), "{}", value), read);
    return read;
}

std::uint32_t readColour(const JsonField& field) {
    constexpr const char* kExpected = "a string such as \"#e07a3f\"";
    const std::string_view typed = field.text(kExpected);
    const bool isShort = typed.size() == 4 || typed.size() == 5;  // As in CSS, #f80 is #ff8800.
    std::string text;
    for (const char digit : typed.substr(typed.empty() ? 0 : 1)) {
        text.append(isShort ? 2 : 1, digit);
    }
    const char* end = text.data() + text.size();
    std::uint32_t digits = 0;
    if ((text.size() != 6 && text.size() != 8) || typed[0] != '#' ||
        std::from_chars(text.data(), end, digits, 16).ptr != end) {
        field.refuse(kExpected);
    }
    return text.size() == 6 ? 0xFF000000U | digits : std::rotr(digits, 8);
}

std::uint32_t readAxes(const JsonField& field) {
    constexpr const char* kExpected = R"(a string of axes, such as "yz")";
    std::uint32_t axes = 0;
    for (const char letter : field.text(kExpected)) {
        const std::size_t place = std::string_view("xyzXYZ").find(letter);
        if (place == std::string_view::npos) {
            field.refuse(kExpected);
        }
        axes |= 1U << place % 3;
    }
    return axes;
}

}  // namespace

void readValue(const JsonField& field, bool& target) {
    target = field.flag();
}

void readValue(const JsonField& field, std::string& target) {
    if (!field.value->IsNull()) {
        target = field.value->IsString() ? std::string(field.text()) : field.json();
    }
}

void readValue(const JsonField& field, float& target) {
    const std::optional<float> infinity = infinityIn(field);
    target = infinity ? *infinity : field.number();
}

void readValue(const JsonField& field, std::int32_t& target) {
    using Limits = std::numeric_limits<std::int32_t>;
    const double number = field.value->IsNumber() ? field.value->GetDouble() : Limits::max() + 1.0;
    if (!(number >= Limits::min() && number <= Limits::max()) || number != std::floor(number)) {
        field.refuse(fmt::format("a whole number from {} to {}", Limits::min(), Limits::max()));
    }
    target = static_cast<std::int32_t>(number);
}

void readValue(const JsonField& field, double& target) {
    target = field.value->IsNumber() ? field.value->GetDouble() : field.number();
}

void readValue(const JsonField& field, Float3& target) {
    const std::span<const JsonValue> parts = numbersIn(field, 3, "a list of 3 numbers");
    readValue({field.key, parts.data()}, target.x);
    readValue({field.key, &parts[1]}, target.y);
    readValue({field.key, &parts[2]}, target.z);
}

void readValue(const JsonField& field, Rotation& target) {
    const std::span<const JsonValue> parts = numbersIn(field, 4, "a list of 4 numbers");
    Quaternion q{};
    for (std::size_t i = 0; i < q.size(); ++i) {
        readValue({field.key, &parts[i]}, q[i]);
    }
    // Farther from 1, it is more likely an axis and an angle than a rounded quaternion.
    if (const double length = lengthOf(q); !(length >= 0.5 && length <= 2)) {
        field.refuse("a unit quaternion [x, y, z, w]");
    }
    target = rotationFrom(q);
}

std::uint64_t readWhole(const JsonField& field, Notation notation, std::uint64_t max) {
    if (notation == Notation::Colour) {
        return readColour(field);
    }
    if (notation == Notation::Axes) {
        return readAxes(field);
    }
    if (notation != Notation::Groups) {
        return field.wholeNumber(max);
    }
    std::uint64_t mask = 0;
    for (const JsonValue& item : field.items("a list of numbers from 0 to 63")) {
        mask |= std::uint64_t{1} << JsonField{field.key, &item}.wholeNumber(63);
    }
    return mask;
}

void writeValue(JsonWriter& json, bool value) {
    json.value(value);
}

void writeValue(JsonWriter& json, const std::string& value) {
    json.value(value);
}

void writeValue(JsonWriter& json, float value) {
    if (std::isinf(value)) {
        json.value(value > 0 ? "infinite" : "-infinite");
    } else {
        json.value(value);
    }
}

void writeValue(JsonWriter& json, std::int32_t value) {
    json.value(value);
}

void writeValue(JsonWriter& json, double value) {
    json.value(value);
}

void writeValue(JsonWriter& json, Float3 value) {
    json.beginList();
    for (const float part : {value.x, value.y, value.z}) {
        writeValue(json, part);
    }
    json.endList();
}

void writeValue(JsonWriter& json, Rotation value) {
    const auto partsOf = [](Rotation q) { return std::array{q.x, q.y, q.z, q.w}; };
    // A program may give a world a quaternion of any length, which a file may not have.
    const std::array<float, 4> parts = partsOf(rotationFrom({value.x, value.y, value.z, value.w}));
    Quaternion shortest{};
    std::ranges::transform(parts, shortest.begin(), throughShortestDigits);
    if (partsOf(rotationFrom(shortest)) == parts) {
        json.list(parts);
    } else {
        json.list(Quaternion{parts[0], parts[1], parts[2], parts[3]});
    }
}

void writeWhole(JsonWriter& json, std::uint64_t value, Notation notation) {
    if (notation == Notation::Colour) {
        const auto argb = static_cast<std::uint32_t>(value);
        json.value(argb >> 24U == 0xFFU ? fmt::format("#{:06x}", argb & 0xFFFFFFU)
                                        : fmt::format("#{:08x}", std::rotl(argb, 8)));
    } else if (notation == Notation::Axes) {
        std::string letters;
        for (; value != 0; value &= value - 1) {
            letters += "xyz"[std::countr_zero(value)];
        }
        json.value(letters);
    } else if (notation == Notation::Groups) {
        json.beginList();
        for (; value != 0; value &= value - 1) {
            json.value(std::countr_zero(value));
        }
        json.endList();
    } else {
        json.value(value);
    }
}

}  // namespace scree
