#pragma once

#include "scenes/io/export/bake_writer.h"

namespace scree {

/// All of a baked .glb file that comes before its tracks: the JSON, the meshes and the frames' times. The file goes on
/// with each of the `animated` bodies in turn, its positions and then its rotations. With fewer frames than the plan's,
/// the header is never longer. Throws InputError if the file would pass the format's limit.
std::string encodeGlbHeader(const BakePlan& plan, std::span<const std::uint32_t> animated, std::uint64_t frames);

}  // namespace scree
