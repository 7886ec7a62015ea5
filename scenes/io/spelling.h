#pragma once

#include <span>
#include <string>
#include <string_view>

namespace scree {

/// Whether two names differ only in letter case, separators or American spelling, as centre_of_mass and centerOfMass
/// do.
bool sameName(std::string_view a, std::string_view b);

/// The name that takes the fewest edits to reach. `names` must not be empty.
std::string_view nearestName(std::string_view typed, std::span<const std::string_view> names);

/// A user's text cut to a length fit for a message, with control characters replaced.
std::string excerpt(std::string_view text);

}  // namespace scree
