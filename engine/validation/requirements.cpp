#include "validation/requirements.h"

#include <algorithm>
#include <cmath>

namespace scree {

void refuseRange(std::string_view key, float value, ValueRange range) {
    throw InputError(fmt::format("\"{}\" is {}, and must be from {} to {}", key, value, range.min, range.max));
}

void refuseChoice(std::string_view key, unsigned value) {
    throw InputError(fmt::format("\"{}\" has no choice number {}", key, value));
}

void refuseCount(std::string_view key, std::size_t count, std::size_t limit) {
    throw InputError(fmt::format("{} {} are more than the limit of {}", count, key, limit));
}

void refuseItem(std::string_view name, std::size_t place, const InputError& error) {
    std::string words(name);
    std::ranges::replace(words, '_', ' ');
    throw InputError(fmt::format("{} {}: {}", words, place, error.what()));
}

void checkRotation(std::string_view key, Rotation rotation) {
    const auto [x, y, z, w] = rotation;
    const float length = std::sqrt(x * x + y * y + z * z + w * w);
    if (!(length > 1e-6F && length < 1e6F)) {
        throw InputError(fmt::format("\"{}\" has length {}, and must be a unit quaternion [x, y, z, w]", key, length));
    }
}

}  // namespace scree
