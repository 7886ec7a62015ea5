#pragma once

// Checks for input that has no property table. Each throws InputError, naming the field.

#include <fmt/format.h>

#include "scree/properties.h"

namespace scree {

/// For a float or a Float3.
template <class Value>
void requireWithin(std::string_view key, Value value, ValueRange range) {
    checkValue(value, {.key = key, .range = range});
}

inline void requireAtMost(std::size_t count, std::size_t limit, const char* what) {
    if (count > limit) {
        refuseCount(what, count, limit);
    }
}

/// Puts `what` and the item's index before the message.
template <class Items>
void validateEach(const Items& items, const char* what) {
    for (std::size_t i = 0; i < items.size(); ++i) {
        try {
            validate(items[i]);
        } catch (const InputError& error) {
            refuseItem(what, i, error);
        }
    }
}

}  // namespace scree
