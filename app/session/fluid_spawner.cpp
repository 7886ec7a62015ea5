#include "app/session/fluid_spawner.h"

#include <algorithm>
#include <cmath>

#include "scenes/samples/kit.h"

namespace scree {
namespace {

FluidDef emptyFluidFor(const World& world, const FluidOrder& order) {
    const Liquid& liquid = kLiquids.at(order.liquid);
    if (const std::optional<FluidId> present = world.findFluid(liquid.name)) {
        return world.definitionOf(*present);
    }
    FluidDef fluid{.name = liquid.name, .spacing = spacingOf(world).value_or(order.spacing)};
    liquid.applyTo(fluid);
    return fluid;
}

void appendDisc(std::vector<Float3>& points, Vec3 centre, float radius, float spacing) {
    const int across = wholeOf(2 * radius / spacing, 1);
    for (int i = 0; i < across * across; ++i) {
        const Vec3 offset{inRow(i % across, across, spacing), 0, inRow(i / across, across, spacing)};
        if (length(offset) <= radius) {
            points.push_back(toFloat3(centre + offset));
        }
    }
}

}  // namespace

std::uint32_t FluidOrder::particlesAcross() const {
    return static_cast<std::uint32_t>(wholeOf(cubeRoot(static_cast<float>(count)), 1));
}

float usualSpacing(float sceneRadius, bool onGpu) {
    const double wanted = std::clamp(sceneRadius / (onGpu ? 100.0 : 30.0), 1e-3, 10.0);
    const double unit = std::pow(10.0, std::floor(std::log10(wanted)));
    return static_cast<float>(std::round(wanted / unit) * unit);
}

std::optional<float> spacingOf(const World& world) {
    const std::vector<FluidId> ids = world.fluidIds();
    return ids.empty() ? std::nullopt : std::optional(world.definitionOf(ids[0]).spacing);
}

FluidDef makeBlock(const World& world, const FluidOrder& order, Vec3 target) {
    FluidDef block = emptyFluidFor(world, order);
    const float half = 0.5F * block.spacing * static_cast<float>(order.particlesAcross());
    block.shape = boxOf(Vec3(half));
    block.position = {target.x, half, target.z};
    block.rotation = {};
    block.velocity = {};
    return block;
}

std::optional<FluidDef> FluidStream::flow(const World& world, const FluidOrder& order, Vec3 target, float reach) {
    constexpr float kMostSpacingsInRadius = 24;
    FluidDef poured = emptyFluidFor(world, order);
    const float spacing = poured.spacing;
    const float radius = std::clamp(0.25F * reach, 1.5F * spacing, kMostSpacingsInRadius * spacing);
    const float height = 6 * radius + 4 * spacing;
    const float speed = 3 * std::sqrt(radius);
    Vec3 nozzle = target + kAlongY * height;

    int layers = 1;
    if (newest_ && glm::distance(nozzle, newest_->centre) < 2 * radius + 2 * spacing) {
        const float seconds = static_cast<float>(world.stepsQueued() - std::min(world.stepsQueued(), newest_->step)) *
                              world.physics().timestep;
        const float pull = std::max(-world.physics().gravity.y, 0.0F);
        const float fallen = std::min((speed + 0.5F * pull * seconds) * seconds, height);
        // The new layers go on from where the newest has fallen to.
        const float room = nozzle.y - newest_->centre.y + fallen;
        layers = static_cast<int>(room / spacing);
        nozzle.y -= room - static_cast<float>(layers) * spacing;
    }
    if (layers <= 0) {
        return std::nullopt;
    }
    newest_ = {nozzle, world.stepsQueued()};
    for (int layer = 0; layer < layers; ++layer) {
        appendDisc(poured.points, nozzle - kAlongY * (static_cast<float>(layer) * spacing), radius, spacing);
    }
    poured.velocity = {0, -speed, 0};
    return poured;
}

}  // namespace scree
