#pragma once

#include "scenes/edit/extents.h"
#include "scenes/edit/joining.h"
#include "scree/playback.h"
#include "tests/support/errors.h"
#include "tests/support/worlds.h"

namespace scree::test {

inline ItemSet bodiesAt(std::initializer_list<u32> places) {
    ItemSet items;
    for (const u32 place : places) {
        items.push_back({ItemType::Body, place});
    }
    return items;
}

inline Spot spotOn(u32 body, Vec3 point, Vec3 normal = {0, 1, 0}) {
    return {BodyId{body, 0}, point, normal};
}

MATCHER_P2(IsNear, expected, tolerance, "") {
    *result_listener << "which is (" << arg.x << ", " << arg.y << ", " << arg.z << ")";
    return glm::distance(Vec3(arg.x, arg.y, arg.z), Vec3(expected)) <= tolerance;
}

/// The bodies after so many steps on the CPU, in the scene's order.
inline std::vector<BodyState> statesAfter(const Scene& scene, std::uint64_t steps) {
    validate(scene);
    World world({.backend = BackendChoice::Cpu});
    Playback(world, scene).advance(world, steps);
    return world.readBodies();
}

/// The farthest that a body moves without gravity, which is zero if no joint is strained and nothing overlaps.
inline float jumpOnPlaying(Scene scene) {
    scene.physics.gravity = {};
    float farthest = 0;
    for (const BodyState& body : statesAfter(scene, 20)) {
        farthest = std::max(farthest, glm::distance(vec(body.position), vec(scene.bodies[body.id.index].position)));
    }
    return farthest;
}

/// The ground, a chassis, and at its +Z side two hinged wheels, of which the first has a motor that Up runs.
inline Scene halfCart() {
    Scene scene{.bodies = onGround(
                    {{.shape = ShapeDef::box({1.5F, 0.15F, 0.8F}), .position = {0, 0.4F, 0}, .name = "chassis"}})};
    for (const float x : {-1.0F, 1.0F}) {
        scene.bodies.push_back({.shape = makeCylinder(0.4F, 0.1F),
                                .position = {x, 0.4F, 0.9F},
                                .rotation = turned(90, {1, 0, 0}),
                                .friction = 1,
                                .name = x < 0 ? "wheel" : "wheel 2"});
        connect(scene, Connection::Hinge, spotOn(1, {0, 0.55F, 0}),
                spotOn(countOf(scene, ItemType::Body) - 1, {x + 0.2F, 0.5F, 1}, {0, 0, 1}));
    }
    scene.joints[0].motor = JointMotor{0, 3000};
    scene.behaviour.motorControls = {{{0}, {{InputKey::Up, 5}}}};
    return scene;
}

}  // namespace scree::test
