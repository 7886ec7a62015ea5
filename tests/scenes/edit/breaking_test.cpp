// Grouping, fracturing and glueing.

#include "scenes/edit/fracture.h"
#include "scenes/edit/glue.h"
#include "scenes/edit/grouping.h"
#include "scree/deformable_makers.h"
#include "tests/support/edited_scene.h"
#include "tests/support/shapes.h"

namespace scree::test {
namespace {

/// The mass of the dynamic bodies, and its centre.
std::pair<float, Vec3> massAndCentreOf(const Scene& scene) {
    float mass = 0;
    Vec3 moment(0);
    for (const BodyDef& body : scene.bodies) {
        const MassProperties own = body.motion == Motion::Dynamic ? massOf(body) : MassProperties{};
        mass += own.mass;
        moment += own.mass * vec(composePoses(body.pose(), {own.centreOfMass, {}}).position);
    }
    return {mass, moment / mass};
}

TEST(Grouping, AGroupWeighsAsItsMembersAndComesApartAsTheyWere) {
    Scene scene = halfCart();
    scene.bodies[1].colour = 0xFF112233U;
    scene.bodies.push_back({.shape = ShapeDef::sphere(0.3F),
                            .position = {1, 0.85F, 0},
                            .friction = 0.9F,
                            .colour = 0xFFAABBCCU,
                            .mass = 500});
    connect(scene, Connection::Weld, spotOn(1, {}), spotOn(4, {1, 0.55F, 0}));
    scene.behaviour.thrusters = {{{4, 0}, {0, 0.3F, 0}, {}}};
    const auto [mass, centre] = massAndCentreOf(scene);
    const ItemSet grouped = group(scene, bodiesAt({1, 4}));
    EXPECT_EQ(scene.bodies.size(), 4);
    EXPECT_EQ(scene.joints.size(), 2) << "The wheels keep their hinges, and the weld goes.";
    EXPECT_EQ(scene.behaviour.motorControls.size(), 1);
    EXPECT_NEAR(massAndCentreOf(scene).first / mass, 1, 2e-3F);
    EXPECT_THAT(massAndCentreOf(scene).second, IsNear(centre, 2e-3F));
    EXPECT_THAT(poseOf(scene, std::array{ItemRef{ItemType::Thruster, 0}}).position, IsNear(Vec3(1, 1.15F, 0), 1e-5F));
    EXPECT_LT(jumpOnPlaying(scene), 1e-4F);

    ungroup(scene, grouped);
    const BodyDef& ball = scene.bodies.at(4);
    EXPECT_THAT(ball.position, IsNear(Vec3(1, 0.85F, 0), 1e-5F));
    EXPECT_EQ(ball.colour, 0xFFAABBCCU);
    EXPECT_EQ(ball.friction, 0.9F);
    EXPECT_NEAR(massOf(ball).mass, 500, 0.01F);
    for (const SceneJoint& hinge : scene.joints) {
        EXPECT_EQ(hinge.base.bodyA, (BodyId{3, 0}))
            << "They are on the chassis again, though the ball's middle is nearer.";
    }
}

TEST(Grouping, WhatCannotBeDoneIsRefused) {
    Scene scene = halfCart();
    EXPECT_THAT([&] { group(scene, bodiesAt({1})); }, failsWith("two or more"));
    EXPECT_THAT([&] { group(scene, bodiesAt({0, 1})); }, failsWith("plane"));
    EXPECT_THAT([&] { ungroup(scene, bodiesAt({1})); }, failsWith("compound"));
    EXPECT_THAT([&] { fracture(scene, bodiesAt({0}), 5, 1); }, failsWith("select a body"));
    EXPECT_THAT([&] { fracture(scene, bodiesAt({1}), 1'000'000, 1); }, failsWith("2000"));
}

TEST(Fracturing, TheShardsOfEveryShapeFillItAndDoNotOverlap) {
    std::vector<ShapeDef> shapes = everyShape();
    const DeformableDef bent = makeCloth(makeCompound({{cube(0.3F)}, {cube(0.3F), {{1, 0, 0}, {}}}}), 0.6F);
    shapes.push_back(makeMesh(bent.points, bent.triangles));
    for (const ShapeDef& shape : shapes) {
        SCOPED_TRACE(static_cast<int>(shape.type));
        Scene scene{.bodies = {{shape, Motion::Dynamic, {1, 2, 3}, turned(50, {1, 1, 0})}}};
        const auto [mass, centre] = massAndCentreOf(scene);
        EXPECT_EQ(fracture(scene, bodiesAt({0}), 20, 7).size(), 20);
        // A round shape is cut from the polyhedron that draws it.
        const bool isRound =
            shape.type != ShapeType::Box && shape.type != ShapeType::Hull && shape.type != ShapeType::Mesh;
        EXPECT_NEAR(massAndCentreOf(scene).first / mass, 1, isRound ? 0.05F : 1e-3F);
        EXPECT_THAT(massAndCentreOf(scene).second, IsNear(centre, 0.01F));
        EXPECT_LT(jumpOnPlaying(scene), 1e-3F);
    }
}

TEST(Fracturing, TheSameSeedGivesTheSameShardsAndJointsGoToTheNearest) {
    const auto broken = [](u64 seed) {
        Scene scene = halfCart();
        fracture(scene, bodiesAt({1}), 12, seed);
        return scene;
    };
    const Scene scene = broken(3);
    EXPECT_EQ(scene.bodies, broken(3).bodies);
    EXPECT_NE(scene.bodies, broken(4).bodies);
    ASSERT_EQ(scene.joints.size(), 2);
    EXPECT_LT(poseOf(scene, scene.joints[0].base.bodyA).position.x, -0.3F);
    EXPECT_GT(poseOf(scene, scene.joints[1].base.bodyA).position.x, 0.3F);
}

TEST(Glueing, BricksAreWeldedByTheirFacesAndOnlyOnce) {
    Scene scene{.bodies = {{},
                           {.position = {1, 0, 0}},
                           {.position = {0, 1, 0}},
                           {.position = {1, 1, 0}},
                           {.position = {2.005F, 0.5F, 0}},
                           {.position = {0, -1.2F, 0}}}};
    EXPECT_EQ(glue(scene, everythingIn(scene), 1000).size(), 6) << "Not along the diagonals, nor across the gap.";
    std::vector<float> forces;
    std::ranges::transform(scene.joints, std::back_inserter(forces),
                           [](const SceneJoint& weld) { return std::round(weld.base.breakForce); });
    EXPECT_THAT(forces, testing::UnorderedElementsAre(1000, 1000, 1000, 1000, 500, 500));
    EXPECT_TRUE(glue(scene, everythingIn(scene), 1000).empty());
}

TEST(Glueing, AWeldBreaksAtItsStrength) {
    for (const float share : {0.8F, 1.25F}) {
        Scene scene{.bodies = {{.motion = Motion::Static}, {.position = {0, -1, 0}}}};
        glue(scene, everythingIn(scene), share * 1000 * kG);
        EXPECT_EQ(statesAfter(scene, 60)[1].position.y > -1.01F, share > 1);
    }
}

TEST(Glueing, AGluedWallOfShardsStandsUntilItIsStruck) {
    Scene scene{.bodies = onGround({{ShapeDef::box({1.5F, 1, 0.15F}), Motion::Dynamic, {0, 1, 0}}})};
    const ItemSet shards = fracture(scene, bodiesAt({1}), 30, 1);
    EXPECT_GT(glue(scene, shards, 2e5F).size(), 60);
    const auto brokenAfter = [&](std::uint64_t steps) {
        World world({.backend = BackendChoice::Cpu});
        Playback(world, scene).advance(world, steps);
        return std::ranges::count(world.readJoints(), true, &JointReading::broken);
    };
    EXPECT_EQ(brokenAfter(90), 0);
    scene.bodies.push_back(
        {.shape = ShapeDef::sphere(0.25F), .position = {0, 1.2F, 2}, .velocity = {0, 0, -25}, .density = 7800});
    EXPECT_GT(brokenAfter(30), 15);
}

}  // namespace
}  // namespace scree::test
