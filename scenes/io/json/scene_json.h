#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "scree/scene.h"

namespace scree {

inline constexpr std::uint32_t kSceneVersion = 1;
inline constexpr std::size_t kMaxSceneBytes = std::size_t{2} << 30U;

/// In the order of the enumerations.
inline constexpr std::array<std::string_view, 11> kShapeNames{"plane",    "box",  "sphere",          "capsule",
                                                              "cylinder", "cone", "tapered_capsule", "hull",
                                                              "compound", "mesh", "height_field"};
inline constexpr std::array<std::string_view, 5> kCombineNames{"usual", "multiply", "maximum", "minimum", "average"};
inline constexpr std::array<std::string_view, 7> kFinishNames{"satin", "matte",   "glossy", "metal",
                                                              "phong", "brushed", "outline"};
inline constexpr std::array<std::string_view, 3> kFieldNames{"attractor", "vortex", "wind"};
inline constexpr std::array<std::string_view, 3> kMotionNames{"static", "kinematic", "dynamic"};

/// Throws InputError with `source`, the body and the key.
Scene parseSceneJson(std::string text, std::string_view source);

/// A saved moment is written as a scene that starts there.
std::string toSceneJson(const Scene& scene);

/// Calls `visit(key, value, usualValue)` for each of a body's keys that is written just as its type is.
template <class Body, class Visit>
void forEachSimpleKey(Body& body, const Visit& visit) {
    static const BodyDef kUsual;
    const auto offer = [&](std::string_view key, auto member) { visit(key, body.*member, kUsual.*member); };
    offer("motion", &BodyDef::motion);
    offer("position", &BodyDef::position);
    offer("rotation", &BodyDef::rotation);
    offer("velocity", &BodyDef::velocity);
    offer("angular_velocity", &BodyDef::angularVelocity);
    offer("surface_velocity", &BodyDef::surfaceVelocity);
    offer("density", &BodyDef::density);
    offer("finish", &BodyDef::finish);
    offer("frozen", &BodyDef::frozen);
    offer("trigger", &BodyDef::trigger);
    offer("gravity_factor", &BodyDef::gravityFactor);
    offer("linear_damping", &BodyDef::linearDamping);
    offer("angular_damping", &BodyDef::angularDamping);
    offer("centre_of_mass", &BodyDef::centreOfMass);
    offer("inertia_rotation", &BodyDef::inertiaRotation);
}

}  // namespace scree
