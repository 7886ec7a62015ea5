#pragma once

// Sums of floats that many threads add to. They are kept as integers, so the order of the threads does not matter.

#include <array>

#include "exec/atomics.h"
#include "exec/math.h"
#include "exec/wide_access.h"

namespace scree {

/// Exact for floats of any size, up to 2^23 of them.
class ExactSum {
public:
    SCREE_HD void add(float value) {
        const auto bits = __builtin_bit_cast(u32, value);
        if (const u32 exponent = bits >> 23U & 255U; exponent > 0) {
            const auto size = static_cast<i64>(u64{(bits & 0x7FFFFFU) | 0x800000U} << exponent % kOctaves);
            fetchAdd(bins_[exponent / kOctaves], value < 0 ? -size : size);
        }
    }

    [[nodiscard]] SCREE_HD double get() const {
        double total = 0;
        SCREE_UNROLL
        for (const i64 bin : bins_) {
            total = total * (1.0 / (1U << kOctaves)) + static_cast<double>(bin);
        }
        return total * 0x1p90;
    }

private:
    static constexpr u32 kOctaves = 16;  ///< In each bin.

    std::array<i64, 256 / kOctaves> bins_{};
};

/// Of vectors up to 10^7, to within 10^-11.
class WideSum {
public:
    SCREE_HD void add(Vec3 value) {
        const Vec3 units = clamp(value, Vec3(-1e7F), Vec3(1e7F)) * kScale;
        fetchAdd(parts_[0], static_cast<i64>(units.x));
        fetchAdd(parts_[1], static_cast<i64>(units.y));
        fetchAdd(parts_[2], static_cast<i64>(units.z));
    }

    [[nodiscard]] SCREE_HD Vec3 get() const { return Vec3{parts_[0], parts_[1], parts_[2]} * (1 / kScale); }
    SCREE_HD Vec3 take() {
        const Vec3 sum = get();
        parts_ = {};
        return sum;
    }

private:
    static constexpr float kScale = 0x1p36F;

    std::array<i64, 3> parts_{};
};

/// Of a vector up to 2,000, to within 10^-6, and a weight. It takes two atomic additions, where WideSum takes three
/// without the weight.
class alignas(16) PackedSum {
public:
    struct Total {
        Vec3 value;
        float weight;
    };

    /// The weight is rounded up.
    SCREE_HD void add(Vec3 value, float weight = 0) {
        const Vec3 units = clamp(value, Vec3(-2000), Vec3(2000)) * kScale;
        fetchAdd(parts_[0], pack(rintf(units.x), rintf(units.y)));
        fetchAdd(parts_[1], pack(rintf(units.z), ceilf(clamp(weight, 0.0F, 4.0F) * kWeightScale)));
    }

    /// `loaded` is a copy of it. Loading comes apart from this, so that a stage can have all its loads in flight at
    /// once.
    SCREE_HD Total take(const PackedSum& loaded) {
        if ((loaded.parts_[0] | loaded.parts_[1]) != 0) {
            storeWide(*this, {});
        }
        const auto [first, second] = loaded.parts_;
        return {Vec3{lowOf(first), highOf(first), lowOf(second)} * (1 / kScale),
                static_cast<float>(highOf(second)) * (1 / kWeightScale)};
    }

private:
    static constexpr float kScale = 0x1p20F;
    static constexpr float kWeightScale = 1024;

    /// A negative low half borrows from the high one, which `highOf` gives back.
    SCREE_HD static u64 pack(float low, float high) {
        return (static_cast<u64>(static_cast<i32>(high)) << 32U) + static_cast<u64>(static_cast<i32>(low));
    }
    SCREE_HD static i32 lowOf(u64 both) { return static_cast<i32>(both); }
    SCREE_HD static i32 highOf(u64 both) { return static_cast<i32>((both + 0x80000000U) >> 32U); }

    std::array<u64, 2> parts_{};
};

}  // namespace scree
