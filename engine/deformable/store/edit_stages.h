#pragma once

// The stages that change deformables between steps.

#include "deformable/objects.h"
#include "rigid/step/external_forces.h"

namespace scree::soft {

/// For each object.
struct WakeObjects {
    static constexpr const char* kName = "wake objects";
    ObjectState* states;

    SCREE_HD void operator()(u32 object) const { states[object].calmSteps = 0; }
};

/// For each point. Unlike a body it gets no random share, which would only tear its object apart.
struct BlastPoints {
    static constexpr const char* kName = "blast points";
    DeformableArrays all;
    Blast blast;

    SCREE_HD void operator()(u32 point) const {
        const Position position = all.positions[point];
        const float share = shareWithin(blast.reach, position.high);
        if (share > 0 && all.motions[point].inverseMass > 0) {
            const Vec3 outward = directionOr(position.high - toVec3(blast.reach.centre), Vec3(0));
            const Vec3 kick = directionOr(outward + Vec3{0, 0.6F, 0}, {0, 1, 0}) * (blast.speed * share);
            all.motions[point].velocity += kick;
            all.histories[point].meanVelocity += kick;
            relaxedStore(all.states[position.object].calmSteps, 0);
        }
    }
};

}  // namespace scree::soft
