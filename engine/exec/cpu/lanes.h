#pragma once

// Eight floats that are worked on at once, for code that is written for either them or one float. Each function gives
// in every lane the bits of its namesake in exec/math.h. Only a file that is compiled for AVX2 and FMA may include
// this.

#include <immintrin.h>

#include <array>

#include "exec/math.h"

// NOLINTBEGIN(portability-simd-intrinsics): the standard library has no type with a fused multiply-add.
namespace scree {

inline constexpr u32 kLanes = 8;

struct LaneMask {
    __m256 bits;
};

struct Lanes {
    __m256 values;

    Lanes() = default;
    SCREE_HD Lanes(float all) : values(_mm256_set1_ps(all)) {}
    SCREE_HD explicit Lanes(__m256 each) : values(each) {}
};

SCREE_HD Lanes operator+(Lanes a, Lanes b) {
    return Lanes(a.values + b.values);
}
SCREE_HD Lanes operator-(Lanes a, Lanes b) {
    return Lanes(a.values - b.values);
}
SCREE_HD Lanes operator*(Lanes a, Lanes b) {
    return Lanes(a.values * b.values);
}
SCREE_HD Lanes operator/(Lanes a, Lanes b) {
    return Lanes(a.values / b.values);
}
SCREE_HD Lanes operator-(Lanes a) {
    return Lanes(-a.values);
}
SCREE_HD Lanes mad(Lanes a, Lanes b, Lanes c) {
    return Lanes(_mm256_fmadd_ps(a.values, b.values, c.values));
}
SCREE_HD Lanes min(Lanes a, Lanes b) {
    return Lanes(_mm256_min_ps(a.values, b.values));
}
SCREE_HD Lanes max(Lanes a, Lanes b) {
    return Lanes(_mm256_max_ps(a.values, b.values));
}
SCREE_HD Lanes abs(Lanes a) {
    return Lanes(_mm256_andnot_ps(_mm256_set1_ps(-0.0F), a.values));
}
SCREE_HD Lanes sqrt(Lanes a) {
    return Lanes(_mm256_sqrt_ps(a.values));
}

SCREE_HD LaneMask operator<(Lanes a, Lanes b) {
    return {_mm256_cmp_ps(a.values, b.values, _CMP_LT_OQ)};
}
SCREE_HD LaneMask operator>(Lanes a, Lanes b) {
    return b < a;
}
SCREE_HD LaneMask operator<=(Lanes a, Lanes b) {
    return {_mm256_cmp_ps(a.values, b.values, _CMP_LE_OQ)};
}
SCREE_HD LaneMask operator!=(Lanes a, Lanes b) {
    return {_mm256_cmp_ps(a.values, b.values, _CMP_NEQ_UQ)};
}
SCREE_HD LaneMask operator&&(LaneMask a, LaneMask b) {
    return {_mm256_and_ps(a.bits, b.bits)};
}
SCREE_HD LaneMask operator!(LaneMask a) {
    return {_mm256_xor_ps(a.bits, _mm256_castsi256_ps(_mm256_set1_epi32(-1)))};
}
SCREE_HD bool inAnyLane(LaneMask condition) {
    return _mm256_movemask_ps(condition.bits) != 0;
}
SCREE_HD Lanes select(LaneMask condition, Lanes a, Lanes b) {
    return Lanes(_mm256_blendv_ps(b.values, a.values, condition.bits));
}

struct Vec3Lanes {
    Lanes x, y, z;
};
template <>
struct VectorOf<Lanes> {
    using Type = Vec3Lanes;
};

SCREE_HD Vec3Lanes operator+(const Vec3Lanes& a, const Vec3Lanes& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
SCREE_HD Vec3Lanes operator-(const Vec3Lanes& a, const Vec3Lanes& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
SCREE_HD Vec3Lanes operator*(const Vec3Lanes& a, Lanes b) {
    return {a.x * b, a.y * b, a.z * b};
}
SCREE_HD Vec3Lanes mad(const Vec3Lanes& a, Lanes b, const Vec3Lanes& c) {
    return {mad(a.x, b, c.x), mad(a.y, b, c.y), mad(a.z, b, c.z)};
}
SCREE_HD Vec3Lanes select(LaneMask condition, const Vec3Lanes& a, const Vec3Lanes& b) {
    return {select(condition, a.x, b.x), select(condition, a.y, b.y), select(condition, a.z, b.z)};
}
SCREE_HD Lanes dot(const Vec3Lanes& a, const Vec3Lanes& b) {
    return mad(a.x, b.x, mad(a.y, b.y, a.z * b.z));
}
SCREE_HD Vec3Lanes cross(const Vec3Lanes& a, const Vec3Lanes& b) {
    return {mad(a.y, b.z, -(a.z * b.y)), mad(a.z, b.x, -(a.x * b.z)), mad(a.x, b.y, -(a.y * b.x))};
}
SCREE_HD Lanes squared(const Vec3Lanes& v) {
    return dot(v, v);
}

/// Four words that follow each other, of each lane's record.
using FourLanes = std::array<Lanes, 4>;

/// Within each half of the lanes, word j of lane i becomes word i of lane j.
SCREE_HD FourLanes transposed(const FourLanes& rows) {
    const __m256 lowFirst = _mm256_unpacklo_ps(rows[0].values, rows[1].values);
    const __m256 highFirst = _mm256_unpackhi_ps(rows[0].values, rows[1].values);
    const __m256 lowSecond = _mm256_unpacklo_ps(rows[2].values, rows[3].values);
    const __m256 highSecond = _mm256_unpackhi_ps(rows[2].values, rows[3].values);
    return {Lanes(_mm256_shuffle_ps(lowFirst, lowSecond, 0x44)), Lanes(_mm256_shuffle_ps(lowFirst, lowSecond, 0xEE)),
            Lanes(_mm256_shuffle_ps(highFirst, highSecond, 0x44)),
            Lanes(_mm256_shuffle_ps(highFirst, highSecond, 0xEE))};
}

/// `addressOf(lane)` is that of the first of the four words.
template <class AddressOf>
SCREE_HD FourLanes gather(const AddressOf& addressOf) {
    const auto pairFrom = [&](u32 lane) {
        return Lanes(_mm256_loadu2_m128(reinterpret_cast<const float*>(addressOf(lane + 4)),
                                        reinterpret_cast<const float*>(addressOf(lane))));
    };
    return transposed({pairFrom(0), pairFrom(1), pairFrom(2), pairFrom(3)});
}

/// Each lane's record of eight words.
SCREE_HD std::array<Lanes, kLanes> recordsOf(const FourLanes& first, const FourLanes& second) {
    const FourLanes low = transposed(first);
    const FourLanes high = transposed(second);
    std::array<Lanes, kLanes> records;
    SCREE_UNROLL
    for (u32 lane = 0; lane < 4; ++lane) {
        records[lane] = Lanes(_mm256_permute2f128_ps(low[lane].values, high[lane].values, 0x20));
        records[lane + 4] = Lanes(_mm256_permute2f128_ps(low[lane].values, high[lane].values, 0x31));
    }
    return records;
}

// The rest treat the lanes as one record of two vectors, each of which an integer follows.

SCREE_HD Lanes twoVectorsOf(float first, float second) {
    return Lanes(_mm256_setr_m128(_mm_set1_ps(first), _mm_set1_ps(second)));
}

/// With zeros for the integers, which as floats would be denormal, and slow.
template <class Record>
SCREE_HD Lanes loadVectors(const Record& record) {
    static_assert(sizeof(Record) == sizeof(Lanes));
    return Lanes(_mm256_blend_ps(_mm256_loadu_ps(reinterpret_cast<const float*>(&record)), _mm256_setzero_ps(), 0x88));
}

template <class Record>
SCREE_HD void storeVectors(Record& record, Lanes vectors, u32 first, u32 second) {
    static_assert(sizeof(Record) == sizeof(Lanes));
    const __m256i integers =
        _mm256_setr_m128i(_mm_set1_epi32(static_cast<int>(first)), _mm_set1_epi32(static_cast<int>(second)));
    _mm256_storeu_ps(reinterpret_cast<float*>(&record),
                     _mm256_blend_ps(vectors.values, _mm256_castsi256_ps(integers), 0x88));
}

}  // namespace scree
// NOLINTEND(portability-simd-intrinsics)
