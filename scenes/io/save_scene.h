#pragma once

#include "scenes/io/output_file.h"
#include "scree/save.h"

namespace scree {

/// For a file that was opened before the work that it is to hold.
void saveScene(OutputFile& file, const Scene& scene);

/// After a DeviceError: writes a snapshot into the working folder, or failing that the temporary one.
std::filesystem::path saveRescue(const Scene& scene);

}  // namespace scree
