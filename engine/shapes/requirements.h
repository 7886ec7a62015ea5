#pragma once

// The checks that validation is made of. Each throws InputError, naming the field.

#include <fmt/format.h>

#include <cmath>

#include "scree/body.h"
#include "scree/error.h"

namespace scree {

// Within these, masses, inertias and their products stay inside the range of a float.
inline constexpr float kMinSize = 1e-4F;
inline constexpr float kMaxSize = 1e5F;

/// Apart from the test, so that a million of those cost little.
[[noreturn, gnu::cold]] inline void refuseRange(const char* field, float value, float low, float high) {
    throw InputError(fmt::format("\"{}\" is {}, and must be from {} to {}", field, value, low, high));
}

inline void requireWithin(const char* field, float value, float low, float high) {
    if (!(value >= low && value <= high)) {
        refuseRange(field, value, low, high);
    }
}

inline void requireWithin(const char* field, Float3 vector, float low, float high) {
    for (const float value : {vector.x, vector.y, vector.z}) {
        requireWithin(field, value, low, high);
    }
}

inline void requireRotation(const char* field, Rotation q) {
    const float length = std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    if (!(length > 1e-6F && length < 1e6F)) {
        throw InputError(
            fmt::format("\"{}\" has length {}, and must be a unit quaternion [x, y, z, w]", field, length));
    }
}

template <class Enum>
void requireAmong(const char* field, Enum value, Enum last) {
    if (value > last) {
        throw InputError(fmt::format("\"{}\" has no choice number {}", field, static_cast<int>(value)));
    }
}

inline void requireAtMost(std::size_t count, std::size_t limit, const char* what) {
    if (count > limit) {
        throw InputError(fmt::format("{} {} are more than the limit of {}", count, what, limit));
    }
}

/// Puts `what` and the item's place before the message.
template <class Items>
void validateEach(const Items& items, const char* what) {
    for (std::size_t i = 0; i < items.size(); ++i) {
        try {
            validate(items[i]);
        } catch (const InputError& error) {
            throw InputError(std::string(what) + " " + std::to_string(i) + ": " + error.what());
        }
    }
}

}  // namespace scree
