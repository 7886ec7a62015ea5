#pragma once

// The property tables of ropes, cloth, soft solids and springs.

#include "scree/deformable.h"
#include "scree/properties.h"

namespace scree {

inline constexpr auto kDeformableNames = std::to_array<std::string_view>({"rope", "cloth", "solid", "springs"});
inline constexpr auto kIntegratorNames = std::to_array<std::string_view>({"auto", "implicit", "explicit_euler", "rk4"});

// The tables read best with a row to a line.
// clang-format off

template <> inline constexpr std::span<const std::string_view> kChoices<DeformableType> = kDeformableNames;
template <> inline constexpr std::span<const std::string_view> kChoices<Integrator> = kIntegratorNames;

void checkRules(const Attachment& attachment);
template <> inline constexpr auto kProperties<Attachment> = PropertyTable("attachment", "Points that ride on a body",
    property(&Attachment::body, "body", "A place in `bodies`, or a name").required(),
    property(&Attachment::points, "points", "A list of indices").atMost(kMaxPointCount),
    property(&Attachment::anchors, "anchors", "m", valid::kPosition,
             "Where each is held, in the body's frame. Without them, where it starts").atMost(kMaxPointCount));

/// It lets a definition without points pass, since World::changeDeformables takes one.
void checkRules(const DeformableDef& deformable);
template <> inline constexpr auto kProperties<DeformableDef> = PropertyTable("deformable",
    "A rope, a cloth, a soft solid or a network of springs",
    property(&DeformableDef::type, "type", "Which of the four it is").required(),
    property(&DeformableDef::name, "name", "For scripts and programs to find it by"),
    property(&DeformableDef::points, "points", "m", {-1e7F, 1e7F},
             "A list of `[x, y, z]` in the world. A rope joins them in order").atMost(kMaxPointCount),
    property(&DeformableDef::triangles, "triangles", "A list of three indices each").as(Notation::Triangles)
        .atMost(3 * kMaxElementCount).onlyFor(DeformableType::Cloth),
    property(&DeformableDef::tetrahedra, "tetrahedra", "A list of four indices each, of either handedness")
        .as(Notation::Tetrahedra).atMost(4 * kMaxElementCount).onlyFor(DeformableType::Solid),
    property(&DeformableDef::springs, "springs", "A list of two indices each").as(Notation::Pairs)
        .atMost(2 * kMaxElementCount).onlyFor(DeformableType::Springs),
    property(&DeformableDef::masses, "masses", "kg", {1e-9F, 1e9F}, "One for each point").atMost(kMaxPointCount)
        .onlyFor(DeformableType::Springs),
    property(&DeformableDef::restPoints, "rest_points", "m", {-1e7F, 1e7F}, "The unstressed shape. Without them, `points`")
        .atMost(kMaxPointCount),
    property(&DeformableDef::velocity, "velocity", "m/s", valid::kVelocity, "Of all points"),
    property(&DeformableDef::velocities, "velocities", "m/s", valid::kVelocity, "Or else one for each point")
        .atMost(kMaxPointCount),
    property(&DeformableDef::pins, "pins", "The indices of points that stay where they are").atMost(kMaxPointCount),
    property(&DeformableDef::attachments, "attachments", "A list of attachments").atMost(kMaxPointCount),
    property(&DeformableDef::radius, "radius", "m", {1e-5F, 1e3F}, "Its points rest this far from a surface")
        .onlyFor(DeformableType::Rope, DeformableType::Springs),
    property(&DeformableDef::thickness, "thickness", "m", {1e-5F, 1e3F}, "Its points rest half of this from a surface")
        .onlyFor(DeformableType::Cloth),
    property(&DeformableDef::density, "density", "kg/m³", valid::kDensity, "Of its material")
        .onlyFor(DeformableType::Rope, DeformableType::Solid),
    property(&DeformableDef::areaDensity, "area_density", "kg/m²", {1e-4F, 1e6F}, "Of the sheet")
        .onlyFor(DeformableType::Cloth),
    property(&DeformableDef::youngsModulus, "youngs_modulus", "Pa", {1, 1e12F},
             "Without it, 1e8 for a rope and 1e6 for a solid").onlyFor(DeformableType::Rope, DeformableType::Solid),
    property(&DeformableDef::stretchStiffness, "stretch_stiffness", "N/m", {1e-3F, 1e10F},
             "Young's modulus times thickness").onlyFor(DeformableType::Cloth),
    property(&DeformableDef::poissonRatio, "poisson_ratio", "", {0, 0.499F}, "How much it narrows as it is stretched")
        .onlyFor(DeformableType::Cloth, DeformableType::Solid),
    property(&DeformableDef::bendingStiffness, "bending_stiffness", "N m or N m²", {0, 1e9F},
             "A cloth's flexural rigidity, 1e-5 without it. A rope's EI, 0 without it")
        .onlyFor(DeformableType::Rope, DeformableType::Cloth),
    property(&DeformableDef::stiffness, "stiffness", "N/m", {1e-6F, 1e12F}, "Of each spring")
        .onlyFor(DeformableType::Springs),
    property(&DeformableDef::damping, "damping", "s", {0, 100},
             "Damps deformation in proportion to stiffness, and leaves rigid motion alone"),
    property(&DeformableDef::linearDamping, "linear_damping", "per second", {0, 1e6F}, "Slows every point"),
    property(&DeformableDef::tearStrain, "tear_strain", "", {1e-6F, 1e3F}, "What is stretched by more gives way for good")
        .onlyFor(DeformableType::Rope, DeformableType::Cloth, DeformableType::Springs),
    property(&DeformableDef::yieldStress, "yield_stress", "Pa", {1e-3F, 1e12F}, "Past this von Mises stress it flows")
        .onlyFor(DeformableType::Solid),
    property(&DeformableDef::pressure, "pressure", "Pa", {-1e8F, 1e8F},
             "Inside a closed cloth, above that outside, until it tears").onlyFor(DeformableType::Cloth),
    property(&DeformableDef::airDrag, "air_drag", "", {0, 1e3F},
             "The drag coefficient of its surface in air. About 1.2 suits a sheet or a rope"),
    property(&DeformableDef::wind, "wind", "m/s", {-1e4F, 1e4F}, "The velocity of that air, to which wind fields add"),
    property(&DeformableDef::gravityFactor, "gravity_factor", "", {-1e3F, 1e3F}, "Scales the gravity on it"),
    property(&DeformableDef::friction, common::kFriction),
    property(&DeformableDef::selfCollision, "self_collision", "Whether it touches itself"),
    property(&DeformableDef::filter, common::kFilter),
    property(&DeformableDef::integrator, "integrator", "`auto` is the cheapest that is right"),
    property(&DeformableDef::colour, "colour", "Such as `\"#e07a3f\"`. Otherwise from a palette").as(Notation::Colour),
    property(&DeformableDef::finish, "finish", "As for a body"),
    property(&DeformableDef::model, "model", "A name from `models`. It lies among the rest points, which carry it")
        .onlyFor(DeformableType::Solid),
    property(&DeformableDef::torn, "torn", "Saved state: the triangles, springs or segments that have given way")
        .atMost(kMaxElementCount).onlyFor(DeformableType::Rope, DeformableType::Cloth, DeformableType::Springs),
    property(&DeformableDef::plasticStrain, "plastic_strain", "", {-1e3F, 1e3F},
             "Saved state: each tetrahedron's inverse plastic deformation, as nine numbers by columns")
        .atMost(9 * kMaxElementCount).onlyFor(DeformableType::Solid));

template <> inline constexpr auto kProperties<PointGrab> = PropertyTable("point_grab", "A damped spring on a deformable",
    property(&PointGrab::deformable, "deformable", "The deformable that is held").required(),
    property(&PointGrab::point, "point", "The index of the point at which it is held"),
    property(&PointGrab::target, "target", "m", valid::kPosition, "Where that point is pulled to").required());

// clang-format on

}  // namespace scree
