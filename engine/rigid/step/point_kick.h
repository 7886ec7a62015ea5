#pragma once

#include "rigid/step/external_forces.h"

namespace scree {

/// The velocity that a blast adds to a point or a particle. Unlike a body it gets no random share, which would only
/// tear its object apart.
SCREE_HD Vec3 kickOf(const Blast& blast, Vec3 point) {
    const Vec3 outward = directionOr(point - toVec3(blast.reach.centre), Vec3(0));
    return directionOr(outward + Vec3{0, 0.6F, 0}, {0, 1, 0}) *
           (blast.speed * max(shareWithin(blast.reach, point), 0.0F));
}

}  // namespace scree
