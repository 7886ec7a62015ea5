#pragma once

#include <vector>

#include "scree/scene.h"

namespace scree {

/// Translates between a snapshot's ids and the places of a scene, which lists the bodies in the order of their ids.
class BodyPlaces {
public:
    /// Throws InputError if an id is repeated or out of range.
    explicit BodyPlaces(const Snapshot& snapshot);

    /// The id that this body has in a world made from the scene without its snapshot. That also holds for a body that
    /// is yet to be added, since both worlds hand out their unused indices in order. A removed body gets kNoBody.
    [[nodiscard]] BodyId toScene(BodyId id) const;
    /// Throws InputError if there is no body at that place.
    [[nodiscard]] BodyId toSnapshot(BodyId place) const;

private:
    struct Entry {
        std::uint32_t place, generation;
    };

    std::vector<Entry> byIndex_;
    std::vector<BodyId> byPlace_;
};

/// Throws InputError if the scene has a snapshot whose bodies, joints, couplings, deformables or fluids are not the
/// scene's.
void checkMatchesSnapshot(const Scene& scene);

}  // namespace scree
