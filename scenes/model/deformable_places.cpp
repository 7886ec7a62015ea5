#include "scenes/model/deformable_places.h"

namespace scree {

std::vector<DeformableDef> deformablesByPlace(const Snapshot& snapshot, const BodyPlaces& bodies) {
    return withBodiesRenamed(snapshot.deformables, [&](BodyId id) { return bodies.toScene(id); });
}

}  // namespace scree
