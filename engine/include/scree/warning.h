#pragma once

#include "scree/body.h"

namespace scree {

enum class WarningType : std::uint8_t {
    TooFast,    ///< It spins or strikes too fast for its thickness, even at the finest rate.
    TooSmall,   ///< It is too small for the timestep.
    Overloaded  ///< It bears, or is jointed to, far more than its own mass can hold.
};

/// A body is past what the engine can simulate rightly. The world goes on, but that body's motion may be wrong.
struct Warning {
    std::uint64_t step = 0;  ///< The first step that found it.
    WarningType type = WarningType::TooFast;
    BodyId body;

    friend bool operator==(const Warning&, const Warning&) = default;
};

/// The most warnings that wait for World::takeWarnings. A body that finds no room is reported once there is some.
inline constexpr std::uint32_t kMaxWarnings = 64;

}  // namespace scree
