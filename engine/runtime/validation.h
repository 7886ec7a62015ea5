#pragma once

#include <span>

#include "scree/error.h"
#include "scree/queries.h"
#include "scree/shapes.h"

namespace scree {

/// Each throws InputError, naming the field.
void validate(const ShapeSource& source);
void validate(const Ray& ray);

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
