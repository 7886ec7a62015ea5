#include "scenes/model/body_places.h"

#include <fmt/format.h>

#include <algorithm>

#include "scree/error.h"

namespace scree {

BodyPlaces::BodyPlaces(const Snapshot& snapshot) : byPlace_(snapshot.ids) {
    constexpr std::uint32_t kUnused = ~0U;
    byIndex_.resize(snapshot.ids.size() + snapshot.freeIds.size(), {kUnused, 0});
    std::ranges::sort(byPlace_, {}, &BodyId::index);
    std::uint32_t place = 0;
    const auto enter = [&](BodyId id) {
        if (id.index >= byIndex_.size() || byIndex_[id.index].place != kUnused) {
            throw InputError(fmt::format("body id {} is repeated or out of range", id.index));
        }
        byIndex_[id.index] = {place++, id.generation};
    };
    std::ranges::for_each(byPlace_, enter);
    std::for_each(snapshot.freeIds.rbegin(), snapshot.freeIds.rend(), enter);
}

BodyId BodyPlaces::toScene(BodyId id) const {
    if (id.index >= byIndex_.size()) {
        return id;
    }
    const Entry& entry = byIndex_[id.index];
    return id.generation < entry.generation ? kNoBody : BodyId{entry.place, id.generation - entry.generation};
}

BodyId BodyPlaces::toSnapshot(BodyId place) const {
    if (place.index >= byPlace_.size()) {
        throw InputError(fmt::format("there is no body {}", place.index));
    }
    return byPlace_[place.index];
}

}  // namespace scree
