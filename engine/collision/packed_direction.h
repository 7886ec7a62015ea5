#pragma once

#include "exec/math.h"

namespace scree {

/// A unit vector in one word, to within 1e-4, or none. It is projected on an octahedron, whose lower half is folded out
/// around the upper (Cigolle et al., "A Survey of Efficient Representations for Independent Unit Vectors", 2014).
struct PackedDirection {
    u32 bits = 0;

    SCREE_HD static PackedDirection of(Vec3 direction) {
        const Vec3 size = abs(direction);
        const Vec3 flat = folded(direction / (size.x + size.y + size.z), direction.y < 0);
        const auto halfOf = [](float x) { return static_cast<u32>(mad(clamp(x, -1.0F, 1.0F), kScale, kScale + 1.5F)); };
        return {halfOf(flat.x) << 16U | halfOf(flat.z)};
    }

    [[nodiscard]] SCREE_HD bool isSet() const { return bits != 0; }

    /// Zero if it is not set.
    [[nodiscard]] SCREE_HD Vec3 unpacked() const {
        const auto valueOf = [](u32 half) { return (static_cast<float>(half) - (kScale + 1)) / kScale; };
        const float x = valueOf(bits >> 16U);
        const float z = valueOf(bits & 0xFFFFU);
        const float y = 1 - abs(x) - abs(z);
        return select(isSet(), directionOr(folded({x, y, z}, y < 0), Vec3(0)), Vec3(0));
    }

private:
    static constexpr float kScale = 32767;

    SCREE_HD static Vec3 folded(Vec3 v, bool isLower) {
        return select(isLower, Vec3{(1 - abs(v.z)) * signOf(v.x), v.y, (1 - abs(v.x)) * signOf(v.z)}, v);
    }
};

}  // namespace scree
