#pragma once

#include <string>
#include <string_view>

#include "scree/scene.h"

namespace scree {

inline constexpr std::uint32_t kSnapshotVersion = 4;
inline constexpr std::size_t kMaxSnapshotBytes = std::size_t{6} << 30U;

/// Whether the bytes begin as a snapshot file does.
bool looksLikeSnapshot(std::string_view bytes);
/// Throws InputError for a scene that could not be read back.
std::string encodeSnapshot(const Scene& scene);
/// Throws InputError with `source` and the cause.
Scene decodeSnapshot(std::string_view bytes, std::string_view source);

}  // namespace scree
