#pragma once

// A depth image that stages draw boxes into, to find those that GL need not draw.

#include "exec/atomics.h"
#include "exec/math.h"

namespace scree {

/// The samples of one of GL's images: the eye's, or the sun's.
struct SampleGrid {
    Vec3 origin;  ///< Relative to the eye.
    Axes axes;    ///< Its z is the depth.
    bool isPerspective;
    float scale;  ///< Samples in a metre, which in perspective lies at a depth of one.
    u32 width, height;
    float nearest;  ///< GL clips or clamps what is nearer.
    /// In samples: how far from one of these GL may take its own. Boxes that hide are shrunk by as much, and those that
    /// may be hidden are grown, so that no body is dropped which would have shown.
    float slack;

    /// Samples along the side of a tile.
    static constexpr u32 kTile = 4;

    [[nodiscard]] SCREE_HD u32 samples() const { return width * height; }
    [[nodiscard]] SCREE_HD u32 tilesAcross() const { return (width + kTile - 1) / kTile; }
    [[nodiscard]] SCREE_HD u32 tiles() const { return tilesAcross() * ((height + kTile - 1) / kTile); }
    [[nodiscard]] SCREE_HD u32 cells() const { return samples() + tiles(); }
    [[nodiscard]] SCREE_HD float spacingAt(float depth) const { return (isPerspective ? depth : 1) / scale; }
};

/// Along the axes of a SampleGrid, and from its origin.
struct SeenBox {
    Vec3 centre;
    Axes axes;
    Vec3 half;
};

class OcclusionMap {
public:
    /// `cells` has the nearness of each sample, where zero is the farthest, and then the least in each tile.
    SCREE_HD OcclusionMap(const SampleGrid& grid, u32* cells) : grid_(grid), cells_(cells) {}

    SCREE_HD void draw(const SeenBox& box) const {
        if (const Footprint footprint = footprintOf(box); footprint.isUsable) {
            static_cast<void>(anySampleInFront(box, footprint, [](u32& cell, u32 nearness) {
                fetchMax(cell, nearness);
                return false;
            }));
        }
    }

    /// For each tile, once all is drawn.
    SCREE_HD void sumUp(u32 tile) const {
        constexpr u32 kTile = SampleGrid::kTile;
        u32 least = kNone;
        for (u32 i = 0; i < kTile * kTile; ++i) {
            const u32 column = min(tile % grid_.tilesAcross() * kTile + i % kTile, grid_.width - 1);
            const u32 row = min(tile / grid_.tilesAcross() * kTile + i / kTile, grid_.height - 1);
            least = min(least, cells_[row * grid_.width + column]);
        }
        cells_[grid_.samples() + tile] = least;
    }

    /// After that.
    [[nodiscard]] SCREE_HD bool shows(const SeenBox& box) const {
        const Footprint footprint = footprintOf(box);
        return !footprint.isUsable ||
               (!isBehindItsTiles(footprint) &&
                anySampleInFront(box, footprint, [](u32& /*cell*/, u32 /*nearness*/) { return true; }));
    }

private:
    /// One thread goes over all of a box's samples. Few boxes have more than this, since they would fill the image.
    static constexpr u32 kMostSamples = 4096;

    struct Footprint {
        Range columns, rows;
        u32 mostNearness;
        bool isUsable;  ///< A box that is too near or too large hides nothing, and counts as seen.
    };

    /// Floats that are not negative are in the same order as their bits.
    SCREE_HD static u32 nearnessOf(float depth) { return ~__builtin_bit_cast(u32, depth); }

    [[nodiscard]] SCREE_HD Footprint footprintOf(const SeenBox& box) const {
        const Vec3 low = box.centre - spanOf(box.axes, box.half);
        const Vec3 high = box.centre + spanOf(box.axes, box.half);
        const auto samplesOver = [&](float from, float to, u32 count) {
            const float middle = 0.5F * static_cast<float>(count - 1);
            const auto after = [&](float place) {
                return static_cast<u32>(clamp(place + middle + 1, 0.0F, static_cast<float>(count)));
            };
            return Range{after(from / grid_.spacingAt(from < 0 ? low.z : high.z)),
                         after(to / grid_.spacingAt(to < 0 ? high.z : low.z))};
        };
        const Range columns = samplesOver(low.x, high.x, grid_.width);
        const Range rows = samplesOver(low.y, high.y, grid_.height);
        return {columns, rows, nearnessOf(low.z),
                low.z > grid_.nearest && columns.size() * rows.size() <= kMostSamples};
    }

    [[nodiscard]] SCREE_HD bool isBehindItsTiles(const Footprint& footprint) const {
        constexpr u32 kTile = SampleGrid::kTile;
        u32 least = kNone;
        for (u32 row = footprint.rows.begin / kTile; row * kTile < footprint.rows.end; ++row) {
            for (u32 column = footprint.columns.begin / kTile; column * kTile < footprint.columns.end; ++column) {
                least = min(least, cells_[grid_.samples() + row * grid_.tilesAcross() + column]);
            }
        }
        return least > footprint.mostNearness;
    }

    /// Calls `visit` for the samples at which the box is in front of what has been drawn, until that returns true.
    template <class Visit>
    [[nodiscard]] SCREE_HD bool anySampleInFront(const SeenBox& box, const Footprint& footprint,
                                                 const Visit& visit) const {
        for (u32 row = footprint.rows.begin; row < footprint.rows.end; ++row) {
            for (u32 column = footprint.columns.begin; column < footprint.columns.end; ++column) {
                u32& cell = cells_[row * grid_.width + column];
                const u32 drawn = cachedLoad(cell);
                const u32 nearness = drawn <= footprint.mostNearness ? nearnessAt(box, column, row) : 0;
                if (nearness > 0 && nearness >= drawn && visit(cell, nearness)) {
                    return true;
                }
            }
        }
        return false;
    }

    /// Where a sample's ray enters the box, by the slabs between its faces. It is zero for a miss.
    [[nodiscard]] SCREE_HD u32 nearnessAt(const SeenBox& box, u32 column, u32 row) const {
        const auto offsetOf = [](u32 index, u32 count) {
            return static_cast<float>(index) - 0.5F * static_cast<float>(count - 1);
        };
        const Vec3 across = Vec3{offsetOf(column, grid_.width), offsetOf(row, grid_.height), 0} * (1 / grid_.scale);
        const Vec3 toCentre = box.axes.toLocal(box.centre - select(grid_.isPerspective, Vec3(0), across));
        const Vec3 step = box.axes.toLocal(select(grid_.isPerspective, across, Vec3(0)) + Vec3{0, 0, 1});
        const Vec3 rate = 1.0F / max(abs(step), Vec3(1e-12F));
        const Vec3 ahead = toCentre * Vec3{signOf(step.x), signOf(step.y), signOf(step.z)};
        const float entry = largest((ahead - box.half) * rate);
        return entry <= smallest((ahead + box.half) * rate) ? nearnessOf(max(entry, 0.0F)) : 0;
    }

    const SampleGrid& grid_;
    u32* cells_;
};

}  // namespace scree
