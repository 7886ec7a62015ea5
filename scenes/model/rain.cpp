#include "scenes/model/rain.h"

#include <algorithm>

#include "scenes/model/random.h"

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

void validate(const RainDef& rain) {
    if (rain.limit > kMaxBodies || rain.bodiesPerSecond > kMaxBodies ||
        !(rain.due >= 0 && rain.due <= 8.0 * kMaxBodies)) {
        throw InputError("the rain has more bodies than a world can hold");
    }
    validate(makeDrops(rain, 1, 0, 0).front());
}

void Rain::pour(World& world) {
    if (!def_) {
        return;
    }
    RainDef& rain = *def_;
    rain.due =
        std::min<double>(rain.due + rain.bodiesPerSecond * static_cast<double>(world.physics().timestep), rain.limit);
    if (rain.steps++ % kStepsPerBatch != 0 || rain.due < 1) {
        return;
    }
    const auto count = static_cast<std::uint32_t>(rain.due);
    rain.due -= count;
    world.awaitSteps();  // They may yet remove a broken drop.
    std::vector<BodyId> spent;
    for (; rain.fallen.size() + count > rain.limit; rain.fallen.pop_front()) {
        if (world.contains(rain.fallen.front())) {
            spent.push_back(rain.fallen.front());
        }
    }
    world.removeBodies(spent);
    constexpr float kHalfHeight = 3;
    const std::vector<BodyId> ids =
        world.addBodies(makeDrops(rain, count, kHalfHeight, rain.seed << 32U ^ rain.poured));
    rain.fallen.insert(rain.fallen.end(), ids.begin(), ids.end());
    rain.poured += count;
}

}  // namespace scree
