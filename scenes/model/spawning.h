#pragma once

// Makes the bodies that the sandbox's spawn panel and tools add.

#include <array>
#include <string_view>

#include "scenes/model/random.h"
#include "scree/shapes.h"

namespace scree {

enum class SpawnShape : std::uint8_t { Box, Sphere, Capsule, Cylinder, Cone, Rock, Mixed, Imported };
inline constexpr std::array kSpawnShapeNames{"box",  "sphere", "capsule", "cylinder",
                                             "cone", "rock",   "mixed",   "imported"};

enum class Arrangement : std::uint8_t { Cloud, Stack, Ball, Column, Wall, Pyramid };
inline constexpr std::array kArrangementNames{"cloud", "stack", "ball", "column", "wall", "pyramid"};

struct MaterialPreset {
    const char* name;
    float density, friction, restitution;
    std::uint32_t colour;
    Finish finish;

    void applyTo(BodyDef& body) const;
};

inline constexpr std::array<MaterialPreset, 8> kMaterialPresets{{
    {"toy", 1000, 0.5F, 0, 0, Finish::Satin},
    {"wood", 600, 0.5F, 0.1F, 0xFFD9AE74U, Finish::Satin},
    {"stone", 2500, 0.7F, 0, 0xFFA9A59EU, Finish::Matte},
    {"steel", 7800, 0.35F, 0.1F, 0xFFC4C9D0U, Finish::Brushed},
    {"gold", 19300, 0.4F, 0, 0xFFF2C45CU, Finish::Metal},
    {"rubber", 1100, 1, 0.8F, 0xFFD8453CU, Finish::Matte},
    {"ice", 917, 0.02F, 0, 0xFFBFE6F5U, Finish::Glossy},
    {"plastic (Phong)", 950, 0.35F, 0.3F, 0, Finish::Phong},
}};

struct SpawnSettings {
    SpawnShape shape = SpawnShape::Box;
    float smallest = 0.6F, largest = 1;  ///< Widths in metres.
    std::uint32_t count = 2000;
    Arrangement arrangement = Arrangement::Cloud;
    std::uint32_t preset = 0;
    std::uint32_t seed = 1;
    std::shared_ptr<const Model> imported{};

    friend bool operator==(const SpawnSettings&, const SpawnSettings&) = default;
};

/// Shapes with geometry, such as hulls, are costly to make, so its bodies share a few sizes of each.
class BodySpawner {
public:
    explicit BodySpawner(const SpawnSettings& settings);

    /// One body, at the origin and not rotated.
    BodyDef make(Random& random) const;
    /// All the bodies, none touching, centred on the Y axis and above y = 0.
    [[nodiscard]] std::vector<BodyDef> arrange() const;
    /// A distance between centres at which no two can touch, however they are rotated.
    [[nodiscard]] float clearance() const;

private:
    SpawnSettings settings_;
    std::vector<BodyDef> templates_;
};

}  // namespace scree
