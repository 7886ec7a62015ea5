#pragma once

// Checked access to parsed JSON. Each failure is an InputError that names the key.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scenes/io/json/json_document.h"

namespace scree {

/// The place of `typed` among `names`, whatever its letter case. If it is none, the error gives the nearest.
std::size_t matchName(std::string_view typed, std::span<const std::string_view> names, std::string_view what);

/// A value with its key. `expected` completes the message "must be ...".
struct JsonField {
    std::string_view key;
    const JsonValue* value = nullptr;

    [[nodiscard]] bool flag() const;
    /// A number too large for a float becomes a very large one, for the range check to name.
    [[nodiscard]] float number() const;
    [[nodiscard]] std::uint64_t wholeNumber(std::uint64_t max = UINT32_MAX) const;
    [[nodiscard]] std::string_view text(std::string_view expected = "a string") const;
    [[nodiscard]] std::span<const JsonValue> items(std::string_view expected = "a list") const;
    [[nodiscard]] std::vector<JsonField> members() const;

    template <class Enum>
    [[nodiscard]] Enum choice(std::span<const std::string_view> names) const {
        return static_cast<Enum>(matchName(text(), names, key));
    }

    /// The value as JSON again, without spaces.
    [[nodiscard]] std::string json() const;
    [[noreturn]] void refuse(std::string_view expected) const;
};

/// The members of an object, by the proper spelling of their keys. An unknown or repeated key is an error.
class JsonFields {
public:
    JsonFields(const JsonField& object, std::span<const std::string_view> keys);

    /// Nothing if it is not given.
    [[nodiscard]] std::optional<JsonField> find(std::string_view key) const;
    /// The same, but only once: the member then counts as read.
    std::optional<JsonField> take(std::string_view key) {
        for (std::size_t i = taken_; i < given_.size(); ++i) {
            if (given_[i].key == key) {
                std::swap(given_[i], given_[taken_]);
                return given_[taken_++];
            }
        }
        return std::nullopt;
    }
    /// The key of a member that has not been taken, or else an empty string.
    [[nodiscard]] std::string_view firstUnread() const;
    void noteMissing(std::string_view key) { missing_ = missing_.empty() ? key : missing_; }
    [[nodiscard]] std::string_view firstMissing() const { return missing_; }

private:
    std::vector<JsonField> given_;
    std::size_t taken_ = 0;  ///< Those that have been taken are moved to the front.
    std::string_view missing_;
};

}  // namespace scree
