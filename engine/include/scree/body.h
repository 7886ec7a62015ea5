#pragma once

#include <cstdint>

namespace scree {

struct Float3 {
    float x = 0, y = 0, z = 0;
    friend bool operator==(const Float3&, const Float3&) = default;
};

struct Rotation {
    float x = 0, y = 0, z = 0, w = 1;
    friend bool operator==(const Rotation&, const Rotation&) = default;
};

enum class ShapeType : std::uint8_t { Plane, Box, Sphere, Capsule };
enum class Motion : std::uint8_t { Static, Kinematic, Dynamic };

struct ShapeDef {
    ShapeType type = ShapeType::Box;
    Float3 halfExtents{0.5F, 0.5F, 0.5F};  ///< Box.
    float radius = 0.5F;                   ///< Sphere and capsule.
    float halfHeight = 0.5F;               ///< Capsule: half of the straight part, along the body's Y.

    /// A solid half space whose normal is the body's +Y.
    static ShapeDef plane() { return {.type = ShapeType::Plane}; }
    static ShapeDef box(Float3 halfExtents) { return {.type = ShapeType::Box, .halfExtents = halfExtents}; }
    static ShapeDef sphere(float radius) { return {.type = ShapeType::Sphere, .radius = radius}; }
    static ShapeDef capsule(float radius, float halfHeight) {
        return {.type = ShapeType::Capsule, .radius = radius, .halfHeight = halfHeight};
    }
    friend bool operator==(const ShapeDef&, const ShapeDef&) = default;
};

/// SI units, Y up, velocities in world space.
struct BodyDef {
    ShapeDef shape{};
    Motion motion = Motion::Dynamic;
    Float3 position{};
    Rotation rotation{};
    Float3 velocity{};
    Float3 angularVelocity{};
    float density = 1000;
    float friction = 0.5F;
    float restitution = 0;
    std::uint32_t colour = 0;  ///< 0xAARRGGBB, passed on to frames. Zero leaves the choice to the renderer.
    Float3 surfaceVelocity{};  ///< In the body's own frame. Friction acts as if the surface moved so: a conveyor.
    friend bool operator==(const BodyDef&, const BodyDef&) = default;
};

/// Throws InputError, naming the field, if a world would refuse this body.
void validate(const BodyDef& body);

/// A removed body's index is used again under a new generation, so a stale id never names another body.
struct BodyId {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
    friend bool operator==(const BodyId&, const BodyId&) = default;
};

struct BodyState {
    BodyId id;
    Float3 position;
    Rotation rotation;
    Float3 velocity;
    Float3 angularVelocity;
};

inline constexpr std::uint32_t kMaxBodies = 1U << 22U;

}  // namespace scree
