#pragma once

// Reads a field into a value of the type that it is for. A field that is not there leaves the value as it is.

#include <array>
#include <charconv>

#include "scenes/io/json/json_fields.h"
#include "scenes/io/json/scene_json.h"

namespace scree {

template <class... Names>
constexpr auto keyList(Names... names) {
    return std::array<std::string_view, sizeof...(Names)>{names...};
}

inline void read(const JsonField& field, bool& target) {
    target = field.as<bool>("true or false");
}
inline void read(const JsonField& field, std::uint32_t& target) {
    target = field.wholeNumber();
}
inline void read(const JsonField& field, std::uint8_t& target) {
    if (field.wholeNumber() > 255) {
        field.refuse("from 0 to 255");
    }
    target = static_cast<std::uint8_t>(field.wholeNumber());
}
inline void read(const JsonField& field, float& target) {
    target = field.number();
}

inline void read(const JsonField& field, Float3& target) {
    const auto [x, y, z] = field.numbers<3>();
    target = {JsonField::narrow(x), JsonField::narrow(y), JsonField::narrow(z)};
}

inline void read(const JsonField& field, Rotation& target) {
    const auto [x, y, z, w] = field.numbers<4>();
    const double length = std::sqrt(x * x + y * y + z * z + w * w);
    if (!(length >= 0.5 && length <= 2)) {  // Farther off, it is more likely an axis and an angle than a rounding.
        field.refuse("a unit quaternion [x, y, z, w]");
    }
    target = {static_cast<float>(x / length), static_cast<float>(y / length), static_cast<float>(z / length),
              static_cast<float>(w / length)};
}

inline void read(const JsonField& field, Motion& target) {
    target = field.choice<Motion>(kMotionNames);
}
inline void read(const JsonField& field, Combine& target) {
    target = field.choice<Combine>(kCombineNames);
}
inline void read(const JsonField& field, Finish& target) {
    target = field.choice<Finish>(kFinishNames);
}

template <class T>
void read(const JsonField& field, std::optional<T>& target) {
    read(field, target.emplace());
}

template <class T>
void read(const JsonField& field, std::vector<T>& target) {
    for (const simdjson::dom::element item : field.as<simdjson::dom::array>("a list")) {
        read(JsonField{field.key, item}, target.emplace_back());
    }
}

template <class T>
void readIfGiven(const std::optional<JsonField>& field, T& target) {
    if (field) {
        read(*field, target);
    }
}

/// A number, or the word for one that JSON cannot hold.
inline float readUnbounded(const JsonField& field) {
    std::string_view word;
    return field.value.get(word) == simdjson::SUCCESS && sameName(word, "infinite") ? kUnlimited : field.number();
}

/// Calls `visit(item)` for each item of a list, and names the item in any error.
template <class Visit>
void forEachItem(const std::optional<JsonField>& list, std::string_view what, const Visit& visit) {
    if (!list) {
        return;
    }
    std::size_t index = 0;
    for (const simdjson::dom::element item : list->as<simdjson::dom::array>("a list")) {
        try {
            visit(JsonField{what, item});
        } catch (const InputError& error) {
            throw InputError(fmt::format("{} {}: {}", what, index, error.what()));
        }
        ++index;
    }
}

}  // namespace scree
