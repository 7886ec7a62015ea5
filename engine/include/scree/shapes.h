#pragma once

// The shapes that hold more than a few numbers. Make one once, and give copies of its ShapeDef to any number of bodies.

#include <span>
#include <vector>

#include "scree/body.h"

namespace scree {

/// A hull of more corners keeps those that stand out most.
inline constexpr std::uint32_t kMaxHullVertices = 64;
/// Triangles and convex pieces in one shape.
inline constexpr std::uint32_t kMaxShapeParts = 1U << 23U;
inline constexpr std::uint32_t kMaxShapeDepth = 8;

struct ChildShape {
    ShapeDef shape{};
    Pose pose{};
    std::optional<Material> material{};  ///< Without these, the child has the body's.
    std::optional<Filter> filter{};
    bool trigger = false;

    friend bool operator==(const ChildShape&, const ChildShape&) = default;
};

/// What a shape is made from. Each type reads only its own fields.
struct ShapeSource {
    ShapeType type = ShapeType::Hull;
    // A cylinder, cone or tapered capsule stands along Y. `radius` is at its lower end.
    float radius = 0.5F;
    float topRadius = 0;
    float halfHeight = 0.5F;
    std::vector<Float3> points{};            ///< Hull and mesh.
    std::vector<std::uint32_t> triangles{};  ///< Mesh: three indices each.
    // A height field is centred on the origin. A row runs along X.
    std::vector<float> heights{};
    std::uint32_t columns = 0;
    float spacing = 1;
    std::vector<ChildShape> children{};  ///< Compound. With none, the body touches nothing.

    friend bool operator==(const ShapeSource&, const ShapeSource&) = default;
};

/// Throws InputError, naming the field.
ShapeDef makeShape(ShapeSource source);
/// Null for a plane, box, sphere or capsule.
const ShapeSource* sourceOf(const ShapeDef& shape);

inline ShapeDef makeCylinder(float radius, float halfHeight) {
    return makeShape({ShapeType::Cylinder, radius, radius, halfHeight});
}
inline ShapeDef makeCone(float radius, float halfHeight, float topRadius = 0) {
    return makeShape({ShapeType::Cone, radius, topRadius, halfHeight});
}
/// The hull of two balls, whose centres are `halfHeight` below and above the origin.
inline ShapeDef makeTaperedCapsule(float radius, float topRadius, float halfHeight) {
    return makeShape({ShapeType::TaperedCapsule, radius, topRadius, halfHeight});
}
/// Points that lie in one plane or on one line are given a little thickness.
inline ShapeDef makeHull(std::vector<Float3> points) {
    return makeShape({.type = ShapeType::Hull, .points = std::move(points)});
}
/// Both sides of a triangle collide. Triangles without area are left out. A dynamic body collides as the hull.
inline ShapeDef makeMesh(std::vector<Float3> points, std::vector<std::uint32_t> triangles) {
    return makeShape({.type = ShapeType::Mesh, .points = std::move(points), .triangles = std::move(triangles)});
}
inline ShapeDef makeHeightField(std::vector<float> heights, std::uint32_t columns, float spacing) {
    return makeShape(
        {.type = ShapeType::HeightField, .heights = std::move(heights), .columns = columns, .spacing = spacing});
}
inline ShapeDef makeCompound(std::vector<ChildShape> children) {
    return makeShape({.type = ShapeType::Compound, .children = std::move(children)});
}

/// Whether the shape holds triangles, for which a dynamic body takes their hull.
bool hasTriangles(const ShapeDef& shape);
/// The radius of a ball about the shape's origin that holds it. Zero for a plane.
float boundOf(const ShapeDef& shape);

struct MassProperties {
    float mass = 0;
    Float3 centreOfMass;
    Float3 inertia;  ///< The principal moments, about the axes of `inertiaRotation`.
    Rotation inertiaRotation;
};

/// What the body would have if it were dynamic.
MassProperties massOf(const BodyDef& body);

/// Triangles to draw. They take no part in the physics.
struct Model {
    struct Vertex {
        Float3 position;
        Float3 normal;             ///< Zero shades each triangle flat.
        std::uint32_t colour = 0;  ///< 0xAARRGGBB. Zero takes the body's.

        friend bool operator==(const Vertex&, const Vertex&) = default;
    };

    std::vector<Vertex> vertices{};
    std::vector<std::uint32_t> triangles{};

    /// Adds another model, turned and moved.
    void append(const Model& other, const Pose& pose);
    [[nodiscard]] float bound() const;

    friend bool operator==(const Model&, const Model&) = default;
};

/// Throws InputError for an index out of range or a vertex that is not finite.
void validate(const Model& model);
/// The shape's own surface, without its triggers. A plane's is a large square.
std::shared_ptr<const Model> modelOf(const ShapeDef& shape);
/// The body's `model`, or else the surface that it collides with.
std::shared_ptr<const Model> modelOf(const BodyDef& body);

}  // namespace scree
