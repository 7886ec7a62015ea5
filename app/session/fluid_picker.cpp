#include "app/session/fluid_picker.h"

#include <algorithm>

namespace scree {

void FluidPicker::refresh(World& world, const Ray& ray) {
    const bool hasMoved = ray.origin != readFor_.origin || ray.direction != readFor_.direction;
    if (world.particleCount() == 0) {
        particles_ = std::vector<Particle>();
    } else if (ration_.isFree() || (hasMoved && ration_.isDue()) || particles_.empty()) {
        readFor_ = ray;
        particles_ = ration_.spend([&] {
            std::vector<Particle> read;
            read.reserve(world.particleCount());
            for (const ParticleState& particle : world.readParticles()) {
                read.push_back({toVec3(particle.position), particle.fluid});
            }
            return read;
        });
        spacing_ = particles_.empty() ? 0 : world.definitionOf(particles_[0].fluid).spacing;
    }
}

std::optional<FluidHit> FluidPicker::pick(World& world, const Ray& ray, const std::optional<CuttingPlane>& cut,
                                          const Pick& picked) {
    refresh(world, ray);
    // A ray can slip through a lattice at up to 0.71 spacings from its particles.
    const float reach = 0.75F * spacing_;
    const Vec3 origin = toVec3(ray.origin);
    const Vec3 direction = toVec3(ray.direction);
    float nearest = picked.solid ? picked.solid->distance : ray.length;
    const Particle* found = nullptr;
    for (const Particle& particle : particles_) {
        const Vec3 offset = particle.position - origin;
        const float along = glm::dot(offset, direction);
        const Vec3 aside = offset - direction * along;
        if (glm::dot(aside, aside) < reach * reach && along > 0 && along < nearest &&
            !(cut && dot(particle.position, cut->normal) > cut->offset)) {
            nearest = along;
            found = &particle;
        }
    }
    if (found == nullptr) {
        return std::nullopt;
    }
    return FluidHit{found->fluid, std::max(nearest - 0.5F * spacing_, 0.0F)};
}

Pick FluidPicker::pickSurface(World& world, const Ray& ray, const std::optional<CuttingPlane>& cut) {
    const Pick picked = scree::pick(world, ray, cut);
    const std::optional<FluidHit> hit = pick(world, ray, cut, picked);
    if (!hit) {
        return picked;
    }
    return {RayHit{kNoBody, toFloat3(pointAlong(ray, hit->distance)), toFloat3(-toVec3(ray.direction)), hit->distance}};
}

bool FluidPicker::hasParticleWithin(const Ball& ball) const {
    return std::ranges::any_of(particles_, [&](const Particle& particle) {
        return glm::distance(particle.position, toVec3(ball.centre)) <= ball.radius;
    });
}

}  // namespace scree
