#include "world/input_validation.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "dynamics/materials.h"
#include "dynamics/touches.h"
#include "scree/snapshot.h"

namespace scree {

using tolerance::kMaxDistance;
using tolerance::kMaxSpeed;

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
    requireAmong("finish", body.finish, Finish::Outline);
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
        throw InputError("\"direction\" is zero");
    }
}

void validate(const Pose& pose) {
    validate(pose, kMaxDistance);
}

void validate(const ShapeCast& cast) {
    validate(cast.from);
    validate(Ray{{}, cast.direction, cast.length});
}

namespace {

constexpr float kMaxForce = 1e14F;

/// A quick yes for the usual drive, of which a step may have very many.
bool isPlainPush(const Drive& drive) {
    const auto sizeOf = [](Float3 v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z); };
    const Rotation q = drive.target.rotation;
    return sizeOf(drive.force) + sizeOf(drive.torque) <= kMaxForce &&
           sizeOf(drive.target.position) + sizeOf({q.x, q.y, q.z}) + std::abs(q.w) == 0;
}

void validateDrive(const Drive& drive, Motion motion) {
    requireWithin("force", drive.force, -kMaxForce, kMaxForce);
    requireWithin("torque", drive.torque, -kMaxForce, kMaxForce);
    if (motion != Motion::Dynamic && (drive.force != Float3{} || drive.torque != Float3{})) {
        throw InputError(R"(only a dynamic body takes a "force" or a "torque")");
    }
    if (drive.target != Drive{}.target) {
        if (motion != Motion::Kinematic) {
            throw InputError(R"(only a kinematic body takes a "target")");
        }
        validate(drive.target);
    }
}

}  // namespace

void validate(std::span<const Drive> drives, std::span<const std::optional<Motion>> motions) {
    std::size_t i = 0;
    try {
        for (; i < drives.size(); ++i) {
            if (const std::optional<Motion> motion = motions[i];
                motion && !(motion == Motion::Dynamic && isPlainPush(drives[i]))) {
                validateDrive(drives[i], *motion);
            }
        }
    } catch (const InputError& error) {
        throw InputError(fmt::format("drive {}: {}", i, error.what()));
    }
}

void validate(const MaterialPair& pair) {
    validate(Material{pair.friction, pair.staticFriction, pair.restitution});
}

void validate(std::span<const MaterialPair> pairs) {
    validateEach(pairs, "material pair");
    std::set<u32> seen;
    for (const MaterialPair& pair : pairs) {
        if (!seen.insert(MaterialEntry::idsOf(pair.a, pair.b)).second) {
            throw InputError(fmt::format("materials {} and {} are paired twice", pair.a, pair.b));
        }
    }
}

void validate(std::span<const ContactEvent> touches) {
    for (std::size_t i = 0; i < touches.size(); ++i) {
        const ContactEvent& touch = touches[i];
        if ((touch.type != EventType::ContactBegan && touch.type != EventType::TriggerEntered) ||
            std::max(touch.bodyA.index, touch.bodyB.index) >= kMaxBodies ||
            (i > 0 && touchOrder(touches[i - 1]) >= touchOrder(touch))) {
            throw InputError(fmt::format("touch {} is out of order, or is no beginning between two bodies", i));
        }
    }
}

void validate(const PhysicsSettings& settings) {
    requireWithin("gravity", settings.gravity, -1e4F, 1e4F);
    requireWithin("timestep", settings.timestep, 1e-5F, 1);
    requireWithin("substeps", static_cast<float>(settings.substeps), 1, kMaxSubsteps);
}

}  // namespace scree
