#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "scree/scene_properties.h"

namespace scree {

inline constexpr std::size_t kMaxSceneBytes = std::size_t{2} << 30U;

/// Throws InputError with `source`, the item and the key. The files that it names are relative to `folder`.
Scene parseSceneJson(std::string_view text, std::string_view source, const std::filesystem::path& folder = {});

/// A saved moment is written as a scene that starts there. Throws InputError for a scene that could not be read back.
std::string toSceneJson(const Scene& scene);

}  // namespace scree
