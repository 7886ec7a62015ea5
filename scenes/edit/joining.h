#pragma once

// Joints, gears, pins and attachments from two clicks. Each function throws InputError, saying what to click instead.

#include "scenes/edit/items.h"

namespace scree {

enum class Connection : std::uint8_t { Weld, Hinge, Slider, Ball, Spring, Rope, Gear };
inline constexpr std::array kConnectionNames{"weld", "hinge", "slider", "ball", "spring", "rope", "gear"};

/// A point on a body's surface, or without a body one that is fixed in the world.
struct Spot {
    std::optional<BodyId> body{};
    Vec3 point{0};
    Vec3 normal{0, 1, 0};
};

/// With both frames at a point of the world, and their X along the axis.
SceneJoint jointBetween(const Scene& scene, JointType type, std::optional<BodyId> a, std::optional<BodyId> b,
                        Vec3 anchor, Vec3 axis);

/// Mounts the second spot's body on the first's, and returns the joint or the coupling. A hinge turns about the second
/// spot's normal, or about the axis of a round body. A slider runs along that normal. A spring and a rope join the two
/// spots themselves, and a gear couples the hinges or sliders that the two bodies have.
ItemRef connect(Scene& scene, Connection connection, const Spot& first, const Spot& second);

/// A speed and a force that suit the joint's bodies.
JointMotor usualMotor(const Scene& scene, const SceneJoint& joint);

/// The points of a deformable that a click near a place means. Near a cloth's corner that is the corner.
u32 pointNear(const DeformableDef& deformable, Vec3 place);
/// Pins the point, or frees it if it was pinned or attached.
void togglePin(DeformableDef& deformable, u32 point);
/// Fastens the point to the spot's body, or pins it if that cannot move. The end of a rope is drawn out to the spot.
void attach(Scene& scene, u32 deformable, u32 point, const Spot& spot);

}  // namespace scree
