#pragma once

// Bodies to order: what the spawn panel, the gun and the brush make.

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

struct Substance {
    const char* name;
    float density, friction, restitution;
    std::uint32_t colour;
    Finish finish;

    void applyTo(BodyDef& body) const;
};

inline constexpr std::array<Substance, 8> kSubstances{{
    {"toy", 1000, 0.5F, 0, 0, Finish::Satin},
    {"wood", 600, 0.5F, 0.1F, 0xFFD9AE74U, Finish::Satin},
    {"stone", 2500, 0.7F, 0, 0xFFA9A59EU, Finish::Matte},
    {"brushed steel", 7800, 0.35F, 0.1F, 0xFFC4C9D0U, Finish::Brushed},
    {"gold", 19300, 0.4F, 0, 0xFFF2C45CU, Finish::Metal},
    {"rubber", 1100, 1, 0.8F, 0xFFD8453CU, Finish::Matte},
    {"ice", 917, 0.02F, 0, 0xFFBFE6F5U, Finish::Glossy},
    {"plastic (Phong)", 950, 0.35F, 0.3F, 0, Finish::Phong},
}};

struct SpawnOrder {
    SpawnShape shape = SpawnShape::Box;
    float smallest = 0.6F, largest = 1;  ///< Across, in metres.
    std::uint32_t count = 2000;
    Arrangement arrangement = Arrangement::Cloud;
    std::uint32_t substance = 0;
    std::uint32_t seed = 1;
    std::shared_ptr<const Model> imported{};

    friend bool operator==(const SpawnOrder&, const SpawnOrder&) = default;
};

/// Makes the bodies of an order. It holds a few sizes of each shape that has to be made, for the bodies to share.
class BodyMaker {
public:
    explicit BodyMaker(const SpawnOrder& order);

    /// At the origin, and unturned.
    BodyDef make(Random& random) const;
    /// All of the order, none touching, about the Y axis and above zero.
    [[nodiscard]] std::vector<BodyDef> arrange() const;
    /// A distance between centres at which no two can touch, however they are turned.
    [[nodiscard]] float clearance() const;

private:
    SpawnOrder order_;
    std::vector<BodyDef> stock_;
};

}  // namespace scree
