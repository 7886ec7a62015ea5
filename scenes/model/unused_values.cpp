#include "scenes/model/unused_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "scenes/model/fluid_actions.h"

namespace scree {
namespace {

constexpr std::string_view kNeedsStiffness = R"(a finite "stiffness")";

/// A key, and what it would need to have an effect. An empty key stands for none.
struct UnusedValue {
    std::string_view key{}, need{};
};

std::string_view firstDynamicKey(const BodyDef& body) {
    for (const auto& [isGiven, key] : {std::pair(body.mass.has_value(), "mass"),
                                       {body.inertia.has_value(), "inertia"},
                                       {body.gravityFactor != 1, "gravity_factor"},
                                       {body.linearDamping != 0, "linear_damping"},
                                       {body.angularDamping != 0, "angular_damping"},
                                       {!body.canSleep, "can_sleep"},
                                       {body.lockedPosition != 0, "locked_position"},
                                       {body.lockedRotation != 0, "locked_rotation"}}) {
        if (isGiven) {
            return key;
        }
    }
    return {};
}

UnusedValue unusedControlOf(const BodyDef& body) {
    const Control& told = body.control;
    if (!body.character && (told.walk != Float3{} || told.turn != 0 || told.jump)) {
        return {told.walk != Float3{} ? "walk" : (told.jump ? "jump" : "turn"), R"(a "character")"};
    }
    if (body.wheels.empty() && (told.throttle != 0 || told.steer != 0 || told.brake != 0)) {
        return {told.throttle != 0 ? "throttle" : (told.steer != 0 ? "steer" : "brake"), R"("wheels")"};
    }
    return {};
}

UnusedValue unusedValueOf(const BodyDef& body) {
    if (body.motion == Motion::Static && (body.velocity != Float3{} || body.angularVelocity != Float3{})) {
        return {body.velocity != Float3{} ? "velocity" : "angular_velocity", R"(a "motion" other than "static")"};
    }
    if (!body.inertia && body.inertiaRotation != Rotation{}) {
        return {"inertia_rotation", R"(an "inertia")"};
    }
    if (const UnusedValue control = unusedControlOf(body); !control.key.empty()) {
        return control;
    }
    return {body.motion == Motion::Dynamic ? "" : firstDynamicKey(body), "a dynamic body"};
}

UnusedValue unusedValueOf(const JointLimit& limit) {
    if (limit.stiffness == kUnlimited) {
        return {limit.damping > 0 ? "damping" : "", kNeedsStiffness};
    }
    return {limit.min == -kUnlimited && limit.max == kUnlimited ? "stiffness" : "", R"(a finite "min" or "max")"};
}

UnusedValue unusedValueOf(const JointDrive& drive) {
    if (drive.position != 0 && drive.stiffness == 0) {
        return {"position", R"(a "stiffness")"};
    }
    return {drive.velocity != 0 && drive.damping == 0 ? "velocity" : "", R"(a "damping")"};
}

/// A ball or a general joint has turns to count only if it is limited or driven about one axis, or cannot swing.
bool countsTurns(const JointDef& joint) {
    unsigned locked = 0;
    bool isMeasured = std::ranges::any_of(joint.drives, &JointDrive::angular);
    for (const JointLimit& limit : joint.limits) {
        const bool isLock =
            limit.stiffness == kUnlimited && limit.max == 0 && (limit.min == 0 || !std::has_single_bit(limit.axes));
        locked |= limit.angular && isLock ? limit.axes : 0U;
        isMeasured = isMeasured || (limit.angular && !isLock && std::has_single_bit(limit.axes));
    }
    return isMeasured || std::popcount(locked) == 2;
}

UnusedValue unusedValueOf(const JointDef& joint) {
    UnusedValue first{joint.turns != 0 && !countsTurns(joint) ? "turns" : "", "a hinge"};
    for (const JointLimit& limit : joint.limits) {
        first = first.key.empty() ? unusedValueOf(limit) : first;
    }
    for (const JointDrive& drive : joint.drives) {
        first = first.key.empty() ? unusedValueOf(drive) : first;
    }
    return first;
}

UnusedValue unusedValueOf(const SceneJoint& joint) {
    return unusedValueOf(toJointDef(joint));
}

UnusedValue unusedValueOf(const FieldDef& field) {
    const bool isUnused = field.type == FieldType::Attractor && field.direction != FieldDef{}.direction;
    return {isUnused ? "direction" : "", "a wind or a vortex"};
}

template <class Def>
UnusedValue unusedVelocityOf(const Def& def) {
    return {def.velocity != Float3{} && !def.velocities.empty() ? "velocity" : "", R"(an empty "velocities")"};
}

UnusedValue unusedValueOf(const DeformableDef& deformable) {
    if (deformable.wind != Float3{} && deformable.airDrag == 0) {
        return {"wind", R"(an "air_drag")"};
    }
    return unusedVelocityOf(deformable);
}

UnusedValue unusedValueOf(const FluidDef& fluid) {
    if (!fluid.shape && (fluid.position != Float3{} || fluid.rotation != Rotation{})) {
        return {fluid.position != Float3{} ? "position" : "rotation", R"(a "shape")"};
    }
    if (!fluid.shape && fluid.points.empty() && fluid.velocity != Float3{}) {
        return {"velocity", R"(a "shape" or "points")"};
    }
    return unusedVelocityOf(fluid);
}

UnusedValue unusedValueOf(const DrainDef& drain) {
    return {drain.takesFluid || drain.takesBodies ? "" : "shape", R"("takes_fluid" or "takes_bodies")"};
}

UnusedValue unusedValueOf(const ThrusterDef& thruster, const Scene& scene) {
    return {scene.bodies.at(thruster.body.index).motion == Motion::Dynamic ? "" : "force", "a dynamic body"};
}

UnusedValue unusedValueOf(const AnimationDef& animation, const Scene& scene) {
    return {scene.bodies.at(animation.body.index).motion == Motion::Kinematic ? "" : "keyframes", "a kinematic body"};
}

UnusedValue unusedValueOf(const ReleaseDef& release, const Scene& scene) {
    if (release.time == kUnlimited && release.key == InputKey::None) {
        return {release.body ? "body" : "joint", R"(a "time" or a "key")"};
    }
    return {release.body && !scene.bodies.at(release.body->index).frozen ? "body" : "", R"(a body that is "frozen")"};
}

class UnusedValueList {
public:
    template <class List>
    void addEach(std::string_view what, const List& items, const auto&... scene) {
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (const auto [key, need] = unusedValueOf(items[i], scene...); !key.empty() && ++count_ <= kMostNamed) {
                text_ += fmt::format("{}{} {}: \"{}\" has no effect without {}", text_.empty() ? "warning: " : "; ",
                                     what, i, key, need);
            }
        }
    }

    [[nodiscard]] std::string text() const {
        return count_ > kMostNamed ? fmt::format("{}; and {} more", text_, count_ - kMostNamed) : text_;
    }

private:
    static constexpr std::size_t kMostNamed = 3;

    std::string text_;
    std::size_t count_ = 0;
};

}  // namespace

std::string describeUnusedValues(const Scene& scene) {
    UnusedValueList list;
    list.addEach("body", scene.bodies);
    list.addEach("joint", scene.joints);
    list.addEach("deformable", scene.deformables);
    list.addEach("fluid", scene.fluids);
    list.addEach("drain", scene.drains);
    list.addEach("field", scene.fields);
    list.addEach("thruster", scene.behaviour.thrusters, scene);
    list.addEach("animation", scene.behaviour.animations, scene);
    list.addEach("release", scene.behaviour.releases, scene);
    for (std::size_t i = 0; i < scene.script.size(); ++i) {
        if (const auto* added = std::get_if<AddBodies>(&scene.script[i].action)) {
            list.addEach(fmt::format("cue {}: body", i), added->bodies);
            list.addEach(fmt::format("cue {}: joint", i), added->joints);
        } else if (const auto* set = std::get_if<SetFields>(&scene.script[i].action)) {
            list.addEach(fmt::format("cue {}: field", i), set->fields);
        } else if (const auto* made = std::get_if<AddDeformables>(&scene.script[i].action)) {
            list.addEach(fmt::format("cue {}: deformable", i), made->deformables);
        } else if (const auto* opened = std::get_if<SetDrains>(&scene.script[i].action)) {
            list.addEach(fmt::format("cue {}: drain", i), opened->drains);
        } else {
            list.addEach(fmt::format("cue {}: fluid", i), fluidsAddedBy(scene.script[i].action));
        }
    }
    return list.text();
}

void addWarning(Scene& scene, std::string_view warning) {
    scene.note += fmt::format("{}warning: {}", scene.note.empty() ? "" : "; ", warning);
}

}  // namespace scree
