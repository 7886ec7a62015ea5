#pragma once

// Moving, turning, resizing and mirroring a scene's items.

#include "scenes/edit/items.h"
#include "scenes/edit/transformation.h"

namespace scree {

/// Nothing jumps when the scene is then played. A joint goes with its body B, and is fastened anew to body A. A spring
/// or a rope keeps both its ends, and changes its length. Keyframes and thrusters go with their body, as does a
/// deformable that nothing else holds.
void transform(Scene& scene, const ItemSet& items, const Transformation& change);
/// The same for copies that have just been made, all of whose joints are among them. It does not look for others.
void transformCopies(Scene& scene, const ItemSet& copies, const Transformation& change);

/// Gives `boxAround` the items these sides, about their pose. What stood on the ground still does.
void resize(Scene& scene, const ItemSet& items, Vec3 size);

/// Reflects the items in place along one of the world's axes.
void flip(Scene& scene, const ItemSet& items, Vec3 axis);
/// Adds their reflection, and returns it. The mirror goes through the middle of the bodies that they are joined to, or
/// else touches their side.
ItemSet addMirrorImage(Scene& scene, const ItemSet& items, Vec3 axis);

}  // namespace scree
