#include "scenes/model/deformable_places.h"

#include <algorithm>

namespace scree {

std::vector<DeformableDef> deformablesByPlace(const Snapshot& snapshot, const BodyPlaces& bodies) {
    return withBodiesRenamed(snapshot.deformables, [&](BodyId id) { return bodies.toScene(id); });
}

DeformableId placeOfDeformable(const Snapshot& snapshot, DeformableId id) {
    constexpr DeformableId kGone{~0U};
    const std::vector<DeformableId>& ids = snapshot.deformableIds;
    if (id != kGone && id >= snapshot.nextDeformableId) {
        return {static_cast<std::uint32_t>(ids.size()) + (id.serial - snapshot.nextDeformableId.serial)};
    }
    const auto found = std::lower_bound(ids.begin(), ids.end(), id);
    return found == ids.end() || *found != id ? kGone : DeformableId{static_cast<std::uint32_t>(found - ids.begin())};
}

}  // namespace scree
