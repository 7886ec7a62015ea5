#pragma once

#include "app/session/picking.h"
#include "app/session/time_ration.h"

namespace scree {

/// Finds the fluid under the pointer, in a copy of the particles. In a large world a reading stalls the steps, so
/// that copy is renewed only now and then, and only if the pointer has moved.
class FluidPicker {
public:
    /// Has the next pick read the particles, however long that takes.
    void forget() { ration_ = {}; }

    /// The nearest particle that the ray passes and the plane leaves, if it is in front of what `picked` has.
    std::optional<FluidHit> pick(World& world, const Ray& ray, const std::optional<CuttingPlane>& cut,
                                 const Pick& picked);
    /// The same as `scree::pick`, but the ray stops at fluid too.
    Pick pickSurface(World& world, const Ray& ray, const std::optional<CuttingPlane>& cut);
    /// As of the last pick.
    [[nodiscard]] bool hasParticleWithin(const Ball& ball) const;

private:
    struct Particle {
        Vec3 position;
        FluidId fluid;
    };

    void refresh(World& world, const Ray& ray);

    std::vector<Particle> particles_;
    float spacing_ = 0;
    Ray readFor_{};
    TimeRation ration_;
};

}  // namespace scree
