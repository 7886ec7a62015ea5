#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <vector>

#include "scenes/io/json/json_text.h"

namespace scree {

/// Builds one JSON object on one line.
class JsonObject {
public:
    JsonObject& add(std::string_view key, std::string_view text) { return addRaw(key, quoteJson(text)); }
    JsonObject& add(std::string_view key, const JsonObject& object) { return addRaw(key, object.text()); }
    JsonObject& add(std::string_view key, std::integral auto value) { return addRaw(key, fmt::to_string(value)); }
    JsonObject& add(std::string_view key, double value) {
        constexpr double kPlaces = 1e4;
        return addRaw(key, std::isfinite(value) ? fmt::to_string(std::round(value * kPlaces) / kPlaces) : "null");
    }

    JsonObject& addList(std::string_view key, std::vector<std::string> texts) {
        std::transform(texts.begin(), texts.end(), texts.begin(), quoteJson);
        return addRaw(key, fmt::format("[{}]", fmt::join(texts, ", ")));
    }

    [[nodiscard]] std::string text() const { return "{" + members_ + "}"; }

private:
    JsonObject& addRaw(std::string_view key, std::string_view json) {
        members_ += fmt::format("{}{}: {}", members_.empty() ? "" : ", ", quoteJson(key), json);
        return *this;
    }

    std::string members_;
};

}  // namespace scree
