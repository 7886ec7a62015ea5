#pragma once

#include "scree/actions.h"
#include "scree/world.h"

namespace scree {

/// The definitions whose particles the action brings into a world.
inline std::span<const FluidDef> fluidsAddedBy(const Action& action) {
    if (const auto* added = std::get_if<AddFluids>(&action)) {
        return added->fluids;
    }
    const auto* poured = std::get_if<PourFluid>(&action);
    return poured != nullptr ? std::span(&poured->fluid, 1) : std::span<const FluidDef>();
}

void performEdit(World& world, const ChangeFluid& edit);
void performEdit(World& world, const RemoveFluid& edit);
void performEdit(World& world, const PourFluid& edit);

}  // namespace scree
