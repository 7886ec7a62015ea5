#include "scenes/model/body_places.h"

#include <fmt/format.h>

#include "scenes/model/deformable_places.h"
#include "scenes/model/joint_places.h"
#include "scree/deformable_properties.h"
#include "scree/fluid_properties.h"

namespace scree {

BodyPlaces::BodyPlaces(const Snapshot& snapshot) {
    constexpr std::uint32_t kUnused = ~0U;
    constexpr std::uint32_t kAlive = kUnused - 1;
    byIndex_.resize(snapshot.ids.size() + snapshot.freeIds.size(), {kUnused, 0});
    const auto enter = [&](BodyId id, std::size_t place) {
        if (id.index >= byIndex_.size() || byIndex_[id.index].place != kUnused) {
            throw InputError(fmt::format("body id {} is repeated or out of range", id.index));
        }
        byIndex_[id.index] = {static_cast<std::uint32_t>(place), id.generation};
    };
    for (const BodyId id : snapshot.ids) {
        enter(id, kAlive);
    }
    for (std::size_t i = 0; i < snapshot.freeIds.size(); ++i) {
        enter(snapshot.freeIds[i], byIndex_.size() - 1 - i);  // The last free id is the first to be used again.
    }
    byPlace_.reserve(snapshot.ids.size());
    for (std::uint32_t index = 0; index < byIndex_.size(); ++index) {
        if (Entry& entry = byIndex_[index]; entry.place == kAlive) {
            entry.place = static_cast<std::uint32_t>(byPlace_.size());
            byPlace_.push_back({index, entry.generation});
        }
    }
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

void checkMatchesSnapshot(const Scene& scene) {
    if (!scene.snapshot) {
        return;
    }
    const Snapshot& snapshot = *scene.snapshot;
    const BodyPlaces places(snapshot);
    bool matches = scene.bodies.size() == snapshot.ids.size() && snapshot.bodies.size() == snapshot.ids.size();
    for (std::size_t slot = 0; matches && slot < snapshot.ids.size(); ++slot) {
        const BodyDef& body = scene.bodies[places.toScene(snapshot.ids[slot]).index];
        matches =
            body == snapshot.bodies[slot] || isIdentical(body, snapshot.bodies[slot]);  // An unused NaN is unequal.
    }
    std::vector<JointDef> joints = scene.jointDefs();
    if (matches) {
        renameBodies(joints, [&](BodyId place) { return places.toSnapshot(place); });
    }
    if (!matches || joints != snapshot.joints) {
        throw InputError("the scene's bodies or joints differ from its snapshot's; call detachSnapshot before editing");
    }
    if (scene.couplings != couplingsByPlace(snapshot)) {
        throw InputError("the scene's couplings differ from its snapshot's; call detachSnapshot before editing");
    }
    if (!isIdentical(scene.deformables, deformablesByPlace(snapshot, places))) {
        throw InputError("the scene's deformables differ from its snapshot's; call detachSnapshot before editing");
    }
    if (!isIdentical(scene.fluids, snapshot.fluids)) {
        throw InputError("the scene's fluids differ from its snapshot's; call detachSnapshot before editing");
    }
}

}  // namespace scree
