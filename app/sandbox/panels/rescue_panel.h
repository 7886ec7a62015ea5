#pragma once

#include "app/session/director.h"

namespace scree {

enum class RescueChoice : std::uint8_t { Undecided, GoOnOnCpu, Quit };

/// Says what was saved after the GPU failed, and asks what to do next. Enter goes on.
RescueChoice drawRescue(const Rescue& rescue, bool enterPressed);

}  // namespace scree
