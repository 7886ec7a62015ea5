#pragma once

// A snapshot names deformables and fluids by serials that rise as they are added. A scene names them by place.

#include <algorithm>
#include <cstdint>
#include <vector>

namespace scree {

/// A serial that nothing will have.
inline constexpr std::uint32_t kGoneSerial = ~0U;

/// The id that an object has in a world made from the scene without its snapshot, even if it is yet to be added. `ids`
/// and `next` are the snapshot's. One that has been removed gets kGoneSerial.
template <class Id>
Id placeAmong(const std::vector<Id>& ids, Id next, Id id) {
    if (id.serial != kGoneSerial && id >= next) {
        return {static_cast<std::uint32_t>(ids.size()) + (id.serial - next.serial)};
    }
    const auto found = std::lower_bound(ids.begin(), ids.end(), id);
    return {found == ids.end() || *found != id ? kGoneSerial : static_cast<std::uint32_t>(found - ids.begin())};
}

}  // namespace scree
