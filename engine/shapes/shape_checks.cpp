#include "shapes/shape_checks.h"

#include "collision/tolerances.h"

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

void validateField(const ShapeSource& source) {
    if (source.columns < 2 || source.heights.size() % source.columns != 0 ||
        source.heights.size() / source.columns < 2) {
        throw InputError(fmt::format(R"({} "heights" do not make two or more rows of {} "columns")",
                                     source.heights.size(), source.columns));
    }
    requireWithin(
        "spacing", source.spacing, kMinSize,
        2 * kMaxSize /
            static_cast<float>(std::max<std::size_t>(source.columns, source.heights.size() / source.columns)));
    for (const float height : source.heights) {
        requireWithin("heights", height, -kMaxSize, kMaxSize);
    }
}

}  // namespace

void validate(const Pose& pose, float reach) {
    requireWithin("position", pose.position, -reach, reach);
    requireRotation("rotation", pose.rotation);
}

void validate(const Material& material) {
    requireWithin("friction", material.friction, 0, 1e3F);
    requireWithin("static_friction", material.staticFriction.value_or(0), 0, 1e3F);
    requireWithin("restitution", material.restitution, 0, 1);
    requireAmong("friction_combine", material.frictionCombine, Combine::Average);
    requireAmong("restitution_combine", material.restitutionCombine, Combine::Average);
}

void validate(const ShapeDef& shape) {
    if (shape.type > ShapeType::Capsule || shape.geometry) {
        if (!shape.geometry || sourceOf(shape)->type != shape.type) {
            throw InputError("\"type\" names no shape, or one that makeShape did not make");
        }
        return;
    }
    if (shape.type == ShapeType::Box) {
        requireWithin("half_extents", shape.halfExtents, kMinSize, kMaxSize);
    } else if (shape.type != ShapeType::Plane) {
        requireWithin("radius", shape.radius, kMinSize, kMaxSize);
    }
    if (shape.type == ShapeType::Capsule) {
        requireWithin("half_height", shape.halfHeight, 0, kMaxSize);
    }
}

void validate(const ChildShape& child) {
    validate(child.shape);
    validate(child.pose, kMaxSize);
    validate(child.material.value_or(Material{}));
    if (child.shape.type == ShapeType::Plane) {
        throw InputError("a plane cannot be part of a compound");
    }
}

void validate(const ShapeSource& source) {
    switch (source.type) {
        case ShapeType::Cylinder:
        case ShapeType::Cone:
        case ShapeType::TaperedCapsule:
            requireWithin("radius", source.radius,
                          source.type != ShapeType::Cylinder && source.topRadius >= kMinSize ? 0 : kMinSize, kMaxSize);
            requireWithin("top_radius", source.topRadius, 0, kMaxSize);
            return requireWithin("half_height", source.halfHeight, kMinSize, kMaxSize);
        case ShapeType::Hull:
        case ShapeType::Mesh:
            if (source.points.empty()) {
                throw InputError("\"points\" is empty");
            }
            for (const Float3 point : source.points) {
                requireWithin("points", point, -kMaxSize, kMaxSize);
            }
            return requireTriangles(source.triangles, source.points.size());
        case ShapeType::HeightField:
            return validateField(source);
        case ShapeType::Compound:
            return validateEach(source.children, "child");
        default:
            throw InputError("\"type\" names no shape that is made from a source");
    }
}

void validate(const Model& model) {
    requireTriangles(model.triangles, model.vertices.size());
    for (const Model::Vertex& vertex : model.vertices) {
        requireWithin("points", vertex.position, -tolerance::kMaxDistance, tolerance::kMaxDistance);
        requireWithin("normals", vertex.normal, -kMaxSize, kMaxSize);
    }
}

}  // namespace scree
