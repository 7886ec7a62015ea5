#pragma once

// Helpers for building the showcase scenes.

#include <functional>

#include "scenes/model/geometry_kit.h"
#include "scenes/model/random.h"
#include "scenes/samples/reference_scenes.h"
#include "scenes/samples/showcase.h"

namespace scree {

inline constexpr u32 kBrickRed = 0xFFB85A3EU;
inline constexpr u32 kGlass = 0x50C8E4F0U;
inline constexpr u32 kSteel = 0xFFB9BEC6U;
inline constexpr u32 kTimber = 0xFFD9AE74U;

inline float countOf(const SceneOptions& options) {
    return static_cast<float>(options.bodyCount);
}

/// The nearest integer, but no less than `least`.
inline int wholeOf(float value, int least) {
    return std::max(static_cast<int>(std::lround(value)), least);
}

/// Unlike std::cbrt, it gives the same bits on every system.
float cubeRoot(float value);

/// The place of item `i` in a row that is centred on zero.
inline float inRow(int i, int count, float pitch) {
    return (static_cast<float>(i) - 0.5F * static_cast<float>(count - 1)) * pitch;
}

u32 mixColours(u32 from, u32 to, float share);
/// The colour made a little lighter or darker, at random.
u32 varied(u32 colour, Random& random);
/// A hue that goes once round the palette as `share` goes from 0 to 1.
u32 rainbow(float share);

/// Each returns the new body, to be finished by the caller.
BodyDef& addBody(Scene& scene, const ShapeDef& shape, Vec3 position, u32 colour = 0, Quat rotation = {1, 0, 0, 0});
BodyDef& addStaticBody(Scene& scene, const ShapeDef& shape, Vec3 position, u32 colour = 0,
                       Quat rotation = {1, 0, 0, 0});
inline ShapeDef boxOf(Vec3 half) {
    return ShapeDef::box(toFloat3(half));
}
/// A capsule from one point to another.
BodyDef& addRod(Scene& scene, Vec3 from, Vec3 to, float radius, u32 colour);

inline BodyId lastBody(const Scene& scene) {
    return {static_cast<u32>(scene.bodies.size() - 1), 0};
}

/// Joins two bodies as they stand, at a point and about an axis in the world.
JointDef& addJoint(Scene& scene, std::optional<BodyId> a, std::optional<BodyId> b, Vec3 anchor,
                   std::vector<JointLimit> limits, Vec3 axis = kAlongX);

/// A hollow square tower, `side` bricks to a wall. Each course runs the other way round, which bonds the corners.
void addBuilding(Scene& scene, Vec3 foot, int side, int courses, u32 colour, Random& random);

/// A steel ball that comes down on `target` after `seconds`.
BodyDef cannonBall(Vec3 from, Vec3 target, float seconds, float radius);

/// Hulls of exactly sixteen corners, no farther than `radius` from their origin.
std::vector<ShapeDef> makeRocks(int count, float radius, Random& random);

/// Smooth value noise from -1 to 1, with features about one unit across.
float hills(float x, float z, u64 seed);

/// A static square height field about the origin, coloured by its steepness.
void addLand(Scene& scene, int cells, float spacing, const std::function<float(float, float)>& heightAt);

}  // namespace scree
