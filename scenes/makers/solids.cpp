#include <fmt/format.h>

#include "scenes/makers/lattice.h"
#include "scenes/makers/spacing.h"
#include "scenes/makers/topology.h"
#include "scree/deformable_makers.h"

namespace scree {
namespace {

/// The spacing that gives about 200 cells, unless that would put more than 40 along the longest side.
float usualSolidSpacing(Vec3 size, double volume) {
    float spacing = largest(size) / 40;
    while (200.0 * spacing * spacing * spacing < volume) {
        spacing *= 1.02F;
    }
    return spacing;
}

CellGrid solidGrid(const WeldedMesh& surface, std::optional<float> spacing) {
    const AxisBox extent = axisBoxOf(surface.points);
    const double volume = surface.volume();
    const double area = surface.area();
    if (volume <= 1e-6 * area * largest(extent.size())) {
        throw InputError("the surface encloses no volume, so it cannot be a solid. It can be a cloth");
    }
    const auto share = [&](double tried) { return latticeShare(extent.size(), volume, area, tried); };
    const CellGrid grid = gridOver(extent, chooseSpacing(spacing, usualSolidSpacing(extent.size(), volume), share));
    requirePrecision(surface, largest(grid.cellSize()));
    return grid;
}

DeformableDef solidOf(const TetLattice& lattice, std::shared_ptr<const Model> model) {
    DeformableDef solid{.type = DeformableType::Solid, .model = std::move(model)};
    for (const Vec3 point : lattice.points) {
        solid.points.push_back(toFloat3(point));
    }
    for (const TetCorners& corners : lattice.tetrahedra) {
        solid.tetrahedra.insert(solid.tetrahedra.end(), corners.begin(), corners.end());
    }
    return solid;
}

TetLattice latticeWithin(WeldedMesh surface, std::optional<float> spacing) {
    if (const std::vector<SurfaceEdge> open = openEdgesOf(surface); !open.empty()) {
        const Vec3 place = surface.points[open[0].from];
        throw InputError(
            fmt::format("a solid needs a closed surface, and this one is open along {} edges, the first at "
                        "[{:g}, {:g}, {:g}]. Close it, or make a cloth of it",
                        open.size(), place.x, place.y, place.z));
    }
    const u32 parts = windOutward(surface);
    const CellGrid grid = solidGrid(surface, spacing);
    const FacetTree solid(surface.facets());
    if (parts == 1) {
        return fittedLattice(grid, solid, solid);
    }
    return fittedLattice(grid, solid, FacetTree(exposedFacets(solid, largest(grid.cellSize()) / 3)));
}

}  // namespace

DeformableDef makeSolid(const ShapeDef& shape, std::optional<float> spacing) {
    WeldedMesh surface = weldedSurface(shape);
    if (shape.type == ShapeType::Box) {
        return solidOf(boxLattice(solidGrid(surface, spacing)), nullptr);
    }
    return solidOf(latticeWithin(std::move(surface), spacing), modelOf(shape));
}

DeformableDef makeSolid(std::shared_ptr<const Model> model, std::optional<float> spacing) {
    if (!model) {
        throw InputError("there is no model to make a solid of");
    }
    const TetLattice lattice = latticeWithin(weldedSurface(*model), spacing);
    return solidOf(lattice, std::move(model));
}

}  // namespace scree
