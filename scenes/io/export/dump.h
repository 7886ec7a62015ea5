#pragma once

#include <array>
#include <span>

#include "scenes/io/output_file.h"
#include "scree/deformable.h"
#include "scree/fluid.h"

namespace scree {

inline constexpr std::array kDumpColumns{"x", "y", "z", "qx", "qy", "qz", "qw", "vx", "vy", "vz", "wx", "wy", "wz"};

inline std::array<float, kDumpColumns.size()> dumpValues(const BodyState& body) {
    const auto& [id, p, q, v, w] = body;
    return {p.x, p.y, p.z, q.x, q.y, q.z, q.w, v.x, v.y, v.z, w.x, w.y, w.z};
}

inline constexpr std::array kPointDumpColumns{"x", "y", "z", "vx", "vy", "vz", "mass"};

inline std::array<float, kPointDumpColumns.size()> dumpValues(const PointState& point) {
    const auto& [p, v, mass] = point;
    return {p.x, p.y, p.z, v.x, v.y, v.z, mass};
}

inline PointState asPoint(const ParticleState& particle) {
    return {particle.position, particle.velocity, particle.mass};
}

inline auto dumpValues(const ParticleState& particle) {
    return dumpValues(asPoint(particle));
}

/// Writes one CSV row a body, with the nine digits that give a float back exactly. A body's id is its label,
/// if it has one.
void writeDump(OutputFile& file, std::span<const BodyState> bodies, std::span<const std::uint32_t> labels = {});
/// The same with a row a point, which starts with the serial of its deformable. The particles follow, and the serials
/// of their fluids count on from the last deformable's.
void writePointDump(OutputFile& file, std::span<const DeformableReading> deformables,
                    std::span<const PointState> points, std::span<const ParticleState> particles);

}  // namespace scree
