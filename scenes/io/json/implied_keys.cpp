#include "scenes/io/json/implied_keys.h"

namespace scree {
namespace {

bool hasOneAxis(const SceneJoint& joint) {
    return joint.type == JointType::Hinge || joint.type == JointType::Slider;
}

bool givesRange(const JsonFields& given) {
    return given.find("min") || given.find("max");
}

/// For a JointLimit or a JointRange.
template <class Range>
std::vector<std::string_view> rangeKeysToSpellOut(const Range& range) {
    std::vector<std::string_view> keys;
    if (range.stiffness != kUnlimited && range.max == kUnlimited) {
        keys.emplace_back("min");
    }
    if (range.stiffness == kUnlimited && range.damping > 0) {
        keys.emplace_back("stiffness");
    }
    return keys;
}

}  // namespace

void fillImpliedKeys(JointLimit& limit, const JsonFields& given) {
    if (givesRange(given)) {
        return;
    }
    if (limit.damping > 0 && !given.find("stiffness")) {
        limit.stiffness = 0;
    }
    if (limit.stiffness != kUnlimited) {
        limit.min = limit.max = 0;
    }
}

void fillImpliedKeys(JointDrive& drive, const JsonFields& given) {
    const bool givesPull = given.find("stiffness") || given.find("damping") || given.find("position");
    if (!givesPull && (drive.velocity != 0 || drive.maxForce != kUnlimited)) {
        const JointDrive motor = joints::motor(drive.velocity, drive.maxForce);
        drive.damping = motor.damping;
        drive.byAcceleration = given.find("by_acceleration") ? drive.byAcceleration : motor.byAcceleration;
    }
}

void fillImpliedKeys(SceneJoint& joint, const JsonFields& given) {
    if (!hasOneAxis(joint)) {
        return;
    }
    JointRange& range = joint.range;
    if (range.stiffness != kUnlimited && !givesRange(given)) {
        range.min = range.max = 0;
    }
    if (range.damping > 0 && !given.find("stiffness")) {
        joint.base.drives.push_back({.angular = joint.type == JointType::Hinge, .damping = range.damping});
        range.damping = 0;
    }
}

std::vector<std::string_view> keysToSpellOut(const JointLimit& limit) {
    return rangeKeysToSpellOut(limit);
}

std::vector<std::string_view> keysToSpellOut(const JointDrive& drive) {
    if (drive.stiffness == 0 && drive.damping == 0) {
        return {"damping"};
    }
    return {};
}

std::vector<std::string_view> keysToSpellOut(const SceneJoint& joint) {
    std::vector<std::string_view> keys;
    if (hasOneAxis(joint)) {
        keys = rangeKeysToSpellOut(joint.range);
    } else if (joint.type == JointType::Distance) {
        keys = {"min"};  // Without a range it would keep the length that it starts with.
    }
    keys.insert(keys.end(), {"frame_a", "frame_b"});  // Without them it would be placed by anchors.
    return keys;
}

}  // namespace scree
