#include "shapes/shape_checks.h"

#include <algorithm>

namespace scree {
namespace {

void requireTriangles(std::span<const std::uint32_t> indices, std::size_t cornerCount) {
    if (indices.size() % 3 != 0) {
        throw InputError(fmt::format("\"triangles\" holds {} indices, and needs three for each", indices.size()));
    }
    for (const std::uint32_t index : indices) {
        if (index >= cornerCount) {
            throw InputError(fmt::format("\"triangles\" names point {}, and there are {}", index, cornerCount));
        }
    }
}

void checkHeightField(const ShapeSource& source) {
    if (source.columns < 2 || source.heights.size() % source.columns != 0 ||
        source.heights.size() / source.columns < 2) {
        throw InputError(fmt::format(R"({} "heights" do not make two or more rows of {} "columns")",
                                     source.heights.size(), source.columns));
    }
    const auto longerSide = std::max<std::size_t>(source.columns, source.heights.size() / source.columns);
    requireWithin("spacing", source.spacing, {valid::kSize.min, 2 * valid::kSize.max / static_cast<float>(longerSide)});
}

}  // namespace

static_assert(kEveryMemberHasARow<Pose, Material, ShapeDef, ShapeSource, ChildShape, Model, Model::Vertex>,
              "a member needs a row in scree/properties.h");

void checkRules(const ShapeDef& shape) {
    if (shape.geometry ? sourceOf(shape)->type != shape.type : shape.type > ShapeType::Capsule) {
        throw InputError("\"type\" names no shape, or one that makeShape did not make");
    }
}

void checkRules(const ChildShape& child) {
    requireWithin("position", child.pose.position, valid::kOffset);
    if (child.shape.type == ShapeType::Plane) {
        throw InputError("a plane cannot be part of a compound");
    }
}

void checkRules(const ShapeSource& source) {
    switch (source.type) {
        case ShapeType::Cylinder:
        case ShapeType::Cone:
        case ShapeType::TaperedCapsule:
            if (source.type == ShapeType::Cylinder || source.topRadius < valid::kSize.min) {
                requireWithin("radius", source.radius, valid::kSize);
            }
            return requireWithin("top_radius", source.topRadius, valid::kSizeOrZero);
        case ShapeType::Hull:
        case ShapeType::Mesh:
            if (source.points.empty()) {
                throw InputError("\"points\" is empty");
            }
            return requireTriangles(source.triangles, source.points.size());
        case ShapeType::HeightField:
            return checkHeightField(source);
        case ShapeType::Compound:
            return;
        default:
            throw InputError("\"type\" names no shape that is made from a source");
    }
}

void checkRules(const Model& model) {
    requireTriangles(model.triangles, model.vertices.size());
}

void validate(const ShapeDef& shape) {
    checkProperties(shape);
}

void validate(const ShapeSource& source) {
    checkProperties(source);
}

void validate(const Model& model) {
    checkProperties(model);
}

}  // namespace scree
