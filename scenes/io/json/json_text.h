#pragma once

#include <string>

namespace scree {

/// Makes strict JSON of what editors and people write. UTF-16 and UTF-32 become UTF-8; a byte-order mark, comments
/// and trailing commas become spaces, so that lines keep their numbers.
std::string toStrictJson(std::string text);

/// Why strict JSON does not parse, with the line where that can be told.
std::string explainSyntaxError(const std::string& text);

/// A JSON string literal, quotes included.
std::string quoteJson(std::string_view text);

inline constexpr std::size_t kMaxJsonDepth = 32;

}  // namespace scree
