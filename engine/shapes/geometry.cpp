#include "shapes/geometry.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "collision/part_sweep.h"
#include "scree/joint.h"
#include "shapes/flattening.h"
#include "shapes/mass/compound_solids.h"
#include "shapes/mesh/decomposition.h"
#include "shapes/shape_checks.h"

namespace scree {
namespace {

Form formOfHull(std::span<const Float3> points) {
    Form form{.hull = hullOf(points)};
    if (form.hull->points.size() > kMaxHullVertices) {
        throw InputError(fmt::format("the hull of its \"points\" has {} corners, and the limit is {}",
                                     form.hull->points.size(), kMaxHullVertices));
    }
    form.set.addHull(*form.hull);
    return form;
}

Form formOfPieces(const ShapeSource& source) {
    const SolidMesh mesh = solidMeshOf(source.points, source.triangles);
    const ConvexPieces pieces = decompose(mesh);
    Form form{.decomposition = {static_cast<u32>(pieces.hulls.size()), mesh.hasShell(), pieces.isWithinTolerance}};
    for (const Hull& hull : pieces.hulls) {
        form.set.addHull(hull);
    }
    return form;
}

/// The first part sets the bounds, so that a shape without any has a point for them.
void widen(Form& form, const Part& part, bool isFirst) {
    const TreeNode box = leafAround(part);
    form.low = min(box.low, isFirst ? Vec3(kFar) : form.low);
    form.high = max(box.high, isFirst ? Vec3(-kFar) : form.high);
}

void widen(Form& form, std::span<const Part> parts) {
    for (const Part& part : parts) {
        widen(form, part, &part == parts.data());
    }
}

Form formOfTriangles(const Triangles& triangles) {
    Form form;
    bool isFirst = true;
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        if (const ThreeCorners corners = triangles[i]; hasArea(corners)) {
            widen(form, partAround(PartKind::Triangle, corners), std::exchange(isFirst, false));
        }
    }
    return form;
}

bool anyHasArea(const Triangles& triangles) {
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        if (hasArea(triangles[i])) {
            return true;
        }
    }
    return false;
}

Form formOf(const Geometry& geometry, bool solid) {
    const ShapeSource& source = geometry.source;
    Part part = partOfPrimitive(ShapeType::Capsule, {source.radius, source.halfHeight, source.topRadius}, 0);
    switch (source.type) {
        case ShapeType::TaperedCapsule:
            part.radius = min(source.radius, source.topRadius);
            part.core -= Vec3{part.radius, 0, part.radius};
            return {{{part}}};
        case ShapeType::Cylinder:
        case ShapeType::Cone:
            part.kind = PartKind::Frustum;
            return {{{part}}};
        case ShapeType::Hull:
            return formOfHull(source.points);
        case ShapeType::Compound: {
            Form form;
            widen(form, partsOf(geometry, solid).parts);
            return form;
        }
        default:
            break;
    }
    const Triangles triangles = trianglesOf(source);
    if (solid || !isSurface(source)) {
        return movesAsItsHull(source) ? formOfHull(triangles.corners) : formOfPieces(source);
    }
    return formOfTriangles(triangles);
}

void requireWithinLimits(const Geometry& geometry) {
    if (geometry.partCount > kMaxShapeParts || geometry.depth > kMaxShapeDepth) {
        throw InputError(fmt::format("the shape has {} parts in {} levels, and the limits are {} and {}",
                                     geometry.partCount, geometry.depth, kMaxShapeParts, kMaxShapeDepth));
    }
}

void inspectChildren(Geometry& geometry) {
    geometry.partCount = 0;
    geometry.leastParts = {};
    for (const ChildShape& child : geometry.source.children) {
        const Geometry* own = child.shape.geometry.get();
        geometry.depth = max(geometry.depth, own == nullptr ? 1 : own->depth + 1);
        geometry.partCount += own == nullptr ? 1 : max<u64>(own->partCount, 1);
        for (std::size_t i = 0; i < geometry.leastParts.size(); ++i) {
            geometry.leastParts.at(i) += own == nullptr ? 1 : max<u64>(own->leastParts.at(i), 1);
        }
        geometry.hasTriangles = geometry.hasTriangles || hasTriangles(child.shape);
        geometry.hasTrigger = geometry.hasTrigger || child.trigger || (own != nullptr && own->hasTrigger);
        geometry.bound = max(geometry.bound, length(toVec3(child.pose.position)) + boundOf(child.shape));
    }
    requireWithinLimits(geometry);
}

void inspectPoints(Geometry& geometry) {
    const ShapeSource& source = geometry.source;
    geometry.hasTriangles = isSurface(source);
    geometry.partCount = source.type == ShapeType::HeightField
                             ? 2 * (source.heights.size() / source.columns - 1) * (source.columns - 1)
                             : max<u64>(source.triangles.size() / 3, 1);
    geometry.leastParts[0] = geometry.hasTriangles ? geometry.partCount : 1;
    requireWithinLimits(geometry);
    const Triangles triangles = trianglesOf(source);
    for (const Float3 corner : triangles.corners) {
        geometry.bound = max(geometry.bound, length(toVec3(corner)));
    }
    // Only making a hull shows whether it can be made, and an error should come before the shape reaches a world.
    const bool isHull = !geometry.hasTriangles && movesAsItsHull(source);
    if ((isHull || !anyHasArea(triangles)) && geometry.form(false).set.parts.empty()) {
        throw InputError("none of the shape's triangles has any area");
    }
}

/// Checks the source, and works out what is known of the shape without making its parts.
void inspectSource(Geometry& geometry) {
    ShapeSource& source = geometry.source;
    validate(source);
    if (source.type == ShapeType::Cylinder) {
        source.topRadius = source.radius;
    }
    const float widest = max(source.radius, source.topRadius);
    if (source.type <= ShapeType::TaperedCapsule) {
        geometry.bound = source.type == ShapeType::TaperedCapsule ? widest + source.halfHeight
                                                                  : length({widest, source.halfHeight, 0});
    } else if (source.type == ShapeType::Compound) {
        inspectChildren(geometry);
    } else {
        inspectPoints(geometry);
    }
}

}  // namespace

bool isSurface(const ShapeSource& source) {
    return source.type == ShapeType::HeightField ||
           (source.type == ShapeType::Mesh && source.collidesAs == MeshCollision::Usual);
}

Triangles trianglesOf(const ShapeSource& source) {
    if (source.type != ShapeType::HeightField) {
        return {source.points, source.triangles};
    }
    Triangles field;
    const u32 columns = source.columns;
    const auto rows = static_cast<u32>(source.heights.size() / columns);
    const auto placeOf = [&](u32 i, u32 count) {
        return (static_cast<float>(i) - 0.5F * static_cast<float>(count - 1)) * source.spacing;
    };
    field.corners.reserve(source.heights.size());
    field.indices.reserve(6 * source.heights.size());
    for (u32 i = 0; i < rows * columns; ++i) {
        field.corners.push_back({placeOf(i % columns, columns), source.heights[i], placeOf(i / columns, rows)});
        if (i % columns + 1 < columns && i / columns + 1 < rows) {
            field.indices.insert(field.indices.end(), {i, i + columns, i + 1, i + 1, i + columns, i + columns + 1});
        }
    }
    return field;
}

bool movesAsItsHull(const ShapeSource& source) {
    return source.type == ShapeType::Hull || source.type == ShapeType::HeightField ||
           (source.type == ShapeType::Mesh && source.collidesAs == MeshCollision::Hull);
}

MassSums massSumsOf(const BodyDef& body) {
    const ShapeDef& shape = body.shape;
    if (shape.geometry) {
        return shape.geometry->mass().relativeTo(body.density);
    }
    if (shape.type == ShapeType::Box) {
        return MassSums::ofBox(toVec3(shape.halfExtents));
    }
    return MassSums::ofRound(shape.radius, shape.radius, shape.type == ShapeType::Capsule ? shape.halfHeight : 0);
}

const ShapeMass& Geometry::mass() const {
    std::call_once(weighed_, [&] { mass_ = computeMass({.type = source.type, .geometry = shared_from_this()}); });
    return mass_;
}

const Solid& Geometry::interior() const {
    std::call_once(filled_, [&] { interior_ = unionOfSolids({.type = source.type, .geometry = shared_from_this()}); });
    return interior_;
}

const Form& Geometry::form(bool solid) const {
    const std::size_t which = solid && hasTriangles ? 1 : 0;
    Form& made = forms_.at(which);
    std::call_once(formed_.at(which), [&] {
        made = formOf(*this, solid);
        widen(made, made.set.parts);
    });
    return made;
}

const Decomposition& Geometry::decomposition() const {
    std::call_once(decomposed_, [&] {
        const bool isCompound = source.type == ShapeType::Compound;
        Decomposition sum = isCompound ? Decomposition{} : form(true).decomposition;
        for (std::size_t i = 0; isCompound && i < source.children.size(); ++i) {
            const Decomposition own = decompositionOf(source.children[i].shape);
            sum = {sum.pieces + own.pieces, sum.hasShell || own.hasShell,
                   sum.isWithinTolerance && own.isWithinTolerance};
        }
        decomposition_ = sum;
    });
    return decomposition_;
}

ShapeDef makeShape(ShapeSource source) {
    const auto geometry = std::make_shared<Geometry>();
    geometry->source = std::move(source);
    inspectSource(*geometry);
    return {.type = geometry->source.type, .geometry = geometry};
}

const ShapeSource* sourceOf(const ShapeDef& shape) {
    return shape.geometry ? &shape.geometry->source : nullptr;
}

bool hasTriangles(const ShapeDef& shape) {
    return shape.geometry && shape.geometry->hasTriangles;
}

Decomposition decompositionOf(const ShapeDef& shape) {
    return shape.geometry ? shape.geometry->decomposition() : Decomposition{};
}

std::vector<ChildShape> convexPiecesOf(const ShapeDef& shape) {
    const ShapeSource* source = sourceOf(shape);
    if (source == nullptr || shape.type < ShapeType::Compound) {
        return {{shape}};
    }
    if (movesAsItsHull(*source)) {
        return {{makeHull(trianglesOf(*source).corners)}};
    }
    std::vector<ChildShape> pieces;
    for (const ChildShape& child : source->children) {
        for (const ChildShape& piece : child.trigger ? std::vector<ChildShape>() : convexPiecesOf(child.shape)) {
            pieces.push_back({piece.shape, composePoses(child.pose, piece.pose)});
        }
    }
    if (shape.type == ShapeType::Mesh) {
        for (const Hull& hull : decompose(solidMeshOf(source->points, source->triangles)).hulls) {
            std::vector<Float3> corners(hull.points.size());
            std::ranges::transform(hull.points, corners.begin(), toFloat3);
            pieces.push_back({makeHull(std::move(corners))});
        }
    }
    return pieces;
}

float boundOf(const ShapeDef& shape) {
    switch (shape.type) {
        case ShapeType::Box:
            return length(toVec3(shape.halfExtents));
        case ShapeType::Sphere:
            return shape.radius;
        case ShapeType::Capsule:
            return shape.radius + shape.halfHeight;
        default:
            return shape.geometry ? shape.geometry->bound : 0;
    }
}

bool operator==(const ShapeDef& a, const ShapeDef& b) {
    return a.type == b.type && a.halfExtents == b.halfExtents && a.radius == b.radius && a.halfHeight == b.halfHeight &&
           (a.geometry == b.geometry || (a.geometry && b.geometry && a.geometry->source == b.geometry->source));
}

}  // namespace scree
