#pragma once

// Making one body of several, and several of one. Each joint, attachment and thruster of an old body goes to the
// nearest new one.

#include <functional>

#include "scenes/edit/items.h"

namespace scree {

/// Makes the selected bodies one compound, whose parts keep their materials and their colours. It moves as the first
/// does, and the joints among them go. Throws InputError for fewer than two, or for a plane.
ItemSet group(Scene& scene, const ItemSet& items);
/// Makes a body of each part of the selected compounds. Throws InputError if there is none.
ItemSet ungroup(Scene& scene, const ItemSet& items);

/// Replaces each selected body with `split(body)`, unless that is empty, and returns the new bodies.
ItemSet splitBodies(Scene& scene, const ItemSet& items,
                    const std::function<std::vector<BodyDef>(const BodyDef&)>& split);

/// A piece of a body, which moves and looks as it does. `pose` is in the body's frame.
BodyDef pieceOf(const BodyDef& whole, const ShapeDef& shape, const Pose& pose);

}  // namespace scree
