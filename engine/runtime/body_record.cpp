#include "runtime/body_record.h"

#include <numbers>

namespace scree {
namespace {

struct UnitDensityMass {
    double mass;
    glm::dvec3 inertia;
};

UnitDensityMass massOf(const Surface& surface) {
    const glm::dvec3 core(surface.core);
    if (surface.shape == ShapeType::Box) {
        const double mass = 8 * core.x * core.y * core.z;
        const glm::dvec3 s = core * core;
        return {mass, glm::dvec3(s.y + s.z, s.x + s.z, s.x + s.y) * (mass / 3)};
    }
    // A cylinder with a hemisphere on each end; a sphere's cylinder has no height.
    const double r = surface.radius;
    const double h = core.y;
    const double cylinder = std::numbers::pi * r * r * 2 * h;
    const double ball = 4 * std::numbers::pi * r * r * r / 3;
    const double along = cylinder * r * r / 2 + ball * (0.4 * r * r);
    const double across = cylinder * (r * r / 4 + h * h / 3) + ball * (0.4 * r * r + h * h + 0.75 * h * r);
    return {cylinder + ball, {across, along, across}};
}

Surface surfaceOf(const BodyDef& body) {
    const ShapeDef& shape = body.shape;
    Surface surface{Vec3(0),     0,          body.friction, body.restitution,
                    body.colour, shape.type, body.motion,   body.surfaceVelocity != Float3{}};
    if (shape.type == ShapeType::Box) {
        surface.core = toVec3(shape.halfExtents);
    } else if (shape.type != ShapeType::Plane) {
        surface.radius = shape.radius;
        surface.core.y = shape.type == ShapeType::Capsule ? shape.halfHeight : 0;
    }
    return surface;
}

/// Leaves a rotation that is already of unit length bit for bit, so that a saved state can be loaded again.
Rotation normalised(Rotation q) {
    const glm::dvec4 parts(q.x, q.y, q.z, q.w);
    const double length = glm::length(parts);
    if (std::abs(length - 1) < 3e-7) {
        return q;
    }
    const glm::vec4 scaled(parts / length);
    return {scaled.x, scaled.y, scaled.z, scaled.w};
}

}  // namespace

BodyRecord makeRecord(const BodyDef& body, u32 idIndex) {
    BodyRecord record{{body.position, idIndex, normalised(body.rotation)},
                      {{Vec3(0), 0}, {Vec3(0), 0}},
                      surfaceOf(body),
                      {Vec3(0), 0},
                      {toVec3(body.surfaceVelocity), 0}};
    if (body.motion != Motion::Static) {
        record.velocity = {{toVec3(body.velocity), 0}, {toVec3(body.angularVelocity), 0}};
    }
    if (body.motion == Motion::Dynamic) {
        const auto [mass, inertia] = massOf(record.surface);
        const double density = body.density;
        record.inverseMass = {Vec3(1.0 / (inertia * density)), static_cast<float>(1 / (mass * density))};
    }
    return record;
}

}  // namespace scree
