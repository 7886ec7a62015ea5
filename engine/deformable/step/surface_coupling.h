#pragma once

// How other kinds of matter see the deformables during a step, and push on them.

#include "deformable/step/step_arrays.h"

namespace scree::soft {

/// Its counts are zero if there are no deformables.
struct SurfaceCoupling {
    DeformableArrays all;
    ObjectWork* work;
    Vector* external;

    /// Before the deformables' own `meet`.
    SCREE_HD void keepAwake(u32 object) const { raiseFlag(work[object].isDisturbed); }

    SCREE_HD void jolt(u32 point, Vec3 change) const { all.motions[point].velocity += change; }
    /// For one of the world's substeps: gives a point more inertia, but no more weight, and then an acceleration and a
    /// rate of linear damping.
    SCREE_HD void load(u32 point, float mass, Vec3 acceleration, float damping) const {
        float& inverseMass = all.motions[point].inverseMass;
        const float lightness = 1 / mad(mass, inverseMass, 1);
        const Vector own = loadWide(external[point]);
        inverseMass *= lightness;
        storeWide(external[point], {mad(own.value, lightness, acceleration), mad(own.extra, lightness, damping)});
    }
    /// After that substep. The deformables then add what the point has borrowed from each other.
    SCREE_HD void unload(u32 point) const { all.motions[point].inverseMass = all.rest[point].inverseMass; }
};

}  // namespace scree::soft
