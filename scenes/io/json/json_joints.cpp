#include "scenes/io/json/json_bodies.h"
#include "scenes/model/geometry_kit.h"

namespace scree {
namespace {

constexpr auto kTypeNames = keyList("general", "fixed", "ball", "hinge", "slider", "distance", "cone_twist");
constexpr auto kJointKeys = keyList("type", "body_a", "body_b", "anchor", "anchor_b", "axis", "frame_a", "frame_b",
                                    "min", "max", "stiffness", "damping", "swing", "twist", "motor", "limits", "drives",
                                    "break_force", "break_torque", "collide", "broken", "name");
using JointFields = JsonFields<kJointKeys.size()>;

Pose readPose(const JsonField& object) {
    static constexpr auto kKeys = keyList("position", "rotation");
    const JsonFields fields(object, kKeys);
    Pose pose;
    readIfGiven(fields["position"], pose.position);
    readIfGiven(fields["rotation"], pose.rotation);
    return pose;
}

/// Reads whichever of "linear" and "angular" is given, a string of axes such as "yz".
template <class Fields>
std::uint8_t readAxes(const Fields& fields, bool& angular) {
    angular = fields["angular"].has_value();
    if (angular == fields["linear"].has_value()) {
        throw InputError(R"(it needs either "linear" or "angular")");
    }
    const JsonField field = fields.required(angular ? "angular" : "linear");
    constexpr const char* kExpected = R"(a string of axes, such as "yz")";
    unsigned axes = 0;
    for (const char letter : field.as<std::string_view>(kExpected)) {
        const std::size_t place = std::string_view("xyzXYZ").find(letter);
        if (place == std::string_view::npos) {
            field.refuse(kExpected);
        }
        axes |= 1U << place % 3;
    }
    return static_cast<std::uint8_t>(axes);
}

template <class Fields>
void readRange(const Fields& fields, JointLimit& limit) {
    readIfGiven(fields["min"], limit.min);
    readIfGiven(fields["max"], limit.max);
    readIfGiven(fields["stiffness"], limit.stiffness);
    readIfGiven(fields["damping"], limit.damping);
}

JointLimit readLimit(const JsonField& object) {
    static constexpr auto kKeys = keyList("linear", "angular", "min", "max", "stiffness", "damping");
    const JsonFields fields(object, kKeys);
    JointLimit limit{.min = -kUnlimited, .max = kUnlimited};
    limit.axes = readAxes(fields, limit.angular);
    readRange(fields, limit);
    return limit;
}

JointDrive readDrive(const JsonField& object) {
    static constexpr auto kKeys =
        keyList("linear", "angular", "position", "velocity", "stiffness", "damping", "max_force", "by_acceleration");
    const JsonFields fields(object, kKeys);
    JointDrive drive;
    const std::uint8_t axes = readAxes(fields, drive.angular);
    if (countBits(axes) != 1) {
        throw InputError("a drive has one axis");
    }
    drive.axis = static_cast<std::uint8_t>(lowestBit(axes));
    readIfGiven(fields["position"], drive.position);
    readIfGiven(fields["velocity"], drive.velocity);
    readIfGiven(fields["stiffness"], drive.stiffness);
    readIfGiven(fields["damping"], drive.damping);
    readIfGiven(fields["max_force"], drive.maxForce);
    readIfGiven(fields["by_acceleration"], drive.byAcceleration);
    return drive;
}

JointDrive readMotor(const JsonField& object, bool angular) {
    static constexpr auto kKeys = keyList("velocity", "max_force");
    const JsonFields fields(object, kKeys);
    JointDrive motor = joints::motor(fields.required("velocity").number(), kUnlimited, angular);
    readIfGiven(fields["max_force"], motor.maxForce);
    return motor;
}

/// Frames come either as they are, or from an anchor and an axis in the world. Returns how far apart they start.
float placeFrames(const JointFields& fields, JointType type, std::span<const BodyDef> bodies, JointDef& joint) {
    const Pose poseA = joint.bodyA ? bodies[joint.bodyA->index].pose() : Pose{};
    const Pose poseB = joint.bodyB ? bodies[joint.bodyB->index].pose() : Pose{};
    if (fields["frame_a"] || fields["frame_b"]) {
        if (fields["anchor"] || fields["anchor_b"] || fields["axis"]) {
            throw InputError(R"(give either "frame_a" and "frame_b", or anchors and an "axis")");
        }
        joint.frameA = readPose(fields.required("frame_a"));
        joint.frameB = readPose(fields.required("frame_b"));
    } else {
        Float3 axis{1, 0, 0};
        readIfGiven(fields["axis"], axis);
        if (!(squared(toVec3(axis)) > 1e-12F && squared(toVec3(axis)) < 1e30F)) {
            fields.required("axis").refuse("a direction");
        }
        const bool spans = type == JointType::Distance;
        Pose frame{(spans || !joint.bodyB ? poseA : poseB).position, turnFromTo({1, 0, 0}, toVec3(axis))};
        readIfGiven(fields["anchor"], frame.position);
        joint.frameA = relativePose(poseA, frame);
        frame.position = spans ? poseB.position : frame.position;
        readIfGiven(fields["anchor_b"], frame.position);
        joint.frameB = relativePose(poseB, frame);
    }
    return length(toVec3(composePoses(poseA, joint.frameA).position) -
                  toVec3(composePoses(poseB, joint.frameB).position));
}

std::vector<JointLimit> limitsOf(const JointFields& fields, JointType type, float apart) {
    switch (type) {
        case JointType::Fixed:
            return joints::fixed();
        case JointType::Ball:
            return joints::ball();
        case JointType::Hinge:
            return joints::hinge();
        case JointType::Slider:
            return joints::slider();
        case JointType::Distance:
            return fields["min"] || fields["max"] ? joints::distance(0, kUnlimited) : joints::distance(apart, apart);
        case JointType::ConeTwist:
            return joints::coneTwist(fields.required("swing").number(), fields.required("twist").number());
        default:
            return {};
    }
}

}  // namespace

JointDef readJoint(const JsonField& object, const JsonBodyReader& bodies) {
    const JointFields fields(object, kJointKeys);
    const auto type = fields["type"] ? fields.required("type").choice<JointType>(kTypeNames) : JointType::General;
    const bool hasMotor = type == JointType::Hinge || type == JointType::Slider;
    const bool hasRange = hasMotor || type == JointType::Distance;
    const bool hasCone = type == JointType::ConeTwist;
    for (const auto& [key, belongs] : {std::pair("min", hasRange),
                                       {"max", hasRange},
                                       {"stiffness", hasRange},
                                       {"damping", hasRange},
                                       {"motor", hasMotor},
                                       {"swing", hasCone},
                                       {"twist", hasCone}}) {
        if (fields[key] && !belongs) {
            throw InputError(
                fmt::format("a {} joint has no \"{}\"", kTypeNames.at(static_cast<std::size_t>(type)), key));
        }
    }
    JointDef joint;
    for (const auto& [key, body] : {std::pair("body_a", &joint.bodyA), {"body_b", &joint.bodyB}}) {
        if (const auto& reference = fields[key]) {
            *body = bodies.find(*reference);
        }
    }
    joint.limits = limitsOf(fields, type, placeFrames(fields, type, bodies.bodies, joint));
    if (hasRange) {
        readRange(fields, joint.limits.back());
    }
    if (const auto& motor = fields["motor"]) {
        joint.drives.push_back(readMotor(*motor, type == JointType::Hinge));
    }
    forEachItem(fields["limits"], "limit", [&](const JsonField& item) { joint.limits.push_back(readLimit(item)); });
    forEachItem(fields["drives"], "drive", [&](const JsonField& item) { joint.drives.push_back(readDrive(item)); });
    readIfGiven(fields["break_force"], joint.breakForce);
    readIfGiven(fields["break_torque"], joint.breakTorque);
    readIfGiven(fields["collide"], joint.collide);
    readIfGiven(fields["broken"], joint.broken);
    validate(joint);
    return joint;
}

}  // namespace scree
