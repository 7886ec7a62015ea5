#include "scenes/model/actuation.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "scenes/model/geometry_kit.h"
#include "scree/shapes.h"

namespace scree {
namespace {

bool isHeld(InputKey key, std::span<const InputKey> held) {
    return key != InputKey::None && std::ranges::count(held, key) > 0;
}

/// Two neighbouring keyframes, and how far a time lies from the first to the second.
template <class Keyframe>
struct KeyframeSpan {
    const Keyframe& from;
    const Keyframe& to;
    float share;
};

/// The track must have a keyframe.
template <class Track>
auto spanAt(const Track& track, double time) {
    using Keyframe = typename decltype(track.keyframes)::value_type;
    const double period = track.keyframes.back().time;
    time -= track.start;
    time = track.loop && period > 0 && time > period ? std::fmod(time, period) : time;
    const auto next = std::ranges::upper_bound(track.keyframes, time, {}, &Keyframe::time);
    const Keyframe& from = next == track.keyframes.begin() ? *next : next[-1];
    const Keyframe& to = next == track.keyframes.end() ? from : *next;
    return KeyframeSpan<Keyframe>{from, to,
                                  &from == &to ? 0 : static_cast<float>((time - from.time) / (to.time - from.time))};
}

/// Turns the short way round at an even rate. Unlike glm::slerp, it gives the same bits on every system.
Quat turnBetween(Quat from, Quat to, float share) {
    const Quat between = compose(to, inverse(from));
    const Vec3 axis = Vec3{between.x, between.y, between.z} * signOf(between.w);
    const float angle = 2 * angleOf(length(axis), abs(between.w));
    return unit(compose(turnAbout(directionOr(axis, kAlongX), share * angle), from));
}

Pose poseAt(const AnimationDef& animation, double time) {
    const auto [from, to, linear] = spanAt(animation, time);
    const float share = animation.smooth ? linear * linear * (3 - 2 * linear) : linear;
    const Vec3 first = toVec3(from.position.value_or(Float3{}));
    return {toFloat3(mad(toVec3(to.position.value_or(Float3{})) - first, share, first)),
            toRotation(turnBetween(unit(toQuat(from.rotation.value_or(Rotation{}))),
                                   unit(toQuat(to.rotation.value_or(Rotation{}))), share))};
}

void runReleases(std::vector<ReleaseDef>& releases, std::span<const InputKey> held, double time, World& world) {
    const auto isDue = [&](const ReleaseDef& release) { return release.time <= time || isHeld(release.key, held); };
    if (std::ranges::none_of(releases, isDue)) {
        return;
    }
    world.awaitSteps();
    std::vector<BodyId> bodies;
    std::vector<JointId> joints;
    for (const ReleaseDef& release : releases) {
        const BodyId body = release.body.value_or(kNoBody);
        if (isDue(release) && release.joint && world.contains(*release.joint)) {
            joints.push_back(*release.joint);
        } else if (isDue(release) && world.contains(body) && world.definitionOf(body).frozen) {
            bodies.push_back(body);
        }
    }
    std::ranges::sort(bodies, {}, &BodyId::index);
    bodies.erase(std::unique(bodies.begin(), bodies.end()), bodies.end());
    if (!bodies.empty()) {
        std::vector<BodyDef> released = world.describeBodies(bodies);
        for (BodyDef& body : released) {
            body.frozen = false;
        }
        world.changeBodies(bodies, released);
    }
    if (!joints.empty()) {
        world.removeJoints(joints);
    }
    std::erase_if(releases, isDue);
}

void runMotors(std::span<const MotorControl> controls, std::span<const InputKey> held, double time, World& world) {
    if (controls.empty()) {
        return;
    }
    world.awaitSteps();  // A step in flight may still remove a body, and its joints.
    std::vector<JointDriveChange> changes;
    for (const MotorControl& control : controls) {
        float velocity = 0;
        if (!control.keyframes.empty()) {
            const auto [from, to, share] = spanAt(control, time);
            velocity = mad(to.velocity - from.velocity, share, from.velocity);
        }
        bool isOn = !control.coast || velocity != 0;
        for (const auto& [key, added] : control.keys) {
            velocity += isHeld(key, held) ? added : 0;
            isOn = isOn || isHeld(key, held);
        }
        if (world.contains(control.joint)) {
            changes.push_back(
                {.joint = control.joint,
                 .velocity = velocity,
                 .damping = control.coast ? std::optional(isOn ? joints::motor(0, 0).damping : 0) : std::nullopt});
        }
    }
    world.setJointDrives(changes);
}

bool movesAs(const World& world, BodyId id, Motion motion) {
    return world.contains(id) && world.definitionOf(id).presentMotion() == motion;
}

/// By the index in each body's id.
using DrivesByBody = std::map<std::uint32_t, std::pair<BodyId, Drive>>;

/// A body whose thrusters are off is listed too, so that a key's press does not change the list.
void addThrusts(DrivesByBody& drives, std::span<const ThrusterDef> thrusters, std::span<const InputKey> held,
                double time, World& world) {
    std::vector<const ThrusterDef*> firing;
    std::vector<BodyId> bodies;
    for (const ThrusterDef& thruster : thrusters) {
        const bool fires = thruster.start <= time && time < thruster.stop && isSwitchedOn(thruster.key, held);
        if (fires) {
            world.awaitSteps();
        }
        if (movesAs(world, thruster.body, Motion::Dynamic)) {
            drives[thruster.body.index].first = thruster.body;
            if (fires) {
                firing.push_back(&thruster);
                bodies.push_back(thruster.body);
            }
        }
    }
    const std::vector<BodyState> states = bodies.empty() ? std::vector<BodyState>() : world.readBodies(bodies);
    for (std::size_t i = 0; i < firing.size(); ++i) {
        const Axes axes = axesOf(toQuat(states[i].rotation));
        const Vec3 force = axes.toWorld(toVec3(firing[i]->force));
        const Vec3 arm =
            axes.toWorld(toVec3(firing[i]->point) - toVec3(massOf(world.definitionOf(bodies[i])).centreOfMass));
        Drive& drive = drives[bodies[i].index].second;
        drive.force = toFloat3(toVec3(drive.force) + force);
        drive.torque = toFloat3(toVec3(drive.torque) + cross(arm, force));
    }
}

}  // namespace

bool isSwitchedOn(InputKey key, std::span<const InputKey> held) {
    return key == InputKey::None || isHeld(key, held);
}

void DriveFeed::feed(World& world, std::vector<BodyId> bodies, std::vector<Drive> drives) {
    std::shared_ptr<std::vector<Drive>> waiting = waiting_.lock();
    if (!bodies.empty() && (!waiting || world_ != &world || bodies_ != bodies)) {
        waiting = std::make_shared<std::vector<Drive>>();
        // A step that was not fed belongs to another scene, or to a time before these bodies, so the list then goes.
        world.drive(bodies, [&world, waiting](std::uint64_t /*step*/, std::span<Drive> asked) {
            if (waiting->empty()) {
                return world.stopDriving();
            }
            std::ranges::copy(std::exchange(*waiting, {}), asked.begin());
        });
        world_ = &world;
        bodies_ = std::move(bodies);
        waiting_ = waiting;
    }
    if (waiting) {
        *waiting = std::move(drives);
    }
}

void actuate(Behaviour& behaviour, std::span<const InputKey> held, World& world, DriveFeed& feed) {
    const double timestep = world.physics().timestep;
    const double middle = (static_cast<double>(world.stepsQueued()) + 0.5) * timestep;
    runReleases(behaviour.releases, held, middle, world);
    runMotors(behaviour.motorControls, held, middle, world);

    DrivesByBody byBody;
    addThrusts(byBody, behaviour.thrusters, held, middle, world);
    for (const AnimationDef& animation : behaviour.animations) {
        if (movesAs(world, animation.body, Motion::Kinematic) && !animation.keyframes.empty()) {
            byBody[animation.body.index] = {animation.body, {.target = poseAt(animation, middle + timestep / 2)}};
        }
    }
    std::vector<BodyId> bodies;
    std::vector<Drive> drives;
    for (const auto& [index, driven] : byBody) {
        bodies.push_back(driven.first);
        drives.push_back(driven.second);
    }
    feed.feed(world, std::move(bodies), std::move(drives));
}

}  // namespace scree
