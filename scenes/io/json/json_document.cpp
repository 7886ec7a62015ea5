#include "scenes/io/json/json_document.h"

#include <fmt/format.h>
#include <rapidjson/encodedstream.h>
#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <limits>

#include "scree/error.h"

namespace scree {
namespace {

using UnicodeStream = rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream>;

/// Passes RapidJSON's events on to a document. It limits the depth, since the parser recurses. It also converts the
/// numbers, because RapidJSON 1.1.0 either rounds them loosely or reads out of bounds on tiny exponents.
class DocumentBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, DocumentBuilder> {
public:
    DocumentBuilder(JsonDocument& document, std::size_t maxDepth) : document_(document), depthLeft_(maxDepth) {}

    bool Null() { return document_.Null(); }
    bool Bool(bool value) { return document_.Bool(value); }
    bool String(const char* text, rapidjson::SizeType size, bool copy) { return document_.String(text, size, copy); }
    bool StartObject() { return depthLeft_-- > 0 && document_.StartObject(); }
    bool StartArray() { return depthLeft_-- > 0 && document_.StartArray(); }
    bool EndObject(rapidjson::SizeType count) {
        ++depthLeft_;
        return document_.EndObject(count);
    }
    bool EndArray(rapidjson::SizeType count) {
        ++depthLeft_;
        return document_.EndArray(count);
    }

    bool RawNumber(const char* text, rapidjson::SizeType size, bool /*copy*/) {
        const auto convert = [&](auto& number) {
            const auto [end, error] = std::from_chars(text, text + size, number);
            return end == text + size && error == std::errc{};
        };
        if (std::int64_t whole = 0; convert(whole)) {
            return document_.Int64(whole);
        }
        if (std::uint64_t whole = 0; size >= std::numeric_limits<std::uint64_t>::digits10 && convert(whole)) {
            return document_.Uint64(whole);
        }
        if (double real = 0; convert(real)) {
            return document_.Double(real);
        }
        constexpr long double kLargest = std::numeric_limits<double>::max();
        long double wide = 0;
        convert(wide);
        return document_.Double(static_cast<double>(std::clamp(wide, -kLargest, kLargest)));
    }

private:
    JsonDocument& document_;
    std::size_t depthLeft_;
};

std::string causeOf(rapidjson::ParseErrorCode code, std::size_t maxDepth) {
    switch (code) {
        case rapidjson::kParseErrorTermination:
            return fmt::format("it is nested deeper than the limit of {}", maxDepth);
        case rapidjson::kParseErrorStringEscapeInvalid:
            return "a string is not closed, or holds a control character or an unknown escape";
        case rapidjson::kParseErrorStringInvalidEncoding:
            return "a string is not UTF-8, UTF-16 or UTF-32 text";
        case rapidjson::kParseErrorObjectMissName:
            return "a key in double quotes is expected";
        case rapidjson::kParseErrorUnspecificSyntaxError:
            return "a comment starts with // or /*";
        default:
            std::string cause = rapidjson::GetParseError_En(code);
            cause.front() = static_cast<char>(std::tolower(cause.front()));
            cause.pop_back();
            return cause;
    }
}

/// Reads the text again as far as the error, for its line and what stands there.
std::string describeSyntaxError(std::string_view bytes, std::size_t offset, const std::string& cause) {
    rapidjson::MemoryStream memory(bytes.data(), bytes.size());
    UnicodeStream text(memory);
    std::size_t line = 1;
    while (text.Tell() < offset) {
        line += text.Take() == '\n' ? 1 : 0;
    }
    constexpr std::size_t kShown = 24;
    std::string rest;
    while (offset < bytes.size() && rest.size() < kShown && text.Peek() >= ' ' && text.Peek() <= '~') {
        rest += static_cast<char>(text.Take());
    }
    return fmt::format("line {}: malformed JSON{}: {}", line, rest.empty() ? "" : " at `" + rest + "`", cause);
}

}  // namespace

void* JsonAllocator::Realloc(void* block, std::size_t oldSize, std::size_t newSize) {
    void* moved = rapidjson::CrtAllocator().Realloc(block, oldSize, newSize);
    if (moved == nullptr && newSize > 0) {
        throw std::bad_alloc();
    }
    return moved;
}

JsonDocument parseJson(std::string_view bytes, std::size_t maxDepth) {
    constexpr unsigned kFlags = rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag |
                                rapidjson::kParseValidateEncodingFlag | rapidjson::kParseNumbersAsStringsFlag;
    rapidjson::MemoryStream memory(bytes.data(), bytes.size());
    UnicodeStream text(memory);
    rapidjson::ParseResult result;
    auto parse = [&](JsonDocument& document) {
        DocumentBuilder builder(document, maxDepth);
        rapidjson::GenericReader<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>, JsonAllocator> reader;
        result = reader.Parse<kFlags>(text, builder);
        return !result.IsError();
    };
    JsonDocument document;
    document.Populate(parse);
    if (text.Peek() == 0 && memory.Tell() < bytes.size()) {  // RapidJSON takes a zero for the end of the text.
        throw InputError(describeSyntaxError(bytes, memory.Tell(), "it holds a zero byte, so it is not text"));
    }
    if (result.Code() == rapidjson::kParseErrorDocumentEmpty) {
        throw InputError("it is empty");
    }
    if (result.IsError()) {
        const bool isCutShort = text.Peek() == 0 && result.Code() != rapidjson::kParseErrorTermination;
        throw InputError(isCutShort ? describeSyntaxError(bytes, bytes.size(), "it ends too soon")
                                    : describeSyntaxError(bytes, result.Offset(), causeOf(result.Code(), maxDepth)));
    }
    return document;
}

}  // namespace scree
