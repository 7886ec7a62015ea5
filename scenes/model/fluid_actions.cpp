#include "scenes/model/fluid_actions.h"

#include <fmt/format.h>

#include <algorithm>

namespace scree {
namespace {

/// What its particles are made of, without where they start.
FluidDef liquidOf(FluidDef fluid) {
    fluid.shape.reset();
    fluid.position = fluid.velocity = {};
    fluid.rotation = {};
    fluid.points = fluid.velocities = {};
    return fluid;
}

}  // namespace

void performEdit(World& world, const ChangeFluid& edit) {
    if (world.contains(edit.id)) {
        world.changeFluid(edit.id, edit.to);
    }
}

void performEdit(World& world, const RemoveFluid& edit) {
    if (world.contains(edit.id)) {
        world.removeFluids({&edit.id, 1});
    }
}

void performEdit(World& world, const PourFluid& edit) {
    // A refusal has to come before a new fluid uses up an id, or a replay without this action would give other ids.
    validate(Action(edit));
    const std::vector<Float3> places = particlesOf(edit.fluid);
    if (places.size() > kMaxParticles - world.particleCount()) {
        throw InputError(fmt::format("the world has {} particles, and {} more would pass the limit of {}",
                                     world.particleCount(), places.size(), kMaxParticles));
    }
    const FluidDef liquid = liquidOf(edit.fluid);
    const std::vector<FluidId> ids = world.fluidIds();
    const auto alike =
        std::ranges::find_if(ids, [&](FluidId id) { return liquidOf(world.definitionOf(id)) == liquid; });
    world.pour(alike != ids.end() ? *alike : world.addFluid(liquid), places, edit.fluid.velocity);
}

}  // namespace scree
