#include "scenes/edit/joining.h"

#include <fmt/format.h>

#include <algorithm>

#include "scenes/edit/extents.h"
#include "scenes/edit/transformation.h"
#include "scenes/model/deformable_parts.h"
#include "scenes/model/geometry_kit.h"

namespace scree {
namespace {

bool isDynamic(const Scene& scene, std::optional<BodyId> body) {
    return body && scene.bodies[body->index].motion == Motion::Dynamic;
}

float massOf(const Scene& scene, std::optional<BodyId> body) {
    return isDynamic(scene, body) ? massOf(scene.bodies[body.value().index]).mass : kUnlimited;
}

/// The ground stands for the world, so that a part which is joined to it can be taken to any scene.
Spot offThePlane(const Scene& scene, Spot spot) {
    if (spot.body && scene.bodies[spot.body->index].shape.type == ShapeType::Plane) {
        spot.body.reset();
    }
    return spot;
}

/// The axis points along the world's nearest one, so that the wheels on both sides of a cart turn the same way.
Vec3 withUsualSense(Vec3 axis) {
    return axis *
           signOf(std::ranges::max(std::array{axis.x, axis.y, axis.z}, {}, [](float part) { return abs(part); }));
}

/// A round body turns about its own axis. On any other, a click near the middle of a face means the middle.
std::pair<Vec3, Vec3> axleAt(const Scene& scene, const Spot& spot) {
    if (!spot.body) {
        return {spot.point, spot.normal};
    }
    const ItemRef item{ItemType::Body, spot.body->index};
    const OrientedBox box = boxAround(scene, {&item, 1});
    const Vec3 centre = toVec3(box.pose.position);
    const ShapeType type = scene.bodies[item.place].shape.type;
    if (type >= ShapeType::Capsule && type <= ShapeType::TaperedCapsule) {
        return {centre, axesOf(toQuat(box.pose.rotation)).y};
    }
    const Axes axes = axesOf(toQuat(box.pose.rotation));
    Vec3 offset = axes.toLocal(spot.point - centre);
    const Vec3 normal = abs(axes.toLocal(spot.normal));
    for (int axis = 0; axis < 3; ++axis) {
        constexpr float kSnappedShare = 0.25F;
        const bool isCentred = abs(offset[axis]) < kSnappedShare * box.half[axis] || normal[axis] > 0.999F;
        offset[axis] = isCentred || type == ShapeType::Sphere ? 0 : offset[axis];
    }
    return {centre + axes.toWorld(offset), spot.normal};
}

/// A spring holds its load at about this frequency, and a little damping lets it settle.
SceneJoint lineBetween(const Scene& scene, bool isSpring, const Spot& first, const Spot& second) {
    constexpr float kRadiansPerSecond = 2 * kPi * 1.5F;
    constexpr float kDampingRatio = 0.1F;
    SceneJoint joint = jointBetween(scene, JointType::Distance, first.body, second.body, first.point, kAlongX);
    joint.base.frameB = tidied(relativePose(poseOf(scene, second.body), {toFloat3(second.point), {}}));
    joint.base.collide = true;
    const float reach = length(second.point - first.point);
    const float mass = min(min(massOf(scene, first.body), massOf(scene, second.body)), 1e9F);
    joint.range = isSpring ? JointRange{reach, reach, mass * square(kRadiansPerSecond),
                                        2 * kDampingRatio * mass * kRadiansPerSecond}
                           : JointRange{0, reach};
    return joint;
}

/// The newest hinge or slider that the body is mounted by.
u32 axleOf(const Scene& scene, const Spot& spot) {
    for (const auto end : {&JointDef::bodyB, &JointDef::bodyA}) {
        for (auto place = static_cast<u32>(scene.joints.size()); spot.body && place-- > 0;) {
            const SceneJoint& joint = scene.joints[place];
            if (joint.base.*end == spot.body && (joint.type == JointType::Hinge || joint.type == JointType::Slider)) {
                return place;
            }
        }
    }
    throw InputError("a gear couples two bodies that each have a hinge or a slider; give them those first");
}

/// How fast the body's rim moves toward `way` at the side that faces `other`, for a unit of the joint's speed.
Vec3 rimVelocity(const Scene& scene, u32 joint, BodyId body, Vec3 other) {
    const Pose frame = framesOf(scene, scene.joints[joint].base)[1];
    const Vec3 axis = axesOf(toQuat(frame.rotation)).x * (scene.joints[joint].base.bodyB == body ? 1.0F : -1.0F);
    if (scene.joints[joint].type == JointType::Slider) {
        return axis;
    }
    const Vec3 out = directionOr(perpendicular(other - toVec3(frame.position), axis), tangentsOf(axis).u);
    const float radius =
        reachAlong(scene, std::array{ItemRef{ItemType::Body, body.index}}, out) - dot(toVec3(frame.position), out);
    return cross(axis, out) * radius;
}

/// The rims roll on each other.
CouplingDef gearBetween(const Scene& scene, const Spot& first, const Spot& second) {
    const u32 a = axleOf(scene, first);
    const u32 b = axleOf(scene, second);
    if (a == b) {
        throw InputError("those two bodies share their joint; a gear needs one for each");
    }
    const auto middleOf = [&](const Spot& spot) { return toVec3(poseOf(scene, spot.body).position); };
    const Vec3 rimA = rimVelocity(scene, a, first.body.value(), middleOf(second));
    const Vec3 rimB = rimVelocity(scene, b, second.body.value(), middleOf(first));
    return {{a}, {b}, tidied(Vec3(signOf(dot(rimA, rimB)) * length(rimA) / max(length(rimB), 1e-6F))).x};
}

void letGo(DeformableDef& deformable, u32 point) {
    std::erase(deformable.pins, point);
    for (Attachment& attachment : deformable.attachments) {
        const auto place = std::ranges::find(attachment.points, point) - attachment.points.begin();
        if (std::erase(attachment.points, point) > 0 && !attachment.anchors.empty()) {
            attachment.anchors.erase(attachment.anchors.begin() + place);
        }
    }
    std::erase_if(deformable.attachments, [](const Attachment& attachment) { return attachment.points.empty(); });
}

}  // namespace

SceneJoint jointBetween(const Scene& scene, JointType type, std::optional<BodyId> a, std::optional<BodyId> b,
                        Vec3 anchor, Vec3 axis) {
    const Pose frame{toFloat3(anchor), turnFromTo(kAlongX, axis)};
    return {type, {a, b, tidied(relativePose(poseOf(scene, a), frame)), tidied(relativePose(poseOf(scene, b), frame))}};
}

ItemRef connect(Scene& scene, Connection connection, const Spot& first, const Spot& second) {
    Spot base = offThePlane(scene, first);
    Spot mounted = offThePlane(scene, second);
    if (base.body == mounted.body) {
        throw InputError("click two different bodies, or the ground and a body");
    }
    if (!isDynamic(scene, base.body) && !isDynamic(scene, mounted.body)) {
        throw InputError("neither of those can move; one end of a joint must be a dynamic body");
    }
    if (connection == Connection::Gear) {
        const CouplingDef gear = gearBetween(scene, base, mounted);
        scene.couplings.push_back(gear);
        return lastItems(scene, ItemType::Coupling, 1)[0];
    }
    if (!isDynamic(scene, mounted.body)) {
        std::swap(base, mounted);
    }
    SceneJoint joint;
    if (connection == Connection::Spring || connection == Connection::Rope) {
        joint = lineBetween(scene, connection == Connection::Spring, base, mounted);
    } else {
        constexpr std::array kTypes{JointType::Fixed, JointType::Hinge, JointType::Slider, JointType::Ball};
        const bool hasAxis = connection == Connection::Hinge || connection == Connection::Slider;
        const auto [anchor, axis] = hasAxis ? axleAt(scene, mounted) : std::pair(mounted.point, mounted.normal);
        joint = jointBetween(scene, kTypes.at(static_cast<std::size_t>(connection)), base.body, mounted.body, anchor,
                             withUsualSense(axis));
    }
    joint.base.name = kConnectionNames.at(static_cast<std::size_t>(connection));
    scene.joints.push_back(std::move(joint));
    const ItemSet made = lastItems(scene, ItemType::Joint, 1);
    makeNamesUnique(scene, made);
    return made[0];
}

JointMotor usualMotor(const Scene& scene, const SceneJoint& joint) {
    float weight = 0;
    for (const std::optional<BodyId>& body : {joint.base.bodyA, joint.base.bodyB}) {
        weight += isDynamic(scene, body) ? min(10 * massOf(scene, body), 1e12F) : 0;
    }
    const std::optional<BodyId> moved = joint.base.bodyB ? joint.base.bodyB : joint.base.bodyA;
    const float size = boundOf(scene.bodies[moved.value().index].shape);
    // That lifts both bodies by the rim of the one that turns, and so drives a cart without throwing it over.
    const float force = joint.type == JointType::Hinge ? 0.5F * weight * size : 2 * weight;
    return {joint.type == JointType::Hinge ? 5.0F : 1.0F, std::stof(fmt::format("{:.2g}", max(force, 1e-6F)))};
}

u32 pointNear(const DeformableDef& deformable, Vec3 place) {
    constexpr float kEndShare = 0.08F;
    const std::vector<Float3>& points = deformable.points;
    Footprint box;
    std::ranges::for_each(points, [&](Float3 point) { box.add(point, 0); });
    const auto distance = [&](u32 i) { return length(toVec3(points[i]) - place); };
    // Of the points within reach, one that lies at the box's corner or end is taken before the nearest.
    const float reach = kEndShare * length(box.high - box.low);
    u32 best = 0;
    const auto rankOf = [&](u32 i) {
        const Vec3 inset = min(toVec3(points[i]) - box.low, box.high - toVec3(points[i]));
        const bool isEnd =
            deformable.type == DeformableType::Rope ? i == 0 || i + 1 == points.size() : largest(inset) < 0.01F * reach;
        return std::pair(!isEnd || distance(i) > reach, distance(i));
    };
    for (u32 i = 1; i < points.size(); ++i) {
        best = rankOf(i) < rankOf(best) ? i : best;
    }
    return best;
}

void togglePin(DeformableDef& deformable, u32 point) {
    const std::vector<Attachment> attachments = deformable.attachments;
    const std::size_t pins = deformable.pins.size();
    letGo(deformable, point);
    if (deformable.pins.size() == pins && deformable.attachments == attachments) {
        pinInstead(deformable, {.points = {point}});
    }
}

void attach(Scene& scene, u32 deformable, u32 point, const Spot& spot) {
    DeformableDef& own = scene.deformables.at(deformable);
    letGo(own, point);
    if (own.type == DeformableType::Rope && (point == 0 || point + 1 == own.points.size())) {
        const Vec3 shift = spot.point + spot.normal * own.radius - toVec3(own.points[point]);
        for (u32 i = 0; i < own.points.size(); ++i) {
            const float along = static_cast<float>(i) / static_cast<float>(own.points.size() - 1);
            own.points[i] = tidied(toVec3(own.points[i]) + shift * (point == 0 ? 1 - along : along));
        }
    }
    if (spot.body && scene.bodies[spot.body->index].motion != Motion::Static) {
        own.attachments.push_back({*spot.body, {point}});
    } else {
        pinInstead(own, {.points = {point}});
    }
}

}  // namespace scree
