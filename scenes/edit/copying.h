#pragma once

// Adding, copying and removing a scene's items, with all that refers to them kept right.

#include <functional>

#include "scenes/edit/items.h"
#include "scenes/edit/transformation.h"

namespace scree {

/// A scene of these items, the joints among them and to the world, and their behaviour. Points that were attached to a
/// body that stays behind are pinned instead.
Scene partOf(const Scene& scene, const ItemSet& items);

/// Adds all the items of a part, but not its settings or its script, and returns them. Fluids that fill a shape take
/// the spacing of the scene's.
ItemSet addPart(Scene& scene, const Scene& part);
/// The same, but it leaves names and spacings as they are, and so takes no time for what the scene has already.
ItemSet appendPart(Scene& scene, const Scene& part);

/// Adds one copy of the items for each transformation, and returns them all. The copy of a body is joined to what the
/// body is mounted on, as a wheel is to its cart.
ItemSet addCopies(Scene& scene, const ItemSet& items, std::span<const Transformation> places);

/// What needs one of them goes too: a body's joints, a joint's gears, a fluid's spouts, and the cues that name them.
void removeItems(Scene& scene, const ItemSet& items);

/// Removes the planes that `goes` picks, as a part that is to stand on another scene's ground needs. What was joined or
/// attached to one is held by the world instead.
void removePlanes(Scene& scene, const std::function<bool(const BodyDef&)>& goes);

}  // namespace scree
