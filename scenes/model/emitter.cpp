#include "scenes/model/emitter.h"

#include <algorithm>
#include <cmath>

#include "scenes/model/random.h"

namespace scree {
namespace {

/// Adding bodies waits for the steps in flight, so it is done only every few steps.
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

BodyDef makeDrop(const EmitterDef& def, float halfHeight, Random& random) {
    Float3 offset = random.inCube(1);
    while (offset.x * offset.x + offset.z * offset.z > 1) {
        offset = random.inCube(1);
    }
    if (def.body) {
        BodyDef copy = *def.body;
        copy.position = {def.centre.x + offset.x * def.radius, def.centre.y, def.centre.z + offset.z * def.radius};
        return copy;
    }
    return {.shape = dropShape(random),
            .position = {def.centre.x + offset.x * def.radius, def.centre.y + offset.y * halfHeight,
                         def.centre.z + offset.z * def.radius},
            .rotation = random.rotation(),
            .velocity = {0, -6, 0},
            .angularVelocity = random.inCube(2),
            .restitution = 0.2F};
}

double bodiesPerStep(const EmitterDef& emitter, float timestep) {
    return emitter.bodiesPerSecond * static_cast<double>(timestep);
}

void emitBatch(EmitterDef& emitter, std::uint32_t count, World& world) {
    world.awaitSteps();  // A step in flight may still remove a body that is no longer finite.
    const std::size_t kept = std::min<std::size_t>(emitter.bodies.size(), emitter.limit - count);
    const auto firstKept = emitter.bodies.end() - static_cast<std::ptrdiff_t>(kept);
    std::vector<BodyId> oldest(emitter.bodies.begin(), firstKept);
    std::erase_if(oldest, [&](BodyId id) { return !world.contains(id); });
    world.removeBodies(oldest);
    emitter.bodies.erase(emitter.bodies.begin(), firstKept);
    constexpr float kHalfHeight = 3;
    const std::vector<BodyId> ids =
        world.addBodies(makeDrops(emitter, count, kHalfHeight, emitter.seed << 32U ^ emitter.emitted));
    emitter.bodies.insert(emitter.bodies.end(), ids.begin(), ids.end());
    emitter.emitted += count;
}

}  // namespace

std::vector<BodyDef> makeDrops(const EmitterDef& def, std::uint32_t count, float halfHeight, std::uint64_t seed) {
    Random random(seed);
    std::vector<BodyDef> drops(count);
    std::generate(drops.begin(), drops.end(), [&] { return makeDrop(def, halfHeight, random); });
    return drops;
}

void runEmitter(EmitterDef& emitter, World& world) {
    double due = std::min<double>(emitter.due + bodiesPerStep(emitter, world.physics().timestep), emitter.limit);
    if (emitter.steps % kStepsPerBatch == 0 && due >= 1) {
        const auto count = static_cast<std::uint32_t>(due);
        emitBatch(emitter, count, world);
        due -= count;
    }
    emitter.due = due;
    ++emitter.steps;
}

void rewindEmitter(EmitterDef& emitter, std::uint64_t steps, float timestep) {
    steps = std::min(steps, emitter.steps);
    emitter.steps -= steps;
    emitter.due -= static_cast<double>(steps) * bodiesPerStep(emitter, timestep);
}

}  // namespace scree
