#pragma once

// Checks for the things that are kept in the order of their serial ids. Each throws InputError, naming `what`.

#include <algorithm>
#include <functional>
#include <vector>

#include "validation/requirements.h"

namespace scree {

/// The place of the item that has this id.
template <class Item>
std::uint32_t placeAmong(const std::vector<Item>& items, decltype(Item::id) id, const char* what) {
    const auto found = std::ranges::lower_bound(items, id, {}, &Item::id);
    if (found == items.end() || found->id != id) {
        throw InputError(fmt::format("there is no {} {}", what, id.serial));
    }
    return static_cast<std::uint32_t>(found - items.begin());
}

/// For the ids of so many items of a snapshot.
template <class Id>
void requireRisingIds(const std::vector<Id>& ids, std::size_t items, Id next, const char* what) {
    if (ids.size() != items || std::ranges::adjacent_find(ids, std::greater_equal()) != ids.end() ||
        (!ids.empty() && ids.back() >= next)) {
        throw InputError(fmt::format("a snapshot needs a rising id for each {}, below the next", what));
    }
}

}  // namespace scree
