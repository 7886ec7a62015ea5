#pragma once

#include <optional>
#include <span>
#include <string>

#include "scree/body.h"

namespace scree {

/// Names the first body whose bits differ between two worlds, and says how. Nothing if there is none.
std::optional<std::string> findDifference(std::span<const BodyState> first, std::span<const BodyState> second);

}  // namespace scree
