#pragma once

#include <array>
#include <cstdint>

namespace scree {

enum class Quality : std::uint8_t { Low, Medium, High };

struct QualityPreset {
    const char* name;
    int samples;  ///< Of multisampling.
    int shadowSize;
    int cascades;      ///< At most.
    bool postProcess;  ///< Ambient occlusion, and an edge filter if there is only one sample.
};

inline constexpr std::array<QualityPreset, 3> kQualityPresets{{
    {"low", 1, 1024, 2, false},
    {"medium", 1, 2048, 3, true},
    {"high", 8, 4096, 3, true},
}};

inline const QualityPreset& presetOf(Quality quality) {
    return kQualityPresets.at(static_cast<std::size_t>(quality));
}

}  // namespace scree
