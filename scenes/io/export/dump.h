#pragma once

#include <array>
#include <span>

#include "scenes/io/output_file.h"
#include "scree/body.h"

namespace scree {

inline constexpr std::array kDumpColumns{"x", "y", "z", "qx", "qy", "qz", "qw", "vx", "vy", "vz", "wx", "wy", "wz"};

inline std::array<float, kDumpColumns.size()> dumpValues(const BodyState& body) {
    const auto& [id, p, q, v, w] = body;
    return {p.x, p.y, p.z, q.x, q.y, q.z, q.w, v.x, v.y, v.z, w.x, w.y, w.z};
}

/// Writes one CSV row a body, with the nine digits that give a float back exactly. A body's id is its label,
/// if it has one.
void writeDump(OutputFile& file, std::span<const BodyState> bodies, std::span<const std::uint32_t> labels = {});

}  // namespace scree
