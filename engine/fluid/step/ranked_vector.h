#pragma once

#include "exec/math.h"

namespace scree::fluid {

/// A rank of 16 bits above a vector, in one word. An atomic maximum then gives the vector of the highest rank,
/// whichever thread comes first.
struct RankedVector {
    static constexpr float kScale = 1024;  ///< So each part may be up to 32.
    u64 bits;

    SCREE_HD explicit RankedVector(u64 word) : bits(word) {}
    SCREE_HD RankedVector(u32 rank, Vec3 vector)
        : bits(u64{rank} << 48U | fieldOf(vector.x) << 32U | fieldOf(vector.y) << 16U | fieldOf(vector.z)) {}

    [[nodiscard]] SCREE_HD u32 rank() const { return static_cast<u32>(bits >> 48U); }
    [[nodiscard]] SCREE_HD Vec3 vector() const { return {partAt(32), partAt(16), partAt(0)}; }

private:
    SCREE_HD static u64 fieldOf(float part) {
        return static_cast<u32>(floorf(clamp(part * kScale, -32767.0F, 32767.0F) + 32768.5F));
    }
    [[nodiscard]] SCREE_HD float partAt(u32 shift) const {
        return (static_cast<float>(static_cast<u32>(bits >> shift) & 0xFFFFU) - 32768) * (1 / kScale);
    }
};

}  // namespace scree::fluid
