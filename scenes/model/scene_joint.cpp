#include <algorithm>

#include "scree/scene.h"

namespace scree {
namespace {

std::vector<JointLimit> limitsOfType(const SceneJoint& joint) {
    const auto withRange = [&](std::vector<JointLimit> limits) {
        limits.back().stiffness = joint.range.stiffness;
        limits.back().damping = joint.range.damping;
        return limits;
    };
    switch (joint.type) {
        case JointType::Fixed:
            return joints::fixed();
        case JointType::Ball:
            return joints::ball();
        case JointType::Hinge:
            return withRange(joints::hinge(joint.range.min, joint.range.max));
        case JointType::Slider:
            return withRange(joints::slider(joint.range.min, joint.range.max));
        case JointType::Distance:
            return withRange(joints::distance(joint.range.min, joint.range.max));
        case JointType::ConeTwist:
            return joints::coneTwist(joint.swing, joint.twist);
        default:
            return {};
    }
}

bool takesMotor(JointType type) {
    return type == JointType::Hinge || type == JointType::Slider;
}

JointDrive driveOfMotor(const JointMotor& motor, JointType type) {
    return joints::motor(motor.velocity, motor.maxForce, type == JointType::Hinge);
}

/// A joint of this type, with its numbers taken from where that type keeps them in `limits`.
SceneJoint candidateOfType(JointType type, std::span<const JointLimit> limits) {
    const auto limitAt = [&](std::size_t i) { return i < limits.size() ? limits[i] : JointLimit{}; };
    SceneJoint joint{type};
    if (type == JointType::ConeTwist) {
        joint.swing = limitAt(1).max;
        joint.twist = limitAt(2).max;
    } else if (takesMotor(type) || type == JointType::Distance) {
        const JointLimit limit = limitAt(type == JointType::Distance ? 0 : 2);
        joint.range = {limit.min, limit.max, limit.stiffness, limit.damping};
    }
    return joint;
}

}  // namespace

JointDef toJointDef(const SceneJoint& joint) {
    JointDef def = joint.base;
    def.limits = limitsOfType(joint);
    def.limits.insert(def.limits.end(), joint.base.limits.begin(), joint.base.limits.end());
    if (joint.motor && takesMotor(joint.type)) {
        def.drives.insert(def.drives.begin(), driveOfMotor(*joint.motor, joint.type));
    }
    return def;
}

SceneJoint toSceneJoint(JointDef joint) {
    using enum JointType;
    SceneJoint typed;
    // Types of more limits come first, because a hinge's limits begin with a ball's.
    for (const JointType type : {Hinge, Slider, ConeTwist, Fixed, Ball, Distance}) {
        SceneJoint candidate = candidateOfType(type, joint.limits);
        const std::vector<JointLimit> own = limitsOfType(candidate);
        if (const auto [ownEnd, rest] = std::ranges::mismatch(own, joint.limits); ownEnd == own.end()) {
            joint.limits.erase(joint.limits.begin(), rest);
            typed = std::move(candidate);
            break;
        }
    }
    if (takesMotor(typed.type) && !joint.drives.empty()) {
        const JointMotor motor{joint.drives.front().velocity, joint.drives.front().maxForce};
        if (joint.drives.front() == driveOfMotor(motor, typed.type)) {
            typed.motor = motor;
            joint.drives.erase(joint.drives.begin());
        }
    }
    typed.base = std::move(joint);
    return typed;
}

std::vector<JointDef> Scene::jointDefs() const {
    std::vector<JointDef> defs(joints.size());
    std::ranges::transform(joints, defs.begin(), toJointDef);
    return defs;
}

}  // namespace scree
