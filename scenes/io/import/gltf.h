#pragma once

#include <filesystem>

#include "scree/scene.h"

namespace scree {

/// Reads a .gltf or .glb file, with KHR_physics_rigid_bodies and KHR_implicit_shapes. Its buffers and textures are
/// looked for in `folder`. A file without physics becomes scenery. Throws InputError with `source` and the cause.
Scene parseGltf(std::string_view bytes, const std::filesystem::path& folder, std::string_view source);

}  // namespace scree
