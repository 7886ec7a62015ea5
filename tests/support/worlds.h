#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include "scenes/samples/reference_scenes.h"
#include "scree/device.h"
#include "scree/world.h"

namespace scree::test {

inline constexpr float kG = 9.81F;
inline constexpr PhysicsSettings kAwake{.sleep = false};
inline constexpr PhysicsSettings kWeightless{.gravity = {}, .sleep = false};

#define SCREE_SKIP_WITHOUT_GPU()                                  \
    if (!::scree::probeGpu().gpu) {                               \
        GTEST_SKIP() << "no GPU: " << ::scree::probeGpu().whyNot; \
    }

/// Runs each test on the CPU, and on the GPU where there is one.
class OnEachBackend : public testing::TestWithParam<BackendChoice> {
protected:
    void SetUp() override {
        if (GetParam() == BackendChoice::Cuda) {
            SCREE_SKIP_WITHOUT_GPU();
        }
    }

    static WorldDef def() { return {.backend = GetParam()}; }

    static std::vector<BodyState> simulate(const std::vector<BodyDef>& bodies, std::uint64_t steps,
                                           const PhysicsSettings& physics = kAwake) {
        World world(def());
        world.reset(physics, bodies);
        world.step(steps);
        world.checkInvariants();
        return world.readBodies();
    }

    /// The farthest that any body gets from where it began.
    static float driftOf(const std::vector<BodyDef>& bodies, std::uint64_t steps,
                         const PhysicsSettings& physics = kAwake);
};

#define SCREE_INSTANTIATE_FOR_BACKENDS(Suite)                                                   \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(BackendChoice::Cpu, BackendChoice::Cuda), \
                             [](const auto& run) { return run.param == BackendChoice::Cpu ? "Cpu" : "Gpu"; })

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name.
#define SCREE_ON_EACH_BACKEND(Suite)            \
    using Suite = ::scree::test::OnEachBackend; \
    SCREE_INSTANTIATE_FOR_BACKENDS(Suite)

// NOLINTEND(bugprone-macro-parentheses)

inline glm::vec3 vec(Float3 v) {
    return {v.x, v.y, v.z};
}
inline glm::quat quat(Rotation q) {
    return {q.w, q.x, q.y, q.z};
}
inline float speedOf(const BodyState& body) {
    return glm::length(vec(body.velocity));
}
inline Rotation turned(float degrees, glm::vec3 axis) {
    const glm::quat q = glm::angleAxis(glm::radians(degrees), glm::normalize(axis));
    return {q.x, q.y, q.z, q.w};
}
inline ShapeDef cube(float half) {
    return ShapeDef::box({half, half, half});
}
inline std::vector<BodyDef> onGround(std::vector<BodyDef> bodies) {
    bodies.insert(bodies.begin(), groundPlane());
    return bodies;
}

inline float OnEachBackend::driftOf(const std::vector<BodyDef>& bodies, std::uint64_t steps,
                                    const PhysicsSettings& physics) {
    float farthest = 0;
    for (const BodyState& body : simulate(bodies, steps, physics)) {
        const float moved = glm::distance(vec(body.position), vec(bodies[body.id.index].position));
        farthest = moved <= farthest ? farthest : moved;  // A NaN wins.
    }
    return farthest;
}

/// A small heap of every shape, which lands within a second.
inline Scene smallHeap(std::uint64_t seed = 1) {
    return makePile(4, 4, PileShapes::Mixed, seed);
}

inline std::string hashAfter(const WorldDef& def, const Scene& scene, std::uint64_t steps) {
    World world(def);
    world.reset(scene.physics, scene.bodies);
    world.step(steps);
    world.checkInvariants();
    return world.hash();
}

}  // namespace scree::test
