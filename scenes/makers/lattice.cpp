#include "scenes/makers/lattice.h"

#include "scenes/makers/lattice_fitting.h"
#include "scenes/makers/spacing.h"
#include "scree/error.h"

namespace scree {
namespace {

/// Kuhn's six walks from corner 0 of a cell to corner 7. A corner has a bit for each axis.
struct KuhnWalk {
    u32 first, second;
    bool isLeftHanded;
};
constexpr std::array<KuhnWalk, 6> kKuhnWalks{
    {{1, 2, false}, {1, 4, true}, {2, 1, true}, {2, 4, false}, {4, 1, false}, {4, 2, true}}};

class LatticeCutter {
public:
    LatticeCutter(const CellGrid& grid, const std::vector<CellIndex>& cells)
        : grid_(grid),
          corners_{grid.extent, grid.counts + 1},
          isKept_(grid.cellCount()),
          pointAt_(corners_.cellCount()) {
        for (const CellIndex cell : cells) {
            isKept_[grid.placeOf(cell)] = true;
            for (u32 corner = 0; corner < 8; ++corner) {
                pointAt_[corners_.placeOf(cell + CellIndex(bitsOf(corner)))] = 1;
            }
        }
        for (std::size_t place = 0; place < pointAt_.size(); ++place) {
            if (pointAt_[place] != 0) {
                const glm::dvec3 share = glm::dvec3(corners_.cellAt(place)) / glm::dvec3(grid.counts);
                pointAt_[place] = static_cast<u32>(lattice.points.size());
                lattice.points.emplace_back(glm::mix(glm::dvec3(grid.extent.low), glm::dvec3(grid.extent.high), share));
            }
        }
        lattice.cellSize = grid.cellSize();
    }

    /// `mirror` has a bit for each axis along which the cell is cut as its mirror image.
    void cut(CellIndex cell, u32 mirror) {
        const auto point = [&](u32 corner) {
            return pointAt_[corners_.placeOf(cell + CellIndex(bitsOf(corner ^ mirror)))];
        };
        const bool isMirrored = ((mirror ^ mirror >> 1U ^ mirror >> 2U) & 1U) != 0;
        for (const KuhnWalk& walk : kKuhnWalks) {
            TetCorners t{point(0), point(walk.first), point(walk.first | walk.second), point(7)};
            if (walk.isLeftHanded != isMirrored) {
                std::swap(t[1], t[2]);
            }
            lattice.tetrahedra.push_back(t);
            const u32 third = 7 ^ walk.first ^ walk.second;
            if (isOpen(cell, third, (mirror & third) != 0)) {
                lattice.boundary.push_back({t[0], t[2], t[1]});
            }
            if (isOpen(cell, walk.first, (mirror & walk.first) == 0)) {
                lattice.boundary.push_back({t[1], t[2], t[3]});
            }
        }
    }

    [[nodiscard]] bool isOpen(CellIndex cell, u32 axisBit, bool isUpper) const {
        const CellIndex next = cell + CellIndex(bitsOf(axisBit)) * (isUpper ? 1 : -1);
        return glm::clamp(next, CellIndex(0), grid_.counts - 1) != next || !isKept_[grid_.placeOf(next)];
    }

    TetLattice lattice;

private:
    CellGrid grid_, corners_;
    std::vector<bool> isKept_;
    std::vector<u32> pointAt_;
};

/// The volume of the union, from lines along X through each cell.
double unionVolume(const CellGrid& grid, const FacetTree& solid) {
    const CellIndex lines = glm::max(2 * grid.counts, 64);
    const Vec3 pitch = grid.extent.size() / Vec3(lines);
    double sum = 0;
    for (int i = 0; i < lines.y * lines.z; ++i) {
        // Scattered, since regular lines would all miss or all meet a thin wall along X.
        const Vec3 at = grid.extent.low + (Vec3{0, i % lines.y, i / lines.y} + scatterOf(i)) * pitch;
        for (const FacetTree::Stretch stretch : solid.stretchesAt(at.y, at.z)) {
            sum += stretch.to - stretch.from;
        }
    }
    return sum * pitch.y * pitch.z;
}

/// A bit for each axis along which the cell is cut as its mirror image. Where the vote is even, the halves of the grid
/// mirror each other: with all diagonals one way, a solid would walk that way as it bounced.
u32 mirrorBits(const CellGrid& grid, CellIndex cell, CellIndex vote = CellIndex(0)) {
    u32 mirror = 0;
    for (int axis = 0; axis < 3; ++axis) {
        mirror |= (vote[axis] == 0 ? cell[axis] < grid.counts[axis] / 2 : vote[axis] > 0) ? 1U << axis : 0;
    }
    return mirror;
}

}  // namespace

CellGrid gridOver(const AxisBox& extent, float spacing) {
    const Vec3 size = extent.size();
    return {extent, {cellsAlong(size.x, spacing), cellsAlong(size.y, spacing), cellsAlong(size.z, spacing)}};
}

TetLattice boxLattice(const CellGrid& grid) {
    std::vector<CellIndex> cells(grid.cellCount());
    for (std::size_t place = 0; place < cells.size(); ++place) {
        cells[place] = grid.cellAt(place);
    }
    LatticeCutter cutter(grid, cells);
    for (const CellIndex cell : cells) {
        cutter.cut(cell, mirrorBits(grid, cell));
    }
    return std::move(cutter.lattice);
}

TetLattice fittedLattice(const CellGrid& grid, const FacetTree& solid, const FacetTree& exposed) {
    const std::vector<CellIndex> cells = filledCells(grid, solid, exposed);
    if (cells.empty()) {
        throw InputError("the surface is too thin to be filled at this spacing");
    }
    LatticeCutter cutter(grid, cells);
    // Each layer of cells has its diagonals point the way that most of its open faces do. Its tetrahedra then each have
    // a corner inside the shape, and so are not pressed flat when the others move onto the surface.
    std::vector<CellIndex> votes(max(max(grid.counts.x, grid.counts.y), grid.counts.z), CellIndex(0));
    for (const CellIndex cell : cells) {
        for (int axis = 0; axis < 3; ++axis) {
            votes[cell[axis]][axis] += static_cast<int>(cutter.isOpen(cell, 1U << axis, false)) -
                                       static_cast<int>(cutter.isOpen(cell, 1U << axis, true));
        }
    }
    for (const CellIndex cell : cells) {
        cutter.cut(cell, mirrorBits(grid, cell, {votes[cell.x].x, votes[cell.y].y, votes[cell.z].z}));
    }
    fitLattice(cutter.lattice, exposed, unionVolume(grid, solid));
    return std::move(cutter.lattice);
}

double latticeShare(Vec3 size, double volume, double area, double spacing) {
    constexpr double kMostGridCells = 1U << 25U;  // The empty ones take memory too.
    const glm::dvec3 counts{cellsAlong(size.x, spacing), cellsAlong(size.y, spacing), cellsAlong(size.z, spacing)};
    const double all = counts.x * counts.y * counts.z;
    const double skin = area / (spacing * spacing);
    const double cells = min(all, volume / (spacing * spacing * spacing) + skin);
    const double points = min((counts.x + 1) * (counts.y + 1) * (counts.z + 1), cells + skin);
    return max(shareOfLimits(points, 6 * cells), all / kMostGridCells);
}

}  // namespace scree
