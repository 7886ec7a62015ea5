#include "shapes/geometry.h"

#include <fmt/format.h>

#include "collision/part_sweep.h"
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

Form formOfPrimitive(const ShapeDef& shape) {
    const bool isBox = shape.type == ShapeType::Box;
    const Vec3 halfAxis{0, shape.type == ShapeType::Capsule ? shape.halfHeight : 0, 0};
    return {{{partOfPrimitive(shape.type, isBox ? toVec3(shape.halfExtents) : halfAxis, isBox ? 0 : shape.radius)}}};
}

Form formOfCompound(const ShapeSource& source, bool solid) {
    Form form;
    for (const ChildShape& child : source.children) {
        const Form plain = child.shape.geometry ? Form{} : formOfPrimitive(child.shape);
        const Form& own = child.shape.geometry ? child.shape.geometry->form(solid) : plain;
        form.set.add(own.set, static_cast<u32>(&child - source.children.data()), child.pose,
                     surfaceMaterialOf(child.material, child.filter, child.trigger));
        form.decomposition = {form.decomposition.pieces + own.decomposition.pieces,
                              form.decomposition.hasShell || own.decomposition.hasShell,
                              form.decomposition.isWithinTolerance && own.decomposition.isWithinTolerance};
    }
    return form;
}

/// Whether a body of this shape that is not dynamic collides as triangles.
bool isSurface(const ShapeSource& source) {
    return source.type == ShapeType::HeightField ||
           (source.type == ShapeType::Mesh && source.collidesAs == MeshCollision::Usual);
}

Form formOf(const ShapeSource& source, bool solid) {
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
        case ShapeType::Compound:
            return formOfCompound(source, solid);
        default:
            break;
    }
    const Triangles triangles = trianglesOf(source);
    if (solid || !isSurface(source)) {
        return movesAsItsHull(source) ? formOfHull(triangles.corners) : formOfPieces(source);
    }
    Form form;
    form.set.addTriangles(triangles.corners, triangles.indices,
                          source.type == ShapeType::Mesh && isClosedAndOutward(triangles.corners, triangles.indices));
    return form;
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
        geometry.partCount = 0;
        for (const ChildShape& child : source.children) {
            const Geometry* own = child.shape.geometry.get();
            geometry.depth = max(geometry.depth, own == nullptr ? 1 : own->depth + 1);
            geometry.partCount += own == nullptr ? 1 : max<u64>(own->partCount, 1);
            geometry.hasTriangles = geometry.hasTriangles || hasTriangles(child.shape);
            geometry.hasTrigger = geometry.hasTrigger || child.trigger || (own != nullptr && own->hasTrigger);
            geometry.bound = max(geometry.bound, length(toVec3(child.pose.position)) + boundOf(child.shape));
        }
    } else {
        const Triangles triangles = trianglesOf(source);
        geometry.hasTriangles = isSurface(source);
        geometry.partCount = max<u64>(triangles.indices.size() / 3, 1);
        for (const Float3 corner : triangles.corners) {
            geometry.bound = max(geometry.bound, length(toVec3(corner)));
        }
    }
    if (geometry.partCount > kMaxShapeParts || geometry.depth > kMaxShapeDepth) {
        throw InputError(fmt::format("the shape has {} parts in {} levels, and the limits are {} and {}",
                                     geometry.partCount, geometry.depth, kMaxShapeParts, kMaxShapeDepth));
    }
}

}  // namespace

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
        made = formOf(source, solid);
        for (const Part& part : made.set.parts) {
            const Vec3 half = spanOf(axesOf(part.rotation), part.halfExtents());
            const bool isFirst = &part == made.set.parts.data();
            made.low = min(part.centre - half, isFirst ? Vec3(kFar) : made.low);
            made.high = max(part.centre + half, isFirst ? Vec3(-kFar) : made.high);
        }
    });
    return made;
}

ShapeDef makeShape(ShapeSource source) {
    const auto geometry = std::make_shared<Geometry>();
    geometry->source = std::move(source);
    inspectSource(*geometry);
    // Here and not in a world, so that a loader's thread does the work, and any error comes early.
    if (geometry->form(false).set.parts.empty() && geometry->source.type != ShapeType::Compound) {
        throw InputError("none of the shape's triangles has any area");
    }
    return {.type = geometry->source.type, .geometry = geometry};
}

const ShapeSource* sourceOf(const ShapeDef& shape) {
    return shape.geometry ? &shape.geometry->source : nullptr;
}

bool hasTriangles(const ShapeDef& shape) {
    return shape.geometry && shape.geometry->hasTriangles;
}

Decomposition decompositionOf(const ShapeDef& shape) {
    return shape.geometry ? shape.geometry->form(true).decomposition : Decomposition{};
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
