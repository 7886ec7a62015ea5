#pragma once

// Fluids for tests, and measures of their particles.

#include "tests/support/deformables.h"

namespace scree::test {

inline constexpr float kSpacing = 0.02F;

/// A box of water with its lowest corner there.
inline FluidDef waterBlock(Vec3 size, Vec3 corner = Vec3(0), float spacing = kSpacing) {
    return {.shape = boxOf(size * 0.5F), .position = toFloat3(corner + size * 0.5F), .spacing = spacing};
}

/// The ground, and walls around the rectangle from the origin to `length` along X and `width` along Z.
inline std::vector<BodyDef> tankOf(float length, float width, const std::vector<BodyDef>& others = {}) {
    const Vec3 half{length / 2, 1, width / 2};
    std::vector<BodyDef> bodies = others;
    for (const Vec3 side : {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)}) {
        const Vec3 wall = mad(abs(side), -0.1F, half + 0.2F);
        bodies.push_back({boxOf(wall), Motion::Static, toFloat3(half + side * (half + wall))});
    }
    bodies.push_back(groundPlane());
    return bodies;
}

class FluidTest : public DeformableTest {
protected:
    void fill(const std::vector<FluidDef>& fluids, const std::vector<BodyDef>& bodies = {},
              const PhysicsSettings& physics = {}, const std::vector<DeformableDef>& deformables = {},
              const std::vector<JointDef>& joints = {}) {
        start(deformables, bodies, physics, joints);
        fluidIds = world->addFluids(fluids);
    }

    /// The centre of mass, the mean velocity and the mass of the particles that are `wanted`.
    template <class Wanted>
    [[nodiscard]] PointState meanWhere(const Wanted& wanted) const {
        glm::dvec3 position(0);
        glm::dvec3 momentum(0);
        double mass = 0;
        for (const ParticleState& particle : world->readParticles()) {
            const double weight = wanted(particle) ? particle.mass : 0;
            position += glm::dvec3(vec(particle.position)) * weight;
            momentum += glm::dvec3(vec(particle.velocity)) * weight;
            mass += weight;
        }
        return {toFloat3(position / mass), toFloat3(momentum / mass), static_cast<float>(mass)};
    }
    [[nodiscard]] PointState meanOfFluids() const {
        return meanWhere([](const ParticleState&) { return true; });
    }

    template <class Wanted>
    [[nodiscard]] std::ptrdiff_t countWhere(const Wanted& wanted) const {
        return std::ranges::count_if(world->readParticles(), wanted,
                                     [](const ParticleState& particle) { return vec(particle.position); });
    }

    /// The root of the mean square.
    [[nodiscard]] float stirring() const {
        float sum = 0;
        for (const ParticleState& particle : world->readParticles()) {
            sum += squared(vec(particle.velocity));
        }
        return sqrt(sum / static_cast<float>(world->particleCount()));
    }

    std::vector<FluidId> fluidIds;
};

}  // namespace scree::test
