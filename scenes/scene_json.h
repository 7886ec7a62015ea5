#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "scenes/scene.h"

namespace scree {

inline constexpr std::uint32_t kSceneVersion = 1;
inline constexpr std::size_t kMaxSceneBytes = std::size_t{2} << 30U;

/// In the order of the enumerations.
inline constexpr std::array<std::string_view, 4> kShapeNames{"plane", "box", "sphere", "capsule"};
inline constexpr std::array<std::string_view, 3> kMotionNames{"static", "kinematic", "dynamic"};

/// Throws InputError with `source`, the body and the key.
Scene parseSceneJson(std::string text, std::string_view source);

std::string toSceneJson(const PhysicsSettings& physics, std::span<const BodyDef> bodies);

}  // namespace scree
