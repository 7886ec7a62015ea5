#include "scenes/makers/voxels.h"

#include <algorithm>
#include <bit>

namespace scree {
namespace {

/// A cell has four voxels each way, which are the bits of one word.
constexpr int kVoxelsAcross = 4;
constexpr int kHalfFull = 32;

CellIndex neighbourStep(int which) {
    return {which % 3 - 1, which / 3 % 3 - 1, which / 9 - 1};
}

class VoxelGrid {
public:
    VoxelGrid(const CellGrid& grid, const FacetTree& solid, const FacetTree& exposed)
        : grid_(grid), voxelSize_(grid.cellSize() / float{kVoxelsAcross}), voxels_(grid.cellCount()) {
        for (int z = 0; z < kVoxelsAcross * grid.counts.z; ++z) {
            for (int y = 0; y < kVoxelsAcross * grid.counts.y; ++y) {
                fillRow(solid, y, z);
            }
        }
        fill_.reserve(voxels_.size());
        for (const u64 word : voxels_) {
            fill_.push_back(static_cast<std::uint8_t>(std::popcount(word)));
        }
        for (const Facet& facet : exposed.facets()) {
            forEachPiece({inVoxels(facet[0]), inVoxels(facet[1]), inVoxels(facet[2])}, 1.5F,
                         [&](const Facet& piece) { touch(axisBoxOf(piece)); });
        }
    }

    /// Takes away the cells that the surface only clips, the emptiest first.
    void erode(const FacetTree& solid, const FacetTree& exposed) {
        std::vector<std::pair<int, std::size_t>> clipped;
        for (std::size_t place = 0; place < voxels_.size(); ++place) {
            if (voxels_[place] != 0 && fill_[place] < kHalfFull && isBesideFuller(grid_.cellAt(place)) &&
                !hasDeepCorner(place, solid, exposed)) {
                clipped.emplace_back(fill_[place], place);
            }
        }
        std::ranges::sort(clipped);
        for (std::size_t taken = 1; taken > 0;) {
            taken = std::erase_if(clipped, [&](const auto& entry) {
                const bool isSpare = !isBridge(grid_.cellAt(entry.second));
                voxels_[entry.second] = isSpare ? 0 : voxels_[entry.second];
                return isSpare;
            });
        }
    }

    [[nodiscard]] std::vector<CellIndex> cells() const {
        std::vector<CellIndex> kept;
        for (std::size_t place = 0; place < voxels_.size(); ++place) {
            if (voxels_[place] != 0) {
                kept.push_back(grid_.cellAt(place));
            }
        }
        return kept;
    }

private:
    [[nodiscard]] Vec3 inVoxels(Vec3 point) const { return (point - grid_.extent.low) / voxelSize_; }
    [[nodiscard]] bool has(CellIndex cell) const { return glm::clamp(cell, CellIndex(0), grid_.counts - 1) == cell; }
    [[nodiscard]] u64 wordAt(CellIndex cell) const { return has(cell) ? voxels_[grid_.placeOf(cell)] : 0; }

    void set(CellIndex voxel) {
        const CellIndex within = voxel % kVoxelsAcross;
        voxels_[grid_.placeOf(voxel / kVoxelsAcross)] |= u64{1} << (within.x + 4 * within.y + 16 * within.z);
    }

    void fillRow(const FacetTree& solid, int y, int z) {
        const Vec3 row = grid_.extent.low + (Vec3{0, y, z} + 0.5F) * voxelSize_;
        const auto voxelAfter = [&](float x) {
            return std::clamp(static_cast<int>(std::ceil((x - row.x) / voxelSize_.x)), 0,
                              kVoxelsAcross * grid_.counts.x);
        };
        for (const FacetTree::Stretch stretch : solid.stretchesAt(row.y, row.z)) {
            for (int x = voxelAfter(stretch.from), end = voxelAfter(stretch.to); x < end; ++x) {
                set({x, y, z});
            }
        }
    }

    /// A surface that lies between two layers of voxels touches neither.
    void touch(const AxisBox& box) {
        constexpr float kMargin = 0.002F;
        const CellIndex first = glm::max(CellIndex(glm::floor(box.low + kMargin)), 0);
        const CellIndex end = glm::min(CellIndex(glm::ceil(box.high - kMargin)), kVoxelsAcross * grid_.counts);
        for (int z = first.z; z < end.z; ++z) {
            for (int y = first.y; y < end.y; ++y) {
                for (int x = first.x; x < end.x; ++x) {
                    set({x, y, z});
                }
            }
        }
    }

    /// Whether a cell that touches it is half full, or is so much fuller that it can stand for both.
    [[nodiscard]] bool isBesideFuller(CellIndex cell) const {
        const int enough = min(3 * fill_[grid_.placeOf(cell)] + kHalfFull / 2, kHalfFull);
        for (int which = 0; which < 27; ++which) {
            const CellIndex other = cell + neighbourStep(which);
            if (has(other) && fill_[grid_.placeOf(other)] >= enough) {
                return true;
            }
        }
        return false;
    }

    /// Such a corner would be too far from the surface to be drawn onto it.
    [[nodiscard]] bool hasDeepCorner(std::size_t place, const FacetTree& solid, const FacetTree& exposed) const {
        const float depth = 0.6F * largest(grid_.cellSize());
        for (u32 corner = 0; corner < 8 && fill_[place] > 0; ++corner) {
            const Vec3 point = grid_.extent.low + (Vec3(grid_.cellAt(place)) + bitsOf(corner)) * grid_.cellSize();
            if (!exposed.nearest(point, depth) && solid.holds(point)) {
                return true;
            }
        }
        return false;
    }

    /// Whether the solid passes through the face between two cells.
    [[nodiscard]] bool areLinked(CellIndex a, CellIndex b) const {
        constexpr std::array<u64, 3> kLowFace{0x1111111111111111U, 0x000F000F000F000FU, 0xFFFFU};
        const CellIndex step = glm::abs(b - a);
        if (step.x + step.y + step.z != 1) {
            return false;
        }
        const int axis = step.y + 2 * step.z;
        return (wordAt(glm::min(a, b)) >> (3 << (2 * axis)) & wordAt(glm::max(a, b)) & kLowFace.at(axis)) != 0;
    }

    /// Whether the cells that it is linked with would lose their links with each other, among those around it.
    [[nodiscard]] bool isBridge(CellIndex cell) const {
        std::vector<CellIndex> unreached;
        std::vector<CellIndex> reached;
        for (int which = 0; which < 27; ++which) {
            if (const CellIndex other = cell + neighbourStep(which); other != cell && wordAt(other) != 0) {
                (reached.empty() && areLinked(cell, other) ? reached : unreached).push_back(other);
            }
        }
        for (std::size_t i = 0; i < reached.size(); ++i) {
            std::erase_if(unreached, [&](CellIndex other) {
                const bool isLinked = areLinked(reached[i], other);
                if (isLinked) {
                    reached.push_back(other);
                }
                return isLinked;
            });
        }
        return reached.empty() ||
               std::ranges::any_of(unreached, [&](CellIndex other) { return areLinked(cell, other); });
    }

    CellGrid grid_;
    Vec3 voxelSize_;
    std::vector<u64> voxels_;         ///< Those that the solid touches at all.
    std::vector<std::uint8_t> fill_;  ///< How many have their centres in it.
};

}  // namespace

std::vector<CellIndex> filledCells(const CellGrid& grid, const FacetTree& solid, const FacetTree& exposed) {
    VoxelGrid voxels(grid, solid, exposed);
    voxels.erode(solid, exposed);
    return voxels.cells();
}

}  // namespace scree
