#pragma once

#include <functional>
#include <string_view>
#include <unordered_map>

#include "scenes/io/json/json_fields.h"
#include "scenes/io/json/json_writer.h"

namespace scree {

/// How a scene file refers to the items of one list: by a name that only one of them has, or else by place.
class ListPlaces {
public:
    using NameAt = std::function<std::string_view(std::uint32_t)>;

    /// `key` is that of the list.
    explicit ListPlaces(std::string_view key, std::size_t count = 0, NameAt nameAt = {})
        : key_(key), count_(count), nameAt_(std::move(nameAt)) {}

    std::uint32_t read(const JsonField& field);
    /// Also takes a place past the list's end, for an item that is added while the scene runs.
    std::uint32_t readSerial(const JsonField& field);
    void write(JsonWriter& json, std::uint32_t place);

private:
    /// Empty if no item has the name, or if several have.
    std::optional<std::uint32_t> named(std::string_view name);

    /// The same where letter case does not count.
    std::optional<std::uint32_t> namedInAnyCase(std::string_view name);

    std::string_view key_;
    std::size_t count_;
    NameAt nameAt_;
    /// Made when it is first needed.
    std::optional<std::unordered_map<std::string_view, std::optional<std::uint32_t>>> byName_;
    std::unordered_map<std::string, std::optional<std::uint32_t>> byLowerCase_;
};

}  // namespace scree
