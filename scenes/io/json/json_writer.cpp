#include "scenes/io/json/json_writer.h"

#include <fmt/format.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/prettywriter.h>

#include <array>
#include <charconv>
#include <cmath>
#include <utility>
#include <vector>

namespace scree {
namespace {

std::string withValidUtf8(std::string_view text) {
    std::string valid;
    while (!text.empty()) {
        rapidjson::MemoryStream stream(text.data(), text.size());
        unsigned codePoint = 0;
        const bool isValid = rapidjson::UTF8<>::Decode(stream, &codePoint);
        valid += isValid ? text.substr(0, stream.Tell()) : "\xEF\xBF\xBD";
        text.remove_prefix(isValid ? stream.Tell() : 1);
    }
    return valid;
}

}  // namespace

struct JsonWriter::State {
    /// RapidJSON's PrettyWriter breaks the line before every item. This stream keeps only the breaks that are wanted.
    struct LayoutStream {
        using Ch = char;

        void Put(char c) {  // NOLINT(readability-identifier-naming): RapidJSON's name.
            if (c != '\n') {
                text += c;
                last = c;
            } else if (!layouts.empty() && layouts.back() == Layout::LineEach) {
                text.append(1, '\n').append(2 * (layouts.size() - (isClosing ? 1 : 0)), ' ');
            } else if (last == ',') {
                text += ' ';
            }
        }
        static void Flush() {}  // NOLINT(readability-identifier-naming): RapidJSON's name.

        std::string text;
        std::vector<Layout> layouts;  ///< Of the objects and lists that are open.
        bool isClosing = false;
        char last = 0;
    };

    State() { writer.SetIndent(' ', 0); }

    void close(bool isObject) {
        stream.isClosing = true;
        static_cast<void>(isObject ? writer.EndObject() : writer.EndArray());
        stream.isClosing = false;
        stream.layouts.pop_back();
    }

    LayoutStream stream;
    rapidjson::PrettyWriter<LayoutStream> writer{stream};
};

JsonWriter::JsonWriter() : state_(std::make_unique<State>()) {}
JsonWriter::JsonWriter(JsonWriter&& other) noexcept = default;
JsonWriter& JsonWriter::operator=(JsonWriter&& other) noexcept = default;
JsonWriter::~JsonWriter() = default;

JsonWriter& JsonWriter::beginObject(Layout layout) {
    state_->writer.StartObject();
    state_->stream.layouts.push_back(layout);
    return *this;
}

JsonWriter& JsonWriter::endObject() {
    state_->close(true);
    return *this;
}

JsonWriter& JsonWriter::beginList(Layout layout) {
    state_->writer.StartArray();
    state_->stream.layouts.push_back(layout);
    return *this;
}

JsonWriter& JsonWriter::endList() {
    state_->close(false);
    return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
    const std::string valid = withValidUtf8(text);
    state_->writer.String(valid.data(), static_cast<rapidjson::SizeType>(valid.size()));
    return *this;
}

JsonWriter& JsonWriter::value(float number) {
    std::array<char, 32> digits{};
    char* end = fmt::format_to(digits.data(), "{}", number);
    // Readers go through a double, and rounding twice can give the neighbouring float, as it does for 7.038531e-26.
    double asRead = 0;
    std::from_chars(digits.data(), end, asRead);
    const bool readsBack = std::isnormal(number) && static_cast<float>(asRead) == number;
    return readsBack ? raw({digits.data(), end}) : value(static_cast<double>(number));
}

JsonWriter& JsonWriter::value(double number) {
    if (number == 0) {
        return raw(std::signbit(number) ? "-0.0" : "0");  // Readers take "-0" for an integer, which has no sign.
    }
    return raw(std::isfinite(number) ? fmt::to_string(number) : "null");
}

JsonWriter& JsonWriter::raw(std::string_view json) {
    state_->writer.RawValue("", 0, rapidjson::kNullType);
    state_->stream.text += json;
    state_->stream.last = 0;
    return *this;
}

std::string JsonWriter::take() {
    return std::exchange(state_->stream.text, {});
}

}  // namespace scree
