#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace scree {

/// Writes one JSON value with RapidJSON, as `{"a": 1, "b": [2, 3]}`. The calls chain, and follow the order of the text.
class JsonWriter {
public:
    /// Where the items of an object or a list go.
    enum class Layout : std::uint8_t { OneLine, LineEach };

    JsonWriter();
    JsonWriter(JsonWriter&& other) noexcept;
    JsonWriter& operator=(JsonWriter&& other) noexcept;
    ~JsonWriter();

    JsonWriter& beginObject(Layout layout = Layout::OneLine);
    JsonWriter& endObject();
    JsonWriter& beginList(Layout layout = Layout::OneLine);
    JsonWriter& endList();
    JsonWriter& key(std::string_view name) { return value(name); }

    /// A byte that is not UTF-8, as a file name may have, becomes U+FFFD.
    JsonWriter& value(std::string_view text);
    /// Numbers get the fewest digits that read back as the same value. One that is not finite becomes null.
    JsonWriter& value(float number);
    JsonWriter& value(double number);
    template <std::integral Integer>
    JsonWriter& value(Integer number) {
        if constexpr (std::same_as<Integer, bool>) {
            return raw(number ? "true" : "false");
        } else {
            return raw(std::to_string(number));
        }
    }
    /// A value that is JSON already, such as another writer's text.
    JsonWriter& raw(std::string_view json);

    template <class Items>
    JsonWriter& list(const Items& items) {
        beginList();
        for (const auto& item : items) {
            value(item);
        }
        return endList();
    }

    template <class Value>
    JsonWriter& member(std::string_view name, const Value& item) {
        return key(name).value(item);
    }

    /// What has been written since the last call, so a large file can be taken in pieces.
    std::string take();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace scree
