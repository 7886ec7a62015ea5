#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace scree {

enum class FluidLook : std::uint8_t { Surface, Particles };

inline constexpr std::array<std::string_view, 2> kFluidLookNames{"surface", "particles"};

}  // namespace scree
