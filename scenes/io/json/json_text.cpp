#include "scenes/io/json/json_text.h"

#include <fmt/format.h>
#include <iconv.h>
#include <simdjson.h>

#include <algorithm>

#include "scenes/io/spelling.h"
#include "scree/error.h"

namespace scree {
namespace {

using namespace std::string_view_literals;

/// JSON starts with an ASCII character, so without a mark the zero bytes show the encoding. Null for UTF-8.
const char* wideEncodingOf(std::string_view text) {
    if (text.size() < 4) {
        return nullptr;
    }
    if (text[0] == 0 && text[1] == 0) {
        return "UTF-32BE";
    }
    if (text[2] == 0 && text[3] == 0) {
        return "UTF-32LE";
    }
    if (text.starts_with("\xFE\xFF") || text[0] == 0) {
        return "UTF-16BE";
    }
    return text.starts_with("\xFF\xFE") || text[1] == 0 ? "UTF-16LE" : nullptr;
}

std::string toUtf8(std::string text, const char* encoding) {
    std::string converted(text.size() / 2 * 3, '\0');
    char* in = text.data();
    char* out = converted.data();
    std::size_t inLeft = text.size();
    std::size_t outLeft = converted.size();
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) != -1) {
        iconv(converter, &in, &inLeft, &out, &outLeft);
        iconv_close(converter);
    }
    if (inLeft != 0) {
        throw InputError(
            fmt::format("it is not text: it starts like {}, but byte {} is not", encoding, text.size() - inLeft));
    }
    converted.resize(converted.size() - outLeft);
    return converted;
}

std::size_t lineAt(std::string_view text, std::size_t offset) {
    return 1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, offset), '\n'));
}

/// The offset just past the string literal that opens at `quote`.
std::size_t skipString(std::string_view text, std::size_t quote) {
    for (std::size_t i = quote + 1; i < text.size() && text[i] != '\n'; i += text[i] == '\\' ? 2 : 1) {
        if (text[i] == '"') {
            return i + 1;
        }
    }
    throw InputError(fmt::format("line {}: a string is not closed", lineAt(text, quote)));
}

/// Blanks the comment that starts at `start`, and returns the offset past it.
std::size_t blankComment(std::string& text, std::size_t start) {
    std::size_t end = 0;
    if (text.compare(start, 2, "/*") == 0) {
        end = text.find("*/", start + 2);
        if (end == std::string::npos) {
            throw InputError(fmt::format("line {}: a comment is not closed", lineAt(text, start)));
        }
        end += 2;
    } else {
        end = std::min(text.find_first_of("\r\n", start), text.size());
    }
    for (std::size_t i = start; i < end; ++i) {
        text[i] = text[i] == '\n' ? '\n' : ' ';
    }
    return end;
}

void walk(simdjson::ondemand::value value, std::size_t depth) {
    using simdjson::ondemand::json_type;
    if (depth >= kMaxJsonDepth) {
        throw simdjson::simdjson_error(simdjson::DEPTH_ERROR);
    }
    switch (value.type()) {
        case json_type::array:
            for (auto item : value.get_array()) {
                walk(item.value(), depth + 1);
            }
            break;
        case json_type::object:
            for (auto field : value.get_object()) {
                walk(field.value(), depth + 1);
            }
            break;
        case json_type::number:
            value.get_double().value();
            break;
        case json_type::string:
            value.get_string().value();
            break;
        case json_type::boolean:
            value.get_bool().value();
            break;
        case json_type::null:
            break;
    }
}

}  // namespace

std::string toStrictJson(std::string text) {
    if (const char* encoding = wideEncodingOf(text)) {
        text = toUtf8(std::move(text), encoding);
    }
    if (text.starts_with("\xEF\xBB\xBF")) {
        text.replace(0, 3, 3, ' ');
    }
    std::size_t comma = std::string::npos;  // The last token, if it is a comma that follows a value.
    char last = '[';
    for (std::size_t i = 0; i < text.size();) {
        const char c = text[i];
        if (c == '#' || (c == '/' && (text[i + 1] == '/' || text[i + 1] == '*'))) {
            i = blankComment(text, i);
        } else if (c == ' ' || c == '\n' || c == '\r' || c == '\t') {
            ++i;
        } else {
            if ((c == ']' || c == '}') && comma != std::string::npos) {
                text[comma] = ' ';
            }
            comma = c == ',' && last != '[' && last != '{' ? i : std::string::npos;
            last = c;
            i = c == '"' ? skipString(text, i) : i + 1;
        }
    }
    return text;
}

std::string explainSyntaxError(const std::string& text) {
    const std::size_t last = text.find_last_not_of(" \t\r\n");
    if (last == std::string::npos) {
        return "it is empty";
    }
    if (!simdjson::validate_utf8(text)) {
        return "it is not UTF-8 or UTF-16 text";
    }
    const simdjson::padded_string padded(text);
    simdjson::ondemand::parser parser;
    simdjson::ondemand::document document;
    if (parser.iterate(padded).get(document) != simdjson::SUCCESS) {
        return "it is not JSON: a string holds a control character";
    }
    try {
        walk(document.get_value(), 0);
    } catch (const simdjson::simdjson_error& error) {
        if (error.error() == simdjson::DEPTH_ERROR) {
            return fmt::format("it is nested deeper than the limit of {}", kMaxJsonDepth);
        }
    }
    const char* place = nullptr;
    if (document.current_location().get(place) != simdjson::SUCCESS || place >= padded.data() + last + 1) {
        return fmt::format("line {}: the JSON ends too soon, or holds a malformed value", lineAt(text, last));
    }
    const auto offset = static_cast<std::size_t>(place - padded.data());
    const std::string_view rest = std::string_view(text).substr(offset, 24);
    return fmt::format("line {}: malformed JSON at or before `{}`", lineAt(text, offset),
                       excerpt(rest.substr(0, rest.find_first_of("\r\n"sv))));
}

std::string quoteJson(std::string_view text) {
    const bool isUtf8 = simdjson::validate_utf8(text.data(), text.size());
    std::string quoted = "\"";
    for (const unsigned char c : text) {
        if (c < ' ' || c == '"' || c == '\\' || (c >= 0x80 && !isUtf8)) {
            quoted += fmt::format("\\u{:04x}", c);
        } else {
            quoted += static_cast<char>(c);
        }
    }
    return quoted + '"';
}

}  // namespace scree
