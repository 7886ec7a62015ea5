#include "app/sandbox/building/markers.h"

#include "app/session/debug_lines.h"

namespace scree {
namespace {

constexpr u32 kSelectedColour = 0xFFFFB24DU;
constexpr u32 kGhostColour = 0xE0FFFFFFU;
constexpr u32 kJointColour = 0xFF2BD9C8U;
constexpr u32 kLimitColour = 0xFFFFE066U;
constexpr u32 kWeldColour = 0xB02BD9C8U;
constexpr u32 kPinColour = 0xFFFF5C8AU;
constexpr u32 kSourceColour = 0xE08FD0FFU;
constexpr u32 kThrustColour = 0xFFFF7A45U;
/// More of a kind than this would hide the scene, and take longer than a frame. Those that are selected count first.
constexpr u32 kMostOfAKind = 1000;

void appendDot(std::vector<Line>& lines, Vec3 point, u32 colour, float width = 8) {
    lines.push_back({point, colour, point, width});
}

/// From the centre out to each end, and round between them.
void appendSector(std::vector<Line>& lines, Vec3 centre, Vec3 axis, Vec3 zero, float from, float to) {
    constexpr int kPieces = 16;
    Vec3 last = centre;
    for (int i = 0; i <= kPieces; ++i) {
        const Vec3 next = centre + turned(turnAbout(axis, glm::mix(from, to, static_cast<float>(i) / kPieces)), zero);
        lines.push_back({std::exchange(last, next), kLimitColour, next});
    }
    lines.push_back({last, kLimitColour, centre});
}

void appendCoil(std::vector<Line>& lines, Vec3 from, Vec3 to, float radius, u32 colour) {
    constexpr int kPieces = 64;
    const Tangents across = tangentsOf(directionOr(to - from, kAlongY));
    Vec3 last = from;
    for (int i = 1; i <= kPieces; ++i) {
        const glm::vec2 around = circleAt(kPi / 4 * static_cast<float>(i)) * (i == kPieces ? 0 : radius);
        const Vec3 next =
            glm::mix(from, to, static_cast<float>(i) / kPieces) + across.u * around.x + across.v * around.y;
        lines.push_back({std::exchange(last, next), colour, next});
    }
}

float markerSizeOf(const Scene& scene, const JointDef& joint) {
    float size = kUnlimited;
    for (const std::optional<BodyId>& body : {joint.bodyA, joint.bodyB}) {
        const float bound = body ? boundOf(scene.bodies[body->index].shape) : 0;
        size = bound > 0 ? min(size, 0.6F * bound) : size;
    }
    return size < kUnlimited ? size : 0.5F;
}

void appendSlider(std::vector<Line>& lines, Vec3 a, Vec3 axis, const JointRange& range, float size, u32 colour) {
    const auto end = [&](float limit) {
        return a + axis * (abs(limit) < kUnlimited ? limit : 4 * size * signOf(limit));
    };
    lines.push_back({end(range.min), colour, end(range.max), 2});
    for (const float limit : {range.min, range.max}) {
        abs(limit) < kUnlimited ? appendRing(lines, end(limit), axis, 0.3F * size, kLimitColour)
                                : appendArrow(lines, end(limit) - axis * (size * signOf(limit)), end(limit), colour);
    }
}

/// Limits are drawn from frame A, and the line to where frame B stands now shows the present angle.
void appendJoint(std::vector<Line>& lines, const Scene& scene, const SceneJoint& joint, u32 colour) {
    const auto [frameA, frameB] = framesOf(scene, joint.base);
    const Vec3 a = toVec3(frameA.position);
    const Vec3 b = toVec3(frameB.position);
    const Axes axes = axesOf(toQuat(frameA.rotation));
    const float size = markerSizeOf(scene, joint.base);
    const JointRange& range = joint.range;
    if (joint.type == JointType::Hinge) {
        appendRing(lines, a, axes.x, 0.6F * size, colour);
        lines.push_back({a - axes.x * size, colour, a + axes.x * size, 2});
        if (range.min > -kUnlimited || range.max < kUnlimited) {
            const float from = range.min > -kUnlimited ? range.min : range.max - kPi;
            appendSector(lines, a, axes.x, axes.y * size, from,
                         clamp(range.max < kUnlimited ? range.max : from + kPi, from, from + 2 * kPi));
            lines.push_back({a, colour, a + axesOf(toQuat(frameB.rotation)).y * size});
        }
        if (joint.motor) {
            appendArrow(lines, a + axes.y * (0.6F * size),
                        a + (axes.y + axes.z * signOf(joint.motor->velocity)) * (0.6F * size), kThrustColour);
        }
    } else if (joint.type == JointType::Slider) {
        appendSlider(lines, a, axes.x, range, size, colour);
    } else if (joint.type == JointType::Distance) {
        range.stiffness < kUnlimited ? appendCoil(lines, a, b, 0.2F * size, colour)
                                     : lines.push_back({a, colour, b, 2});
        appendDot(lines, a, colour, 6);
    } else if (joint.type == JointType::ConeTwist) {
        appendSector(lines, a, axes.y, axes.x * size, -min(joint.swing, kPi), min(joint.swing, kPi));
        appendSector(lines, a, axes.z, axes.x * size, -min(joint.swing, kPi), min(joint.swing, kPi));
    } else if (joint.type == JointType::Ball) {
        appendRing(lines, a, axes.y, 0.3F * size, colour);
        appendRing(lines, a, axes.z, 0.3F * size, colour);
    }
}

void appendHolds(std::vector<Line>& lines, const DeformableDef& deformable) {
    const auto appendPoints = [&](std::span<const u32> points, u32 colour) {
        for (const u32 point : points.first(std::min<std::size_t>(points.size(), kMostOfAKind))) {
            appendDot(lines, toVec3(deformable.points[point]), colour);
        }
    };
    appendPoints(deformable.pins, kPinColour);
    for (const Attachment& attachment : deformable.attachments) {
        appendPoints(attachment.points, kJointColour);
    }
}

/// What an item that is not a body looks like. `colour` is zero unless it is selected.
void appendMarker(std::vector<Line>& lines, const Scene& scene, ItemRef item, u32 colour) {
    const auto either = [&](u32 usual) { return colour != 0 ? colour : usual; };
    const Vec3 at = toVec3(poseOf(scene, {&item, 1}).position);
    const auto draw =
        Overloaded{[&](const SceneJoint& joint) { appendJoint(lines, scene, joint, either(kJointColour)); },
                   [&](const CouplingDef& gear) {
                       const auto end = [&](JointId id) {
                           return toVec3(framesOf(scene, scene.joints[id.serial].base)[1].position);
                       };
                       lines.push_back({end(gear.jointA), either(kLimitColour), end(gear.jointB), 2});
                   },
                   [&](const FieldDef& field) { appendField(lines, field); },
                   [&](const EmitterDef& emitter) {
                       appendRing(lines, at, kAlongY, emitter.radius, either(kSourceColour));
                       appendArrow(lines, at, at - kAlongY * emitter.radius, either(kSourceColour));
                   },
                   [&](const SpoutDef& spout) {
                       appendRing(lines, at, toVec3(spout.velocity), spout.radius, either(kSourceColour));
                       appendArrow(lines, at, at + directionOr(toVec3(spout.velocity), kAlongY) * (3 * spout.radius),
                                   either(kSourceColour));
                   },
                   [&](const DrainDef&) {
                       appendOrientedBox(lines, boxAround(scene, {&item, 1}), either(kSourceColour));
                   },
                   [&](const ThrusterDef& thruster) {
                       const BodyDef& body = scene.bodies[thruster.body.index];
                       const Vec3 way = directionOr(turned(toQuat(body.rotation), toVec3(thruster.force)), kAlongY);
                       appendArrow(lines, at - way * min(boundOf(body.shape), 1.0F), at, either(kThrustColour));
                   },
                   [](const auto&) {}};
    visitList(scene, item.kind, [&](const auto& list) { draw(list[item.place]); });
    const bool isWeld = item.kind == ItemType::Joint && scene.joints[item.place].type == JointType::Fixed;
    const bool isJoint = item.kind <= ItemType::Coupling;
    appendDot(lines, at, either(isWeld ? kWeldColour : (isJoint ? kJointColour : kSourceColour)), isWeld ? 5 : 8);
}

bool hasSurface(ItemType kind) {
    return kind == ItemType::Body || kind == ItemType::Deformable || kind == ItemType::Fluid;
}

void appendKeyframes(std::vector<Line>& lines, const Scene& scene, const AnimationDef& animation) {
    Pose pose = poseOf(scene, animation.body);
    const auto [low, high] = boundsOf(scene.bodies[animation.body.index].shape);
    for (const PoseKeyframe& keyframe : animation.keyframes) {
        const Vec3 from = toVec3(pose.position);
        pose = {keyframe.position.value_or(pose.position), keyframe.rotation.value_or(pose.rotation)};
        lines.push_back({from, kLimitColour, toVec3(pose.position)});
        appendOrientedBox(lines, {composePoses(pose, {toFloat3(0.5F * (low + high)), {}}), 0.5F * (high - low)},
                          kLimitColour & 0x90FFFFFFU, 1);
    }
}

}  // namespace

void appendOrientedBox(std::vector<Line>& lines, const OrientedBox& box, u32 colour, float width) {
    const std::size_t first = lines.size();
    appendBox(lines, -box.half, box.half, colour);
    const Axes axes = axesOf(toQuat(box.pose.rotation));
    for (Line& line : std::span(lines).subspan(first)) {
        line = {toVec3(box.pose.position) + axes.toWorld(line.from), colour,
                toVec3(box.pose.position) + axes.toWorld(line.to), width};
    }
}

void appendGhost(std::vector<Line>& lines, const Scene& part, const Pose& pose) {
    constexpr std::size_t kMostBoxes = 100;
    const ItemSet all = everythingIn(part);
    const auto appendAround = [&](std::span<const ItemRef> items) {
        const OrientedBox box = boxAround(part, items);
        appendOrientedBox(lines, {composePoses(pose, box.pose), box.half}, kGhostColour);
    };
    if (all.size() > kMostBoxes) {
        return appendAround(all);
    }
    for (const ItemRef& item : all) {
        appendAround({&item, 1});
    }
}

const std::vector<Line>& Markers::linesFor(Editor& editor) {
    update(editor);
    return lines_;
}

std::optional<ItemRef> Markers::itemAt(Editor& editor, const Viewport& viewport, glm::vec2 pixel, float tolerance) {
    update(editor);
    std::optional<ItemRef> nearest;
    for (const auto& [item, point] : spots_) {
        const float away =
            glm::distance(viewport.camera.pixelOf(point, viewport.size).value_or(glm::vec2(kFar)), pixel);
        if (away < tolerance) {
            tolerance = away;
            nearest = item;
        }
    }
    return nearest;
}

void Markers::update(Editor& editor) {
    if (std::exchange(changes_, editor.document.changes()) == editor.document.changes()) {
        return;
    }
    const Scene& scene = editor.document.scene();
    const ItemSet& selection = editor.document.selection();
    lines_.clear();
    spots_.clear();
    const auto mark = [&](ItemRef item, u32 colour) {
        appendMarker(lines_, scene, item, colour);
        spots_.emplace_back(item, toVec3(poseOf(scene, {&item, 1}).position));
    };
    for (const ItemType kind : kItemTypes) {
        const std::span<const ItemRef> selected = ofKind(selection, kind);
        for (ItemRef item{kind, 0}; !hasSurface(kind) && item.place < std::min(countOf(scene, kind), kMostOfAKind);
             ++item.place) {
            if (!contains(selection, item)) {
                mark(item, 0);
            }
        }
        const std::size_t most = hasSurface(kind) && selected.size() > kMostOfAKind ? 0 : kMostOfAKind;
        for (const ItemRef& item : selected.first(std::min(selected.size(), most))) {
            hasSurface(kind) ? appendOrientedBox(lines_, boxAround(scene, {&item, 1}), kSelectedColour, 2)
                             : mark(item, kSelectedColour);
        }
    }
    if (selection.size() > kMostOfAKind) {
        appendOrientedBox(lines_, editor.selectedBox(), kSelectedColour, 2);
    }
    for (const DeformableDef& deformable : scene.deformables) {
        appendHolds(lines_, deformable);
    }
    for (const AnimationDef& animation : scene.behaviour.animations) {
        if (containsBody(selection, animation.body)) {
            appendKeyframes(lines_, scene, animation);
        }
    }
}

}  // namespace scree
