#pragma once

#include "scenes/io/files.h"
#include "scenes/model/rain.h"

namespace scree {

/// Replaces the world with the scene, or with the moment that it holds. Returns the scene's rain, to pour before
/// each step.
Rain startScene(World& world, const Scene& scene);

/// Writes a snapshot, or scene JSON if the file's name ends in .json.
void saveWorld(OutputFile& file, World& world, const Rain& rain, std::span<const Cue> script = {});

/// After a DeviceError: writes the last checkpoint into the working folder, or failing that the temporary one.
std::filesystem::path saveRescue(const Snapshot& checkpoint);

}  // namespace scree
