#include "scenes/io/json/json_fields.h"

#include <fmt/format.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <algorithm>
#include <cmath>

#include "scenes/io/spelling.h"
#include "scree/error.h"

namespace scree {

std::size_t matchName(std::string_view typed, std::span<const std::string_view> names, std::string_view what) {
    auto found = std::ranges::find(names, typed);
    if (found == names.end()) {
        found = std::ranges::find_if(names, [&](std::string_view name) { return sameName(typed, name); });
    }
    if (found == names.end()) {
        throw InputError(
            fmt::format(R"(unknown {} "{}"; did you mean "{}"?)", what, excerpt(typed), nearestName(typed, names)));
    }
    return static_cast<std::size_t>(found - names.begin());
}

bool JsonField::flag() const {
    if (!value->IsBool()) {
        refuse("true or false");
    }
    return value->GetBool();
}

float JsonField::number() const {
    if (!value->IsNumber()) {
        refuse("a number");
    }
    constexpr double kLargest = std::numeric_limits<float>::max();
    return static_cast<float>(std::clamp(value->GetDouble(), -kLargest, kLargest));
}

std::uint64_t JsonField::wholeNumber(std::uint64_t max) const {
    constexpr double kMaxExact = 0x1p53;
    const double real = value->IsNumber() ? value->GetDouble() : -1;
    const bool isWhole = value->IsUint64() || (real >= 0 && real < kMaxExact && real == std::floor(real));
    const std::uint64_t whole = value->IsUint64() ? value->GetUint64() : static_cast<std::uint64_t>(isWhole ? real : 0);
    if (!isWhole || whole > max) {
        refuse(fmt::format("a whole number from 0 to {}", max));
    }
    return whole;
}

std::string_view JsonField::text(std::string_view expected) const {
    if (!value->IsString()) {
        refuse(expected);
    }
    return {value->GetString(), value->GetStringLength()};
}

std::span<const JsonValue> JsonField::items(std::string_view expected) const {
    if (!value->IsArray()) {
        refuse(expected);
    }
    return {value->Begin(), value->Size()};
}

std::vector<JsonField> JsonField::members() const {
    if (!value->IsObject()) {
        refuse("an object");
    }
    std::vector<JsonField> fields;
    fields.reserve(value->MemberCount());
    const JsonValue::Member* first = value->MemberBegin().operator->();
    for (const JsonValue::Member& member : std::span(first, value->MemberCount())) {
        fields.push_back({{member.name.GetString(), member.name.GetStringLength()}, &member.value});
    }
    return fields;
}

std::string JsonField::json() const {
    rapidjson::StringBuffer buffer;
    rapidjson::Writer<rapidjson::StringBuffer> writer(buffer);
    value->Accept(writer);
    return {buffer.GetString(), buffer.GetSize()};
}

void JsonField::refuse(std::string_view expected) const {
    throw InputError(fmt::format("\"{}\" must be {}, not {}", excerpt(key), expected, excerpt(json())));
}

JsonFields::JsonFields(const JsonField& object, std::span<const std::string_view> keys) : given_(object.members()) {
    for (auto field = given_.begin(); field != given_.end(); ++field) {
        field->key = keys[matchName(field->key, keys, "key")];
        if (std::ranges::find(given_.begin(), field, field->key, &JsonField::key) != field) {
            throw InputError(fmt::format("\"{}\" is given twice", field->key));
        }
    }
}

std::optional<JsonField> JsonFields::find(std::string_view key) const {
    const auto found = std::ranges::find(given_, key, &JsonField::key);
    return found == given_.end() ? std::nullopt : std::optional(*found);
}

std::string_view JsonFields::firstUnread() const {
    return taken_ < given_.size() ? given_[taken_].key : std::string_view();
}

}  // namespace scree
