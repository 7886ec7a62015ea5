#include "scenes/io/import/mesh_scanner.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>

#include "scenes/io/spelling.h"
#include "scree/error.h"

namespace scree {

std::optional<double> realIn(std::string_view word) {
    constexpr std::string_view kTypesetMinus = "\u2212";
    std::string plain(word.substr(word.starts_with('+') ? 1 : 0));
    if (plain.starts_with(kTypesetMinus)) {
        plain.replace(0, kTypesetMinus.size(), "-");
    }
    std::ranges::replace(plain, ',', '.');
    double value = 0;
    const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), value);
    return error == std::errc{} && end == plain.data() + plain.size() ? std::optional(value) : std::nullopt;
}

MeshScanner::MeshScanner(std::string_view bytes)
    : bytes_(bytes), rest_(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0)) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        throw InputError("it is UTF-16 text. Save it as UTF-8");
    }
}

std::string_view MeshScanner::word() {
    const auto isSpace = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
    const std::string_view::const_iterator start = std::ranges::find_if_not(rest_, isSpace);
    const std::string_view::const_iterator end = std::find_if(start, rest_.end(), isSpace);
    rest_ = {end, rest_.end()};
    return {start, end};
}

std::string_view MeshScanner::line() {
    const std::string_view text = rest_.substr(0, rest_.find_first_of("\r\n"));
    rest_.remove_prefix(text.size());
    rest_.remove_prefix(rest_.starts_with('\r') ? 1 : 0);
    rest_.remove_prefix(rest_.starts_with('\n') ? 1 : 0);
    return text;
}

std::string_view MeshScanner::rest() const {
    constexpr std::string_view kSpaces = " \t\n\v\f\r";
    const std::string_view text = rest_.substr(0, rest_.find_last_not_of(kSpaces) + 1);
    return text.substr(std::min(text.find_first_not_of(kSpaces), text.size()));
}

void MeshScanner::skipPast(std::string_view text) {
    const std::size_t place = rest_.find(text);
    if (place == std::string_view::npos) {
        throw InputError(fmt::format("it is cut short, and has no {}", excerpt(text)));
    }
    rest_.remove_prefix(place + text.size());
}

template <class Number>
Number MeshScanner::number(std::string_view kind) {
    const std::string_view text = word();
    if (text.empty()) {
        throw InputError("it is cut short");
    }
    std::optional<Number> value;
    const char* end = text.data() + text.size();
    if constexpr (std::is_floating_point_v<Number>) {
        value = realIn(text);
    } else if (const auto read = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, value.emplace());
               read.ec != std::errc{} || read.ptr != end) {
        value.reset();
    }
    if (!value) {
        throw InputError(fmt::format("line {} has \"{}\" in place of {}", std::count(bytes_.data(), end, '\n') + 1,
                                     excerpt(text), kind));
    }
    return *value;
}

std::uint64_t MeshScanner::bits(std::size_t size) {
    if (size > rest_.size()) {
        throw InputError("it is cut short");
    }
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < size; ++i) {
        value = value << 8U | static_cast<std::uint8_t>(rest_[encoding == Encoding::BigEndian ? i : size - 1 - i]);
    }
    rest_.remove_prefix(size);
    return value;
}

std::int64_t MeshScanner::integer(std::size_t size) {
    if (encoding == Encoding::Text) {
        return number<std::int64_t>("a whole number");
    }
    const std::size_t spare = 64 - 8 * size;
    return static_cast<std::int64_t>(bits(size) << spare) >> spare;
}

double MeshScanner::real(std::size_t size) {
    if (encoding == Encoding::Text) {
        return number<double>("a number");
    }
    return size == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits(4))) : std::bit_cast<double>(bits(8));
}

Float3 MeshScanner::point(std::size_t size) {
    const auto part = [&] { return static_cast<float>(std::clamp(real(size), -1e38, 1e38)); };
    return {part(), part(), part()};
}

std::size_t MeshScanner::checkedCount(std::int64_t value) const {
    if (value < 0 || static_cast<std::size_t>(value) > rest_.size()) {
        throw InputError(fmt::format("it is cut short or damaged: it has no room for a list of {}", value));
    }
    return value;
}

std::size_t MeshScanner::count(std::size_t size) {
    return checkedCount(integer(size));
}

std::size_t MeshScanner::countInText() {
    return checkedCount(number<std::int64_t>("a whole number"));
}

}  // namespace scree
