#include "scenes/io/json/list_places.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace scree {
namespace {

/// The writer replaces bytes that are not UTF-8, which could make two names the same.
bool survivesWriting(std::string_view name) {
    return JsonWriter().value(name).take().find("\xEF\xBF\xBD") == std::string::npos;
}

}  // namespace

std::uint32_t ListPlaces::read(const JsonField& field) {
    if (field.value->IsString()) {
        std::optional<std::uint32_t> place = named(field.text());
        place = place ? place : namedInAnyCase(field.text());
        if (!place) {
            field.refuse(fmt::format(R"(the "name" of exactly one of the "{}" that are listed with it)", key_));
        }
        return *place;
    }
    if (!field.value->IsNumber() || field.wholeNumber() >= count_) {
        field.refuse(fmt::format("a name, or the place of one of the {} {}", count_, key_));
    }
    return static_cast<std::uint32_t>(field.wholeNumber());
}

std::uint32_t ListPlaces::readSerial(const JsonField& field) {
    return field.value->IsNumber() ? static_cast<std::uint32_t>(field.wholeNumber()) : read(field);
}

void ListPlaces::write(JsonWriter& json, std::uint32_t place) {
    if (const std::string_view name = place < count_ ? nameAt_(place) : "";
        named(name) == place && survivesWriting(name)) {
        json.value(name);
    } else {
        json.value(place);
    }
}

std::optional<std::uint32_t> ListPlaces::named(std::string_view name) {
    if (!byName_) {
        byName_.emplace();
        for (std::uint32_t place = 0; place < count_; ++place) {
            if (const std::string_view own = nameAt_(place); !own.empty()) {
                const auto [entry, isFirst] = byName_->try_emplace(own);
                entry->second = isFirst ? std::optional(place) : std::nullopt;
            }
        }
    }
    const auto found = byName_->find(name);
    return found == byName_->end() ? std::nullopt : found->second;
}

std::optional<std::uint32_t> ListPlaces::namedInAnyCase(std::string_view name) {
    const auto lowered = [](std::string_view text) {
        std::string letters(text);
        std::ranges::transform(letters, letters.begin(), [](unsigned char c) { return std::tolower(c); });
        return letters;
    };
    for (std::uint32_t place = byLowerCase_.empty() ? 0 : static_cast<std::uint32_t>(count_); place < count_; ++place) {
        const auto [entry, isFirst] = byLowerCase_.try_emplace(lowered(nameAt_(place)));
        entry->second = isFirst && !entry->first.empty() ? std::optional(place) : std::nullopt;
    }
    const auto found = byLowerCase_.find(lowered(name));
    return found == byLowerCase_.end() ? std::nullopt : found->second;
}

}  // namespace scree
