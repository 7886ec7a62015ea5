#include "scenes/model/spout.h"

#include <gtest/gtest.h>

#include <numbers>

#include "scree/playback.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

class Spouts : public testing::Test {
protected:
    std::uint32_t pouredIn(std::uint64_t steps) {
        Playback(world, scene).advance(world, steps);
        return world.particleCount();
    }

    Scene scene{
        .physics = kWeightless, .fluids = {{.spacing = 0.1F}}, .spouts = {{.radius = 0.15F, .velocity = {3, 0, 4}}}};
    SpoutDef& spout = scene.spouts[0];
    World world{{.backend = BackendChoice::Cpu, .threads = 1}};
};

TEST_F(Spouts, TheFlowIsTheAreaTimesTheSpeedAtAnyTimestep) {
    spout.start = 0.03F;
    spout.stop = 0.44F;  // The jet is then twenty layers and a half long.
    for (const float radius : {0.04F, 0.15F}) {
        for (const int steps : {4, 30, 70}) {
            spout.radius = radius;
            scene.physics.timestep = 0.5F / static_cast<float>(steps);
            EXPECT_NEAR(pouredIn(steps), std::numbers::pi * radius * radius * 2 / 0.001, 0.5)
                << radius << ", " << steps;
        }
    }
}

TEST_F(Spouts, TheJetLeavesTheDiscAtItsVelocity) {
    ASSERT_GT(pouredIn(6), 20);
    for (const ParticleState& particle : world.readParticles()) {
        const glm::vec3 along = vec(spout.velocity) / 5.0F;
        EXPECT_NEAR(glm::dot(vec(particle.position), along), 0.33, 0.25);
        EXPECT_LT(glm::length(glm::cross(vec(particle.position), along)), 0.15);
        EXPECT_LT(glm::distance(vec(particle.velocity), vec(spout.velocity)), 0.05);
    }
}

TEST_F(Spouts, StopAtTheirLimitAndPourNothingIntoABody) {
    spout.limit = 10;
    EXPECT_EQ(pouredIn(10), 10);
    scene.bodies = {{.motion = Motion::Static}};
    EXPECT_EQ(pouredIn(10), 0);
}

TEST_F(Spouts, AStepThatFailsPoursNothingTwice) {
    scene.drains = {{ShapeDef::sphere(0.2F), {{0.3F, 0, 0.4F}, {}}}};
    Playback unbroken(world, scene);
    unbroken.advance(world, 10);
    const std::string hash = world.hash();
    Playback playback(world, scene);
    bool fails = false;
    world.drive({}, [&](std::uint64_t, std::span<Drive>) {
        if (fails) {
            throw Error("this step fails");
        }
    });
    for (int step = 0; step < 10; ++step) {
        fails = true;
        EXPECT_THROW(playback.advance(world), Error);
        fails = false;
        playback.advance(world);
    }
    EXPECT_EQ(world.hash(), hash);
    EXPECT_EQ(playback.spouts(), unbroken.spouts());
}

// A step of so many particles would take minutes, so this runs only the spout.
TEST_F(Spouts, WaitWhileTheWorldHasAllTheParticlesThatItMay) {
    const FluidId lake =
        world.addFluid({.shape = ShapeDef::box({10.25F, 9.3F, 11}), .position = {0, -20, 0}, .spacing = 0.1F});
    ASSERT_EQ(world.particleCount(), kMaxParticles - 8);
    const std::size_t bytes = world.memory().bytes;
    const auto pourHigherUp = [&] {
        spout.centre.y += 1;
        runSpout(spout, world);
    };
    spout.fluid = lake;
    spout.velocity = {0, 0, 15};  // Two or three layers of seven leave in each step.
    spout.limit = 20;
    for (int step = 0; step < 2; ++step) {
        pourHigherUp();
        EXPECT_EQ(world.particleCount(), kMaxParticles);
        EXPECT_EQ(spout.emitted, 8);
    }
    EXPECT_LT(world.memory().bytes, bytes + bytes / 100) << "no room is kept for particles that cannot come";

    ASSERT_GT(world.drain(ShapeDef::plane(), {{0, -11, 0}, {}}), 20);
    const std::uint32_t left = world.particleCount();
    pourHigherUp();
    EXPECT_EQ(world.particleCount(), left + 12) << "it has kept the rest of its own limit";
}

TEST(Drains, TakeOnlyWhatTheyAreToldToAndNoStaticBody) {
    World world({.backend = BackendChoice::Cpu, .threads = 1});
    Scene scene{.physics = kWeightless,
                .bodies = {{.position = {0, -1, 0}},
                           {.position = {0, 9, 0}},
                           {.motion = Motion::Static, .position = {2, -1, 0}}},
                .fluids = {{.points = {{0, -1, 2}, {0, 9, 2}}}}};
    for (const ShapeDef& shape : {ShapeDef::plane(), ShapeDef::box({3, 3, 3}), ShapeDef::capsule(3, 1)}) {
        for (const bool takesFluid : {true, false}) {
            scene.drains = {{shape, {}, takesFluid, !takesFluid}};
            Playback(world, scene).advance(world);
            EXPECT_EQ(world.particleCount(), takesFluid ? 1 : 2);
            EXPECT_EQ(world.bodyCount(), takesFluid ? 3 : 2);
        }
    }
}

}  // namespace
}  // namespace scree::test
