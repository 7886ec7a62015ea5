#pragma once

#include "scree/shapes.h"
#include "tests/support/shapes.h"
#include "tests/support/worlds.h"

namespace scree::test {

/// Kinetic and potential, in joules.
inline double energyOf(const BodyDef& def, const BodyState& state, Float3 gravity) {
    if (def.motion != Motion::Dynamic) {
        return 0;
    }
    const MassProperties own = massOf(def);
    const glm::dvec3 spin = glm::inverse(quat(state.rotation) * quat(own.inertiaRotation)) * vec(state.angularVelocity);
    const glm::dvec3 centre = vec(state.position) + quat(state.rotation) * vec(own.centreOfMass);
    const glm::dvec3 velocity = vec(state.velocity);
    return own.mass * (glm::dot(velocity, velocity) / 2 - glm::dot(centre, glm::dvec3(vec(gravity)))) +
           glm::dot(spin, spin * glm::dvec3(vec(own.inertia))) / 2;
}

inline double energyOf(std::span<const BodyDef> defs, std::span<const BodyState> states, Float3 gravity) {
    double sum = 0;
    for (std::size_t i = 0; i < defs.size(); ++i) {
        sum += energyOf(defs[i], states[i], gravity);
    }
    return sum;
}

/// A test builds `scene`, and then starts a world from it.
class BuiltScene : public OnEachBackend {
protected:
    void start(const PhysicsSettings& physics = kAwake) {
        world = std::make_unique<World>(def());
        scene.physics = physics;
        ids = world->reset(physics, scene.bodies, scene.jointDefs(), scene.couplings);
    }

    /// The last body's state.
    BodyState after(std::uint64_t steps) { return allAfter(steps).back(); }

    std::vector<BodyState> allAfter(std::uint64_t steps) {
        world->step(steps);
        world->checkInvariants();
        return world->readBodies();
    }

    double energy() { return energyOf(scene.bodies, world->readBodies(), scene.physics.gravity); }

    void addGround() { scene.bodies.push_back(groundPlane()); }

    /// Between each joint's anchors.
    std::vector<float> gaps() {
        const std::vector<BodyState> states = world->readBodies();
        const auto anchor = [&](std::optional<BodyId> body, const Pose& frame) {
            return vec(
                (body ? composePoses({states[body->index].position, states[body->index].rotation}, frame) : frame)
                    .position);
        };
        std::vector<float> found;
        for (const JointDef& joint : scene.jointDefs()) {
            found.push_back(glm::distance(anchor(joint.bodyA, joint.frameA), anchor(joint.bodyB, joint.frameB)));
        }
        return found;
    }

    Scene scene;
    std::unique_ptr<World> world;
    std::vector<BodyId> ids;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name.
#define SCREE_BUILT_SCENE_SUITE(Suite)       \
    using Suite = ::scree::test::BuiltScene; \
    SCREE_INSTANTIATE_FOR_BACKENDS(Suite)
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace scree::test
