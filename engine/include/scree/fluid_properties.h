#pragma once

// The property table of fluids.

#include "scree/fluid.h"
#include "scree/properties.h"

namespace scree {

// The tables read best with a row to a line.
// clang-format off

void checkRules(const FluidDef& fluid);
template <> inline constexpr auto kProperties<FluidDef> = PropertyTable("fluid", "An incompressible liquid",
    property(&FluidDef::name, "name", "For emitters, scripts and programs to find it by"),
    property(&FluidDef::shape, "shape", "The shape that it fills, but for the places that other matter takes"),
    property(&FluidDef::position, "position", "m", {-1e7F, 1e7F}, "Of the shape's origin"),
    property(&FluidDef::rotation, "rotation", "Of the shape, as a unit quaternion `[x, y, z, w]`"),
    property(&FluidDef::points, "points", "m", {-1e7F, 1e7F}, "Or else a list of particles, as `[x, y, z]` in the world")
        .atMost(kMaxParticles),
    property(&FluidDef::velocity, "velocity", "m/s", {-1e4F, 1e4F}, "Of all particles"),
    property(&FluidDef::velocities, "velocities", "m/s", {-1e4F, 1e4F}, "Or else one for each of `points`")
        .atMost(kMaxParticles),
    property(&FluidDef::spacing, "spacing", "m", {1e-4F, 100}, "Between particles. It is the same for all fluids"),
    property(&FluidDef::density, "density", "kg/m³", {10, 1e5F}, "Of the liquid"),
    property(&FluidDef::viscosity, "viscosity", "Pa s", {0, 1e4F}, "About 0.001 for water, 0.1 for oil and 10 for honey"),
    property(&FluidDef::surfaceTension, "surface_tension", "N/m", {0, 1e3F},
             "0.072 for water. It matters at spacings of a few millimetres"),
    property(&FluidDef::filter, common::kFilter),
    property(&FluidDef::colour, "colour",
             "What twelve spacings of it leave of white light. Otherwise it looks like water, oil or honey")
        .as(Notation::Colour));

// clang-format on

}  // namespace scree
