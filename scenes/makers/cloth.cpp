#include "scenes/makers/lattice.h"
#include "scenes/makers/remeshing.h"
#include "scenes/makers/spacing.h"
#include "scenes/makers/topology.h"
#include "scree/deformable_makers.h"

namespace scree {
namespace {

/// About a thousand points.
float usualClothSpacing(double area) {
    return static_cast<float>(std::sqrt(area) / 32);
}

/// One skin round closed parts, if some are inside others: a cloth that starts through itself cannot be untangled.
std::optional<WeldedMesh> skinOfUnion(const WeldedMesh& parts, float spacing) {
    const FacetTree solid(parts.facets());
    const FacetTree exposed(exposedFacets(solid, spacing / 2));
    double exposedArea = 0;
    for (const Facet& facet : exposed.facets()) {
        exposedArea += length(areaNormal(facet)) / 2;
    }
    const double area = parts.area();
    if (exposedArea > 0.9999 * area) {
        return std::nullopt;
    }
    const AxisBox extent = axisBoxOf(parts.points);
    const double volume = parts.volume();
    const float cell =
        chooseSpacing({}, spacing, [&](double tried) { return latticeShare(extent.size(), volume, area, tried); });
    TetLattice lattice = fittedLattice(gridOver(extent, cell), solid, exposed);
    return remeshedOnto({std::move(lattice.points), std::move(lattice.boundary)}, exposed, spacing);
}

DeformableDef clothOver(WeldedMesh surface, std::optional<float> asked) {
    const double area = surface.area();
    const Vec3 size = axisBoxOf(surface.points).size();
    const auto share = [&](double tried) {
        const double points = 1.5 * area / (tried * tried) + 4 * largest(size) / tried;
        return shareOfLimits(points, 2 * points);
    };
    // Triangles as wide as the shape would close it flat.
    const float width = smallest(max(size, {size.y, size.z, size.x}));
    const float spacing =
        chooseSpacing({}, min(chooseSpacing(asked, usualClothSpacing(area), share), 0.6F * width), share);
    requirePrecision(surface, spacing);
    dropRepeatedFaces(surface);
    std::optional<WeldedMesh> even;
    if (windOutward(surface) > 1 && openEdgesOf(surface).empty()) {
        even = skinOfUnion(surface, spacing);
    }
    if (!even) {
        even = remeshed(std::move(surface), spacing);
    }
    DeformableDef cloth{.type = DeformableType::Cloth};
    for (const Vec3 point : even->points) {
        cloth.points.push_back(toFloat3(point));
    }
    for (const Face& face : even->faces) {
        cloth.triangles.insert(cloth.triangles.end(), face.begin(), face.end());
    }
    return cloth;
}

}  // namespace

DeformableDef makeSheet(float width, float depth, std::optional<float> spacing) {
    requireLength("a sheet's width", width);
    requireLength("a sheet's depth", depth);
    const float pitch = chooseSpacing(spacing, usualClothSpacing(double{width} * depth), [&](double tried) {
        const double points = (cellsAlong(width, tried) + 1) * (cellsAlong(depth, tried) + 1);
        return shareOfLimits(points, 2 * points);
    });
    const auto across = static_cast<u32>(cellsAlong(width, pitch));
    const auto down = static_cast<u32>(cellsAlong(depth, pitch));
    DeformableDef sheet{.type = DeformableType::Cloth};
    for (u32 row = 0; row <= down; ++row) {
        for (u32 column = 0; column <= across; ++column) {
            const auto here = static_cast<u32>(sheet.points.size());
            sheet.points.push_back({static_cast<float>(width * (static_cast<double>(column) / across - 0.5)), 0,
                                    static_cast<float>(depth * (static_cast<double>(row) / down - 0.5))});
            if (const u32 next = here + across + 1; row < down && column < across) {
                sheet.triangles.insert(sheet.triangles.end(), {here, next, next + 1, here, next + 1, here + 1});
            }
        }
    }
    return sheet;
}

DeformableDef makeCloth(const ShapeDef& shape, std::optional<float> spacing) {
    return clothOver(weldedSurface(shape), spacing);
}

DeformableDef makeCloth(const Model& model, std::optional<float> spacing) {
    return clothOver(weldedSurface(model), spacing);
}

}  // namespace scree
