#include "scenes/io/spelling.h"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>
#include <vector>

namespace scree {
namespace {

constexpr std::size_t kLongestName = 60;

std::string folded(std::string_view name) {
    std::string letters;
    for (const char c : name.substr(0, kLongestName)) {
        if (c != '_' && c != '-' && c != ' ') {
            letters += static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
        }
    }
    using Spellings = std::pair<std::string_view, std::string_view>;
    for (const auto& [american, british] : {Spellings{"color", "colour"}, {"center", "centre"}}) {
        if (const std::size_t place = letters.find(american); place != std::string::npos) {
            letters.replace(place, american.size(), british);
        }
    }
    return letters;
}

std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t cost = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)});
            diagonal = std::exchange(row[j], cost);
        }
    }
    return row.back();
}

}  // namespace

bool sameName(std::string_view a, std::string_view b) {
    return a == b || (a.size() < kLongestName && folded(a) == folded(b));
}

std::string_view nearestName(std::string_view typed, std::span<const std::string_view> names) {
    const std::string wanted = folded(typed);
    return *std::min_element(names.begin(), names.end(), [&](std::string_view a, std::string_view b) {
        return editDistance(wanted, folded(a)) < editDistance(wanted, folded(b));
    });
}

std::string excerpt(std::string_view text) {
    std::string shown(text.substr(0, kLongestName));
    std::replace_if(
        shown.begin(), shown.end(), [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
    return text.size() > kLongestName ? shown + "..." : shown;
}

}  // namespace scree
