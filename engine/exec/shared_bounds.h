#pragma once

#include <array>
#include <cstring>

#include "exec/atomics.h"
#include "exec/math.h"

namespace scree {

/// A box that many threads widen at once, by integer atomics. All zeros is an empty one.
class AtomicBounds {
public:
    SCREE_HD void include(Vec3 low, Vec3 high) {
        const std::array<float, 6> values{high.x, high.y, high.z, -low.x, -low.y, -low.z};
        SCREE_UNROLL
        for (u32 i = 0; i < 6; ++i) {
            raiseRarely(most_[i], orderedBits(values[i]));
        }
    }

    [[nodiscard]] SCREE_HD bool isEmpty() const { return most_[0] == 0; }
    [[nodiscard]] SCREE_HD Vec3 high() const { return {valueOf(most_[0]), valueOf(most_[1]), valueOf(most_[2])}; }
    [[nodiscard]] SCREE_HD Vec3 low() const { return {-valueOf(most_[3]), -valueOf(most_[4]), -valueOf(most_[5])}; }

private:
    static constexpr u32 kSign = 1U << 31U;

    /// Maps a float to an integer with the same ordering.
    SCREE_HD static u32 orderedBits(float value) {
        u32 bits = 0;
        std::memcpy(&bits, &value, sizeof bits);
        return (bits & kSign) != 0 ? ~bits : bits | kSign;
    }

    SCREE_HD static float valueOf(u32 ordered) {
        const u32 bits = (ordered & kSign) != 0 ? ordered & ~kSign : ~ordered;
        float value = 0;
        std::memcpy(&value, &bits, sizeof value);
        return value;
    }

    std::array<u32, 6> most_{};
};

}  // namespace scree
