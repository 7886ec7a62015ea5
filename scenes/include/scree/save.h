#pragma once

#include <filesystem>

#include "scree/scene.h"

namespace scree {

/// Writes scene JSON if the name ends in .json, and a snapshot if it ends in .scree. The old file stays whole
/// until the new one is complete.
void saveScene(const std::filesystem::path& path, const Scene& scene);

/// Saves the world as it is now. To keep a scene's emitters and script too, save `Playback::capture`.
void saveWorld(const std::filesystem::path& path, World& world);

}  // namespace scree
