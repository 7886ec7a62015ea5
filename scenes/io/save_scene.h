#pragma once

#include "scenes/io/files.h"
#include "scree/scene.h"

namespace scree {

/// Writes a snapshot, or scene JSON if the file's name ends in .json.
void saveScene(OutputFile& file, const Scene& scene);

/// After a DeviceError: writes the last checkpoint into the working folder, or failing that the temporary one.
std::filesystem::path saveRescue(const Scene& scene);

}  // namespace scree
