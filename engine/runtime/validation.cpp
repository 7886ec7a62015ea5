#include "runtime/validation.h"

#include <fmt/format.h>

#include <cmath>

#include "collision/tolerances.h"
#include "scree/snapshot.h"

namespace scree {
namespace {

// Within these, masses, inertias and their products stay inside the range of a float.
constexpr float kMinSize = 1e-4F;
constexpr float kMaxSize = 1e5F;
using tolerance::kMaxDistance;
using tolerance::kMaxSpeed;

void requireWithin(const char* field, float value, float low, float high) {
    if (!(value >= low && value <= high)) {
        throw InputError(fmt::format("\"{}\" is {}, and must be from {} to {}", field, value, low, high));
    }
}

void requireWithin(const char* field, Float3 vector, float low, float high) {
    for (const float value : {vector.x, vector.y, vector.z}) {
        requireWithin(field, value, low, high);
    }
}

void requireRotation(const char* field, Rotation q) {
    const float length = std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    if (!(length > 1e-6F && length < 1e6F)) {
        throw InputError(
            fmt::format("\"{}\" has length {}, and must be a unit quaternion [x, y, z, w]", field, length));
    }
}

template <class Enum>
void requireAmong(const char* field, Enum value, Enum last) {
    if (value > last) {
        throw InputError(fmt::format("\"{}\" has no choice number {}", field, static_cast<int>(value)));
    }
}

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

}  // namespace

void validate(const BodyDef& body) {
    validate(body.shape);
    if (body.motion > Motion::Dynamic) {
        throw InputError("\"motion\" names no kind of motion");
    }
    if (body.shape.type == ShapeType::Plane && body.motion == Motion::Dynamic) {
        throw InputError(R"(a plane has no finite mass, so its "motion" must be "static" or "kinematic")");
    }
    requireWithin("position", body.position, -kMaxDistance, kMaxDistance);
    requireWithin("velocity", body.velocity, -kMaxSpeed, kMaxSpeed);
    requireWithin("angular_velocity", body.angularVelocity, -kMaxSpeed, kMaxSpeed);
    requireWithin("surface_velocity", body.surfaceVelocity, -kMaxSpeed, kMaxSpeed);
    if (body.motion == Motion::Dynamic) {
        requireWithin("density", body.density, 1e-3F, 1e8F);
    }
    validate(body.material());
    requireRotation("rotation", body.rotation);
    requireRotation("inertia_rotation", body.inertiaRotation);
    requireAmong("finish", body.finish, Finish::Brushed);
    requireWithin("gravity_factor", body.gravityFactor, -1e3F, 1e3F);
    requireWithin("linear_damping", body.linearDamping, 0, 1e6F);
    requireWithin("angular_damping", body.angularDamping, 0, 1e6F);
    requireWithin("mass", body.mass.value_or(1), 1e-9F, kUnlimited);
    requireWithin("inertia", body.inertia.value_or(Float3{1, 1, 1}), 1e-15F, kUnlimited);
    requireWithin("centre_of_mass", body.centreOfMass.value_or(Float3{}), -kMaxSize, kMaxSize);
    if (body.shape.type == ShapeType::Plane && (body.centreOfMass || body.model)) {
        throw InputError(R"(a plane has no "centre_of_mass" and no "model")");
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
        requireWithin("points", vertex.position, -kMaxDistance, kMaxDistance);
        requireWithin("normals", vertex.normal, -kMaxSize, kMaxSize);
    }
}

void validate(const JointLimit& limit) {
    requireWithin("axes", limit.axes, 1, kAllAxes);
    requireWithin("min", limit.min, -kUnlimited, kMaxSize);
    requireWithin("max", limit.max, std::max(limit.min, countBits(limit.axes) > 1 ? 0 : -kMaxSize), kUnlimited);
    requireWithin("stiffness", limit.stiffness, 0, kUnlimited);
    requireWithin("damping", limit.damping, 0, kMaxDistance);
}

void validate(const JointDrive& drive) {
    requireWithin("axis", drive.axis, 0, 2);
    requireWithin("position", drive.position, -kMaxSize, kMaxSize);
    requireWithin("velocity", drive.velocity, -kMaxSpeed, kMaxSpeed);
    requireWithin("stiffness", drive.stiffness, 0, kMaxDistance);
    requireWithin("damping", drive.damping, 0, kMaxDistance);
    requireWithin("max_force", drive.maxForce, 0, kUnlimited);
}

void validate(const JointDef& joint) {
    if (joint.bodyA == joint.bodyB) {
        throw InputError("a joint needs two different bodies, or one and the world");
    }
    if (joint.limits.size() + joint.drives.size() > kMaxJointRows) {
        throw InputError(fmt::format("a joint takes at most {} limits and drives", kMaxJointRows));
    }
    validate(joint.frameA, joint.bodyA ? kMaxSize : kMaxDistance);
    validate(joint.frameB, joint.bodyB ? kMaxSize : kMaxDistance);
    validateEach(joint.limits, "limit");
    validateEach(joint.drives, "drive");
    requireWithin("break_force", joint.breakForce, 1e-9F, kUnlimited);
    requireWithin("break_torque", joint.breakTorque, 1e-9F, kUnlimited);
}

void validate(const Ball& ball) {
    requireWithin("centre", ball.centre, -kMaxDistance, kMaxDistance);
    requireWithin("radius", ball.radius, kMinSize, kMaxDistance);
}

void validate(const FieldDef& field) {
    requireAmong("type", field.type, FieldType::Wind);
    validate(field.reach);
    requireWithin("strength", field.strength, -1e4F, 1e4F);
    requireWithin("direction", field.direction, -kMaxSize, kMaxSize);
}

void validate(const Grab& grab) {
    requireWithin("point", grab.point, -kMaxSize, kMaxSize);
    requireWithin("target", grab.target, -kMaxDistance, kMaxDistance);
}

void validate(const Blast& blast) {
    validate(blast.reach);
    requireWithin("speed", blast.speed, -1e4F, 1e4F);
}

void validate(const Ray& ray) {
    requireWithin("origin", ray.origin, -kMaxDistance, kMaxDistance);
    requireWithin("direction", ray.direction, -kMaxDistance, kMaxDistance);
    requireWithin("length", ray.length, 0, kUnlimited);
    if (ray.direction == Float3{}) {
        throw InputError("a ray's \"direction\" is zero");
    }
}

void validate(const PhysicsSettings& settings) {
    requireWithin("gravity", settings.gravity, -1e4F, 1e4F);
    requireWithin("timestep", settings.timestep, 1e-5F, 1);
    requireWithin("substeps", static_cast<float>(settings.substeps), 1, kMaxSubsteps);
}

}  // namespace scree
