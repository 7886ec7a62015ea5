#pragma once

// The stages that change deformables between steps.

#include "deformable/objects.h"
#include "rigid/step/point_kick.h"

namespace scree::soft {

/// For each object.
struct WakeObjects {
    static constexpr const char* kName = "wake objects";
    ObjectState* states;

    SCREE_HD void operator()(u32 object) const { states[object].calmSteps = 0; }
};

/// For each point.
struct BlastPoints {
    static constexpr const char* kName = "blast points";
    DeformableArrays all;
    Blast blast;

    SCREE_HD void operator()(u32 point) const {
        const Position position = all.positions[point];
        if (shareWithin(blast.reach, position.high) > 0 && all.motions[point].inverseMass > 0) {
            const Vec3 kick = kickOf(blast, position.high);
            all.motions[point].velocity += kick;
            all.histories[point].meanVelocity += kick;
            relaxedStore(all.states[position.object].calmSteps, 0);
        }
    }
};

}  // namespace scree::soft
