#include "validation/input_validation.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "collision/tolerances.h"
#include "scree/snapshot.h"

namespace scree {

static_assert(valid::kPosition.max == tolerance::kMaxDistance && valid::kVelocity.max == tolerance::kMaxSpeed);
static_assert(kEveryMemberHasARow<BodyDef, Filter, MaterialPair, JointDef, JointLimit, JointDrive, FieldDef, Ball, Grab,
                                  Blast, PhysicsSettings, CouplingDef, CharacterDef, WheelDef, Control>,
              "a member needs a row in scree/properties.h");

void checkRules(const BodyDef& body) {
    if (body.shape.type == ShapeType::Plane && body.motion == Motion::Dynamic) {
        throw InputError(R"(a plane has no finite mass, so its "motion" must be "static" or "kinematic")");
    }
    if (body.shape.type == ShapeType::Plane && (body.centreOfMass || body.model)) {
        throw InputError(R"(a plane has no "centre_of_mass" and no "model")");
    }
    if (body.isControlled() && body.motion != Motion::Dynamic) {
        throw InputError(R"(a body with a "character" or "wheels" must be dynamic)");
    }
    if (body.character && !body.wheels.empty()) {
        throw InputError(R"(a body cannot have both a "character" and "wheels")");
    }
}

void checkRules(const JointLimit& limit) {
    // Over two or three axes the measure is a distance or an angle, which is never negative.
    const float lowest = std::popcount(limit.axes) > 1 ? 0 : -kUnlimited;
    requireWithin("max", limit.max, {std::max(limit.min, lowest), kUnlimited});
}

void checkRules(const JointDef& joint) {
    if (joint.bodyA == joint.bodyB) {
        throw InputError("a joint needs two different bodies, or one and the world");
    }
    if (joint.limits.size() + joint.drives.size() > kMaxJointRows) {
        throw InputError(fmt::format("a joint takes at most {} limits and drives", kMaxJointRows));
    }
    requireWithin("position", joint.frameA.position, joint.bodyA ? valid::kOffset : valid::kPosition);
    requireWithin("position", joint.frameB.position, joint.bodyB ? valid::kOffset : valid::kPosition);
}

void checkRules(const CouplingDef& coupling) {
    if (coupling.jointA == coupling.jointB) {
        throw InputError("a coupling needs two different joints");
    }
}

/// Flattening turns the walk over the table into comparisons with constants, which a million bodies need.
[[gnu::flatten]] void validate(const BodyDef& body) {
    checkProperties(body);
}

void validate(const JointDef& joint) {
    checkProperties(joint);
}

void validate(const Ball& ball) {
    checkProperties(ball);
}

void validate(const FieldDef& field) {
    checkProperties(field);
}

void validate(const Grab& grab) {
    checkProperties(grab);
}

void validate(const Blast& blast) {
    checkProperties(blast);
}

void validate(const PhysicsSettings& settings) {
    checkProperties(settings);
}

void validate(const Pose& pose) {
    checkProperties(pose);
}

void validate(const Ray& ray) {
    requireWithin("origin", ray.origin, valid::kPosition);
    requireWithin("direction", ray.direction, valid::kPosition);
    requireWithin("length", ray.length, {0, kUnlimited});
    if (ray.direction == Float3{}) {
        throw InputError("\"direction\" is zero");
    }
}

void validate(const ShapeCast& cast) {
    validate(cast.from);
    validate(Ray{{}, cast.direction, cast.length});
}

void validate(const Control& control) {
    checkProperties(control);
}

void validate(const Velocities& velocities) {
    requireWithin("linear", velocities.linear, valid::kVelocity);
    requireWithin("angular", velocities.angular, valid::kVelocity);
}

void validate(const Impulse& impulse) {
    requireWithin("linear", impulse.linear, {-kMaxForce, kMaxForce});
    requireWithin("point", impulse.point, valid::kPosition);
    requireWithin("angular", impulse.angular, {-kMaxForce, kMaxForce});
}

namespace {

/// A fast test for the usual drive, a force and a torque in range, since a step may have very many drives.
bool isValidForceOnly(const Drive& drive) {
    const auto sizeOf = [](Float3 v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z); };
    const Rotation q = drive.target.rotation;
    return sizeOf(drive.force) + sizeOf(drive.torque) <= kMaxForce &&
           sizeOf(drive.target.position) + sizeOf({q.x, q.y, q.z}) + std::abs(q.w) == 0;
}

void validateDrive(const Drive& drive, Motion motion) {
    requireWithin("force", drive.force, {-kMaxForce, kMaxForce});
    requireWithin("torque", drive.torque, {-kMaxForce, kMaxForce});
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
                motion && !(motion == Motion::Dynamic && isValidForceOnly(drives[i]))) {
                validateDrive(drives[i], *motion);
            }
        }
    } catch (const InputError& error) {
        refuseItem("drive", i, error);
    }
}

void validate(std::span<const MaterialPair> pairs) {
    checkList(pairs, {});
    std::set<std::pair<int, int>> seen;
    for (const MaterialPair& pair : pairs) {
        if (!seen.insert(std::minmax(pair.a, pair.b)).second) {
            throw InputError(fmt::format("materials {} and {} are paired twice", pair.a, pair.b));
        }
    }
}

}  // namespace scree
