#include "scenes/rain.h"

#include <algorithm>

#include "scenes/random.h"

namespace scree {
namespace {

/// An edit waits for the steps in flight, so drops come in batches.
constexpr std::uint64_t kStepsPerBatch = 4;

ShapeDef dropShape(Random& random) {
    const float size = random.between(0.28F, 0.5F);
    switch (random.below(4)) {
        case 0:
            return ShapeDef::sphere(size);
        case 1:
            return ShapeDef::capsule(0.65F * size, 0.8F * size);
        default:
            return ShapeDef::box({size, size * random.between(0.6F, 1), size * random.between(0.6F, 1)});
    }
}

BodyDef makeDrop(const RainDef& def, float halfHeight, Random& random) {
    Float3 offset = random.inCube(1);
    while (offset.x * offset.x + offset.z * offset.z > 1) {
        offset = random.inCube(1);
    }
    return {.shape = dropShape(random),
            .position = {def.centre.x + offset.x * def.radius, def.centre.y + offset.y * halfHeight,
                         def.centre.z + offset.z * def.radius},
            .rotation = random.rotation(),
            .velocity = {0, -6, 0},
            .angularVelocity = random.inCube(2),
            .restitution = 0.2F};
}

}  // namespace

std::vector<BodyDef> makeDrops(const RainDef& def, std::uint32_t count, float halfHeight, std::uint64_t seed) {
    Random random(seed);
    std::vector<BodyDef> drops(count);
    std::generate(drops.begin(), drops.end(), [&] { return makeDrop(def, halfHeight, random); });
    return drops;
}

void Rain::pour(World& world) {
    due_ += def_.bodiesPerSecond * static_cast<double>(world.physics().timestep);
    if (steps_++ % kStepsPerBatch != 0 || due_ < 1) {
        return;
    }
    const auto count = std::min(static_cast<std::uint32_t>(due_), def_.limit);
    due_ -= count;
    if (fallen_.size() + count > def_.limit) {
        const auto spent = fallen_.begin() + static_cast<std::ptrdiff_t>(fallen_.size() + count - def_.limit);
        world.removeBodies(std::vector(fallen_.begin(), spent));
        fallen_.erase(fallen_.begin(), spent);
    }
    constexpr float kHalfHeight = 3;
    const std::vector<BodyId> ids = world.addBodies(makeDrops(def_, count, kHalfHeight, def_.seed << 32U ^ poured_));
    fallen_.insert(fallen_.end(), ids.begin(), ids.end());
    poured_ += count;
}

}  // namespace scree
