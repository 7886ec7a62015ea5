#pragma once

// How the simple values of a scene are spelled in JSON, both ways.

#include <concepts>

#include "scenes/io/json/json_fields.h"
#include "scenes/io/json/json_writer.h"
#include "scree/properties.h"

namespace scree {

void readValue(const JsonField& field, bool& target);
/// A name or a description may be any value: null is none, and another that is not a string is kept as its JSON.
void readValue(const JsonField& field, std::string& target);
/// JSON has no number for infinity, so a float may also be "infinite" or "-infinite".
void readValue(const JsonField& field, float& target);
void readValue(const JsonField& field, std::int32_t& target);
void readValue(const JsonField& field, double& target);
void readValue(const JsonField& field, Float3& target);
/// Normalises the quaternion, unless it is given as four exact floats that are of unit length already.
void readValue(const JsonField& field, Rotation& target);

template <class Enum>
requires std::is_enum_v<Enum>
void readValue(const JsonField& field, Enum& target) {
    target = field.choice<Enum>(kChoices<Enum>);
}

/// A number, a colour, some axes or a list of groups.
std::uint64_t readWhole(const JsonField& field, Notation notation, std::uint64_t max);

/// A field that is not there leaves the value as it is.
template <class T>
void readIfGiven(const std::optional<JsonField>& field, T& target) {
    if (field) {
        readValue(*field, target);
    }
}

void writeValue(JsonWriter& json, bool value);
void writeValue(JsonWriter& json, const std::string& value);
void writeValue(JsonWriter& json, float value);
void writeValue(JsonWriter& json, std::int32_t value);
void writeValue(JsonWriter& json, double value);
void writeValue(JsonWriter& json, Float3 value);
void writeValue(JsonWriter& json, Rotation value);

template <class Enum>
requires std::is_enum_v<Enum>
void writeValue(JsonWriter& json, Enum value) {
    json.value(kChoices<Enum>[static_cast<std::size_t>(value)]);
}

void writeWhole(JsonWriter& json, std::uint64_t value, Notation notation);

template <class T>
concept WholeValue = std::unsigned_integral<T> && !std::same_as<T, bool>;

}  // namespace scree
