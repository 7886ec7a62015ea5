#pragma once

// Makes the ropes, sheets, soft solids and balloons of the Spawn tab.

#include <array>

#include "scree/deformable.h"

namespace scree {

enum class SoftKind : std::uint8_t { Rope, Sheet, Solid, Balloon };
enum class SoftShape : std::uint8_t { Box, Ball, Capsule, Cylinder, Cone, Imported };
inline constexpr std::array kSoftShapeNames{"box", "ball", "capsule", "cylinder", "cone", "imported"};

struct SoftOrder {
    SoftKind kind = SoftKind::Sheet;
    SoftShape shape = SoftShape::Box;  ///< Of a solid or a balloon.
    float size = 1;                    ///< Its length or width in metres.
    std::uint32_t resolution = 8;      ///< The spaces between its points along that.
    /// From 0 to 1, in which its stiffness falls by a factor of 100. Stiffness rises with size, so that the same
    /// softness sags by the same share of any size.
    float softness = 0.5F;
    std::uint32_t count = 1;
    bool isHung = false;  ///< A rope is pinned at one end, and a sheet at its corners.
};

/// An order of that kind that a CPU can step.
SoftOrder usualOrder(SoftKind kind);
std::uint32_t mostResolution(SoftKind kind);

/// One of them, about the origin, and not pinned.
DeformableDef makeDeformable(const SoftOrder& order, const std::shared_ptr<const Model>& imported = {});

/// All of them, none touching, about the Y axis and above y = 0. `imported` is the model for SoftShape::Imported.
/// Throws InputError if they have more points than a world takes.
std::vector<DeformableDef> makeDeformables(const SoftOrder& order, std::uint32_t seed,
                                           const std::shared_ptr<const Model>& imported = {});

}  // namespace scree
