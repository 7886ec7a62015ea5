#pragma once

// The particles' volume, spread over a sparse grid. It tells the particles at the surface from those inside, and gives
// that surface a place and a normal without a search for neighbours. Lengths are in spacings.

#include "exec/atomics.h"
#include "render/transfer/colours.h"

namespace scree {

/// At this pitch a lattice of particles gives every node the same volume, wherever it lies.
inline constexpr float kNodePitch = 2;

struct DensityNode {
    glm::ivec3 at;
    u32 slot;
};

struct DensitySample {
    float density;  ///< 1 inside the fluid, and a half at a flat surface.
    Vec3 outward;   ///< Minus its gradient.
};

/// A hash table of nodes. Its sums are integers, so they do not depend on the order of the particles.
struct DensityGrid {
    u32* keys;  ///< Zero in a free slot.
    /// Sixteen bits each: the volume, and its products with red, green and blue.
    u64* sums;
    DensityNode* nodes;  ///< The taken slots, in no order.
    u32* nodeCount;
    u32 slots;  ///< A power of two.

    /// Shares a particle out among the eight nodes around it.
    SCREE_HD void add(Vec3 place, u32 colour) const {
        const Vec3 scaled = place * (1 / kNodePitch);
        const glm::ivec3 first = floorOf(scaled);
        const Vec3 tint = channelsOf(colour) * (1.0F / 255);
        for (u32 corner = 0; corner < 8; ++corner) {
            const glm::ivec3 at = first + glm::ivec3(bitsOf(corner));
            const Vec3 shares = 1.0F - abs(scaled - Vec3(at));
            const float volume = kUnit * shares.x * shares.y * shares.z;
            if (const u32 slot = volume < 0.5F ? kNone : claim(at); slot != kNone) {
                const auto part = [&](float share) { return u64{static_cast<u32>(mad(volume, share, 0.5F))}; };
                fetchAdd(sums[slot], part(1) << 48U | part(tint.x) << 32U | part(tint.y) << 16U | part(tint.z));
            }
        }
    }

    /// Interpolates with a quadratic B-spline, whose gradient is continuous.
    [[nodiscard]] SCREE_HD DensitySample sample(Vec3 place) const {
        const Vec3 scaled = place * (1 / kNodePitch);
        const glm::ivec3 nearest = floorOf(scaled + 0.5F);
        const Vec3 offset = scaled - Vec3(nearest);
        DensitySample sum{0, Vec3(0)};
        for (int k = -1; k <= 1; ++k) {
            const Spline z = splineAt(offset.z, k);
            for (int j = -1; j <= 1; ++j) {
                const Spline y = splineAt(offset.y, j);
                Spline row{0, 0};
                SCREE_UNROLL
                for (int i = -1; i <= 1; ++i) {
                    const Spline x = splineAt(offset.x, i);
                    const float density = densityAt(nearest + glm::ivec3(i, j, k));
                    row = {mad(density, x.value, row.value), mad(density, x.slope, row.slope)};
                }
                sum.density += row.value * y.value * z.value;
                sum.outward -=
                    Vec3(row.slope * y.value * z.value, row.value * y.slope * z.value, row.value * y.value * z.slope);
            }
        }
        return {sum.density, sum.outward * (1 / kNodePitch)};
    }

    [[nodiscard]] SCREE_HD float densityIn(u32 slot) const {
        return partOf(slot, 48) * (1 / (kUnit * kNodePitch * kNodePitch * kNodePitch));
    }

    /// The mean of the particles' colours.
    [[nodiscard]] SCREE_HD u32 colourIn(u32 slot) const {
        const Vec3 parts(partOf(slot, 32), partOf(slot, 16), partOf(slot, 0));
        return colourFrom(mad(parts, 255 / partOf(slot, 48), Vec3(0.5F)));
    }

private:
    static constexpr float kUnit = 1024;  ///< A particle's volume.
    /// A node that finds no slot in this many tries is left out, and reads as empty.
    static constexpr u32 kProbes = 24;

    struct Spline {
        float value, slope;
    };

    SCREE_HD static Spline splineAt(float offset, int node) {
        if (node == 0) {
            return {0.75F - offset * offset, -2 * offset};
        }
        const auto side = static_cast<float>(node);
        const float reach = mad(side, offset, 0.5F);
        return {0.5F * reach * reach, side * reach};
    }

    SCREE_HD static glm::ivec3 floorOf(Vec3 v) {
        const auto down = [](float value) {
            const auto whole = static_cast<int>(value);
            return whole - (static_cast<float>(whole) > value ? 1 : 0);
        };
        return {down(v.x), down(v.y), down(v.z)};
    }

    /// Nodes 1,024 apart share a key, but they start from different slots.
    SCREE_HD static u32 keyOf(glm::uvec3 at) {
        return 1U << 30U | (at.x & 1023U) << 20U | (at.y & 1023U) << 10U | (at.z & 1023U);
    }

    /// Neighbours along x start from adjacent slots, which share a cache line.
    [[nodiscard]] SCREE_HD u32 probe(glm::uvec3 at, u32 attempt) const {
        const u32 row = (at.y * 0x9E3779B1U + at.z * 0x85EBCA6BU + attempt * 0x27D4EB2FU);
        const u32 mixed = (row ^ row >> 15U) * 0xC2B2AE35U;
        return ((mixed ^ mixed >> 16U) + at.x) & (slots - 1);
    }

    [[nodiscard]] SCREE_HD u32 claim(glm::ivec3 at) const {
        const u32 key = keyOf(at);
        for (u32 attempt = 0; attempt < kProbes; ++attempt) {
            const u32 slot = probe(at, attempt);
            if (relaxedLoad(keys[slot]) == 0 && compareAndSwap(keys[slot], 0, key)) {
                nodes[takeNumber(*nodeCount)] = {at, slot};
                return slot;
            }
            if (relaxedLoad(keys[slot]) == key) {
                return slot;
            }
        }
        return kNone;
    }

    [[nodiscard]] SCREE_HD float densityAt(glm::ivec3 at) const {
        const u32 key = keyOf(at);
        for (u32 attempt = 0; attempt < kProbes; ++attempt) {
            const u32 slot = probe(at, attempt);
            if (const u32 found = keys[slot]; found == key || found == 0) {
                return densityIn(slot);
            }
        }
        return 0;
    }

    [[nodiscard]] SCREE_HD float partOf(u32 slot, u32 shift) const {
        return static_cast<float>(static_cast<u32>(sums[slot] >> shift) & 0xFFFFU);
    }
};

}  // namespace scree
