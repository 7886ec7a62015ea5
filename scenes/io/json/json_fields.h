#pragma once

#include <fmt/format.h>
#include <simdjson.h>

#include <array>
#include <optional>
#include <string_view>

#include "scenes/io/spelling.h"
#include "scree/error.h"

namespace scree {

/// The place of `typed` among `names`, whatever its letter case. Throws InputError with the nearest if it is none.
inline std::size_t matchName(std::string_view typed, std::span<const std::string_view> names, std::string_view what) {
    auto found = std::find(names.begin(), names.end(), typed);
    if (found == names.end()) {
        found = std::find_if(names.begin(), names.end(), [&](std::string_view name) { return sameName(typed, name); });
    }
    if (found == names.end()) {
        throw InputError(
            fmt::format(R"(unknown {} "{}"; did you mean "{}"?)", what, excerpt(typed), nearestName(typed, names)));
    }
    return static_cast<std::size_t>(found - names.begin());
}

/// A value with its key, for errors that name it.
struct JsonField {
    std::string_view key;
    simdjson::dom::element value;

    template <class T>
    [[nodiscard]] T as(std::string_view expected) const {
        T result{};
        if (value.get(result) != simdjson::SUCCESS) {
            refuse(expected);
        }
        return result;
    }

    [[nodiscard]] float number() const { return narrow(as<double>("a number")); }

    template <std::size_t N>
    [[nodiscard]] std::array<double, N> numbers() const {
        simdjson::dom::array list;
        std::array<double, N> result{};
        bool fits = value.get(list) == simdjson::SUCCESS && list.size() == N;
        for (std::size_t i = 0; fits && i < N; ++i) {
            fits = list.at(i).get(result[i]) == simdjson::SUCCESS;
        }
        if (!fits) {
            refuse(fmt::format("a list of {} numbers", N));
        }
        return result;
    }

    [[nodiscard]] std::uint32_t wholeNumber() const {
        const auto real = as<double>("a whole number");
        if (!(real >= 0 && real <= 4e9) || real != std::floor(real)) {
            refuse("a whole number");
        }
        return static_cast<std::uint32_t>(real);
    }

    template <class Enum>
    [[nodiscard]] Enum choice(std::span<const std::string_view> names) const {
        return static_cast<Enum>(matchName(as<std::string_view>("a string"), names, key));
    }

    [[noreturn]] void refuse(std::string_view expected) const {
        throw InputError(fmt::format("\"{}\" must be {}, not {}", key, expected, excerpt(simdjson::minify(value))));
    }

    /// Too large a number stays too large, for the range check to name.
    static float narrow(double real) { return static_cast<float>(std::clamp(real, -3e38, 3e38)); }
};

/// An object's values by key. An unknown or repeated key is an error.
template <std::size_t N>
class JsonFields {
public:
    JsonFields(const JsonField& object, const std::array<std::string_view, N>& keys) : keys_(keys) {
        for (const auto [key, value] : object.as<simdjson::dom::object>("an object")) {
            const std::size_t index = matchName(key, keys, "key");
            if (fields_[index]) {
                throw InputError(fmt::format("\"{}\" is given twice", keys[index]));
            }
            fields_[index] = JsonField{keys[index], value};
        }
    }

    [[nodiscard]] const std::optional<JsonField>& operator[](std::string_view key) const {
        return fields_.at(static_cast<std::size_t>(std::find(keys_.begin(), keys_.end(), key) - keys_.begin()));
    }

    [[nodiscard]] JsonField required(std::string_view key) const {
        const std::optional<JsonField>& field = (*this)[key];
        if (!field) {
            throw InputError(fmt::format("\"{}\" is missing", key));
        }
        return *field;
    }

private:
    const std::array<std::string_view, N>& keys_;
    std::array<std::optional<JsonField>, N> fields_;
};

}  // namespace scree
