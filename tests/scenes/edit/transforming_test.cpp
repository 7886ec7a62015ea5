#include "scenes/edit/transforming.h"

#include "scenes/edit/copying.h"
#include "scenes/model/geometry_kit.h"
#include "scree/deformable_makers.h"
#include "tests/support/edited_scene.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/shapes.h"

namespace scree::test {
namespace {

TEST(Transforming, AJointGoesWithTheMountedBodyAndNothingJumps) {
    for (const u32 moved : {1U, 2U}) {
        Scene scene = halfCart();
        transform(scene, bodiesAt({moved}), Transformation::moving({0.2F, 1, 0}, turnAbout(kAlongY, 0.1F)));
        EXPECT_THAT(framesOf(scene, scene.joints[0].base)[0].position, IsNear(vec(scene.bodies[2].position), 1e-5F));
        EXPECT_LT(jumpOnPlaying(scene), 1e-4F);
    }
}

TEST(Transforming, ASpringKeepsItsFarEndAndARopeIsDrawnAlong) {
    Scene scene{.bodies = {{.position = {0, 1, 0}}}, .deformables = {makeRope({3, 1, 0}, {0.5F, 1, 0}, 0.25F)}};
    connect(scene, Connection::Spring, {{}, {0, 3.5F, 0}}, spotOn(0, {0, 1.5F, 0}));
    scene.deformables[0].pins = {0};
    scene.deformables[0].attachments = {{{0, 0}, {10}}};
    transform(scene, bodiesAt({0}), Transformation::moving({0, -1, 0}));
    EXPECT_THAT(scene.joints[0].base.frameA.position, IsNear(Vec3(0, 3.5F, 0), 1e-6F));
    EXPECT_FLOAT_EQ(scene.joints[0].range.max, 3);
    EXPECT_THAT(scene.deformables[0].points[0], IsNear(Vec3(3, 1, 0), 1e-6F));
    EXPECT_THAT(scene.deformables[0].points[5], IsNear(Vec3(1.75F, 0.5F, 0), 1e-5F));
    EXPECT_THAT(scene.deformables[0].points[10], IsNear(Vec3(0.5F, 0, 0), 1e-5F));
}

TEST(Transforming, ARopeWithARestShapeIsNotStretchedByTheBodyThatItFollows) {
    Scene scene{.bodies = {{}}, .deformables = {makeRope({3, 0, 0}, {0.5F, 0, 0}, 0.25F)}};
    DeformableDef& rope = scene.deformables[0];
    rope.restPoints = rope.points;
    rope.pins = {0};
    rope.attachments = {{{0, 0}, {10}, {{0.5F, 0, 0}}}};
    transform(scene, bodiesAt({0}), Transformation::moving({-2.5F, 0, 0}));
    EXPECT_NEAR(length(vec(rope.restPoints[10]) - vec(rope.restPoints[0])), 5, 1e-4F);
}

TEST(Transforming, AResizedBodyTravelsAsFarAsBefore) {
    Scene scene{.bodies = {{.motion = Motion::Kinematic}}};
    scene.behaviour.animations = {{.body = {0, 0}, .keyframes = {{.time = 1, .position = Float3{2, 0, 0}}}}};
    resize(scene, bodiesAt({0}), {3, 1, 1});
    EXPECT_EQ(scene.behaviour.animations[0].keyframes[0].position, (Float3{2, 0, 0}));
}

TEST(Transforming, EveryShapeTakesTheSizeThatItsTypeAllows) {
    for (const ShapeDef& shape : everyShape()) {
        Scene scene{.bodies = {{.shape = shape, .rotation = turned(30, {1, 2, 3})}}};
        const Vec3 before = 2.0F * boxAround(scene, bodiesAt({0})).half;
        const float mass = massOf(scene.bodies[0]).mass;
        resize(scene, bodiesAt({0}), 2.0F * before);
        EXPECT_EQ(scene.bodies[0].shape.type, shape.type);
        EXPECT_NEAR(massOf(scene.bodies[0]).mass / mass, 8, 0.01F) << static_cast<int>(shape.type);
        resize(scene, bodiesAt({0}), before * Vec3(2, 3, 2));
        EXPECT_NEAR(2 * boxAround(scene, bodiesAt({0})).half.y / before.y, 3, 0.05F) << static_cast<int>(shape.type);
    }
}

TEST(Transforming, WhatStandsOnTheGroundStaysOnItAndRoundNumbersStayRound) {
    Scene scene{.bodies = onGround({{.position = {0.1F, 0.5F, 0}}})};
    resize(scene, bodiesAt({1}), {3, 0.3F, 1.6F});
    transform(scene, bodiesAt({1}), Transformation::moving({0.2F, 0, 0}));
    EXPECT_EQ(scene.bodies[1].shape.halfExtents, (Float3{1.5F, 0.15F, 0.8F}));
    EXPECT_EQ(scene.bodies[1].position, (Float3{0.3F, 0.15F, 0}));
}

TEST(Transforming, TheMirrorImageOfTwoWheelsCompletesACartThatDrivesStraight) {
    Scene scene = halfCart();
    const ItemSet image = addMirrorImage(scene, bodiesAt({2, 3}), kAlongZ);
    EXPECT_EQ(image.size(), 4);
    EXPECT_EQ(scene.bodies.at(4).position, (Float3{-1, 0.4F, -0.9F}));
    EXPECT_EQ(scene.bodies.at(5).name, "wheel 4");
    scene.heldKeys = {InputKey::Up};
    const BodyState chassis = statesAfter(scene, 180)[1];
    EXPECT_THAT(chassis.velocity, IsNear(Vec3(-2, 0, 0), 0.02F));
    EXPECT_NEAR(chassis.position.z, 0, 0.05F);
}

/// Lopsided shapes, one-sided limits, motors, a thruster and keyframes, none of which touch.
Scene lopsidedMachine() {
    Scene scene = loadScene(dataFile("every-behaviour.json"));
    scene.script.clear();
    scene.emitters.clear();
    scene.heldKeys = {InputKey::W, InputKey::Space};
    scene.bodies.push_back({makeHull({{0, 0, 0}, {1, 0, 0}, {0, 0.5F, 0.1F}, {0.2F, 0, 0.8F}}),
                            Motion::Dynamic,
                            {0, 9, 4},
                            turned(40, {1, 1, 0})});
    scene.bodies.push_back(
        {makeCompound({{cube(0.2F), {{0.5F, 0, 0.1F}, turned(20, {0, 1, 1})}}, {ShapeDef::sphere(0.1F)}}),
         Motion::Dynamic,
         {3, 9, 4}});
    scene.bodies.push_back({.position = {6, 9, 4}, .angularVelocity = {1, 2, 3}});
    scene.joints.push_back(
        jointBetween(scene, JointType::Hinge, {}, BodyId{8, 0}, {0, 9, 4}, glm::normalize(Vec3(1, 0.2F, 1))));
    scene.joints.back().range = {-0.1F, 0.3F};
    scene.joints.push_back(
        jointBetween(scene, JointType::Slider, {}, BodyId{9, 0}, {3, 9, 4}, glm::normalize(Vec3(1, 1, 0))));
    scene.joints.back().range = {-0.2F, 5};
    scene.joints.push_back(
        jointBetween(scene, JointType::General, {}, BodyId{10, 0}, {6, 9, 4}, glm::normalize(Vec3(1, 1, 2))));
    scene.joints.back().base.limits = {
        {false, kAxisX, -0.1F, 0.4F}, {false, kAxisY, -0.3F, 0.2F}, {false, kAxisZ, 0, 0.5F}};
    return scene;
}

TEST(Transforming, ATurnedOrMirroredMachineMovesAsTheImageOfTheOriginal) {
    const Scene original = lopsidedMachine();
    const std::vector<BodyState> before = statesAfter(original, 40);
    for (const Transformation& change :
         {Transformation::mirroring({1, 0, 0}, kAlongX), Transformation::mirroring({0, 0, 2}, kAlongZ),
          Transformation::moving({3, 0, 1}, turnAbout(kAlongY, 1), {1, 0, 0})}) {
        Scene scene = original;
        transform(scene, everythingIn(scene), change);
        const std::vector<BodyState> after = statesAfter(scene, 40);
        for (std::size_t i = 1; i < after.size(); ++i) {
            EXPECT_THAT(after[i].position, IsNear(vec(change.point(before[i].position)), 2e-3F)) << i;
            EXPECT_THAT(after[i].angularVelocity, IsNear(vec(change.spin(before[i].angularVelocity)), 0.05F)) << i;
        }
    }
}

TEST(Transforming, AMirroredBalloonAndMeshAreNotInsideOut) {
    const auto volumeOf = [](const std::vector<Float3>& points, const std::vector<u32>& triangles) {
        float volume = 0;
        for (std::size_t i = 0; i < triangles.size(); i += 3) {
            volume +=
                dot(vec(points[triangles[i]]), cross(vec(points[triangles[i + 1]]), vec(points[triangles[i + 2]]))) / 6;
        }
        return volume;
    };
    const DeformableDef skin = makeCloth(cube(0.5F), 0.5F);
    Scene scene{.bodies = {{makeMesh(skin.points, skin.triangles)}}, .deformables = {skin}};
    flip(scene, everythingIn(scene), kAlongY);
    EXPECT_NEAR(volumeOf(scene.deformables[0].points, scene.deformables[0].triangles), 1, 0.01F);
    EXPECT_NEAR(volumeOf(sourceOf(scene.bodies[0].shape)->points, sourceOf(scene.bodies[0].shape)->triangles), 1,
                0.01F);
}

TEST(Joining, AHingeFindsAWheelsAxleAndTheMiddleOfAFace) {
    Scene scene = halfCart();
    const Pose axle = framesOf(scene, scene.joints[1].base)[0];
    EXPECT_THAT(axle.position, IsNear(Vec3(1, 0.4F, 0.9F), 1e-5F));
    EXPECT_THAT(axesOf(toQuat(axle.rotation)).x, IsNear(kAlongZ, 1e-5F));
    connect(scene, Connection::Hinge, spotOn(1, {0.1F, 0.55F, -0.1F}), spotOn(0, {5, 0, 5}));
    EXPECT_FALSE(scene.joints[2].base.bodyA) << "The ground stands for the world, whichever is clicked first.";
    EXPECT_THAT(scene.joints[2].base.frameA.position, IsNear(Vec3(0, 0.4F, 0), 1e-5F));
}

TEST(Joining, EachKindLeavesWhatItsNameSays) {
    for (const Connection kind : {Connection::Weld, Connection::Hinge, Connection::Slider, Connection::Ball,
                                  Connection::Spring, Connection::Rope}) {
        Scene scene{.bodies = {{.position = {1, 5, 0}, .linearDamping = 2, .angularDamping = 2}}};
        const bool isLine = kind >= Connection::Spring;
        connect(scene, kind, {{}, {1, 7.5F, 0}}, isLine ? spotOn(0, {1, 5.5F, 0}) : spotOn(0, {1.5F, 5, 0}, kAlongX));
        const Vec3 hanging = kind == Connection::Ball
                                 ? Vec3(1.5F, 4.5F, 0)
                                 : Vec3(1, kind == Connection::Spring ? 5 - kG / square(3 * kPi) : 5, 0);
        EXPECT_THAT(statesAfter(scene, 600)[0].position, IsNear(hanging, 0.01F)) << static_cast<int>(kind);
    }
}

TEST(Joining, GearsAndRacksRollOnEachOther) {
    Scene scene{.physics = kWeightless,
                .bodies = {{makeCylinder(1, 0.1F)},
                           {makeCylinder(0.5F, 0.1F), Motion::Dynamic, {1.51F, 0, 0}, turned(180, {1, 0, 0})},
                           {ShapeDef::box({0.1F, 0.1F, 3}), Motion::Dynamic, {2.12F, 0, 0}}}};
    connect(scene, Connection::Hinge, {}, spotOn(0, {0, 0.1F, 0}));
    connect(scene, Connection::Hinge, {}, spotOn(1, {1.5F, 0.1F, 0}));
    EXPECT_THAT([&] { connect(scene, Connection::Gear, spotOn(1, {}), spotOn(2, {})); },
                failsWith("a hinge or a slider"));
    connect(scene, Connection::Slider, {}, spotOn(2, {2.12F, 0, 3}, kAlongZ));
    connect(scene, Connection::Gear, spotOn(0, {}), spotOn(1, {}));
    connect(scene, Connection::Gear, spotOn(1, {}), spotOn(2, {}));
    scene.joints[0].motor = JointMotor{1};
    const std::vector<BodyState> bodies = statesAfter(scene, 30);
    EXPECT_THAT(bodies[1].angularVelocity, IsNear(Vec3(0, -2, 0), 0.01F));
    EXPECT_THAT(bodies[2].velocity, IsNear(Vec3(0, 0, 1), 0.01F));
}

TEST(Joining, ClicksThatCannotMakeAJointAreRefused) {
    Scene scene{.bodies = onGround({{.motion = Motion::Static}, {}})};
    EXPECT_THAT([&] { connect(scene, Connection::Weld, spotOn(2, {}), spotOn(2, {})); }, failsWith("two different"));
    EXPECT_THAT([&] { connect(scene, Connection::Weld, spotOn(0, {}), spotOn(1, {})); }, failsWith("dynamic"));
}

TEST(Joining, APinSnapsToACornerAndASecondClickFreesIt) {
    Scene scene{.bodies = {{}}, .deformables = {makeSheet(2, 2, 0.1F)}};
    DeformableDef& sheet = scene.deformables[0];
    const u32 corner = pointNear(sheet, {0.88F, 0, 0.9F});
    EXPECT_THAT(sheet.points[corner], IsNear(Vec3(1, 0, 1), 1e-5F));
    EXPECT_THAT(sheet.points[pointNear(sheet, {0.51F, 0, 0.29F})], IsNear(Vec3(0.5F, 0, 0.3F), 1e-5F));
    togglePin(sheet, corner);
    EXPECT_THAT(sheet.pins, testing::ElementsAre(corner));
    attach(scene, 0, corner, spotOn(0, {}));
    EXPECT_TRUE(sheet.pins.empty());
    EXPECT_EQ(sheet.attachments.size(), 1);
    togglePin(sheet, corner);
    EXPECT_TRUE(sheet.pins.empty() && sheet.attachments.empty());
}

}  // namespace
}  // namespace scree::test
