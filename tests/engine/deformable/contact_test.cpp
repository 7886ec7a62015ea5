// Deformables against bodies, each other and themselves.

#include "tests/support/deformables.h"
#include "tests/support/meshes.h"

namespace scree::test {
namespace {

using SoftContact = DeformableTest;
SCREE_INSTANTIATE_FOR_BACKENDS(SoftContact);

constexpr float kPegRadius = 0.2F;

/// It hangs over a peg at the origin, with its ends a metre below and on bodies 1 and 2.
DeformableDef ropeOverPeg() {
    constexpr float kOut = kPegRadius + 0.0105F;
    std::vector<Float3> path{{kOut, -1, 0}};
    for (int i = 0; i <= 32; ++i) {
        path.push_back(toFloat3(Vec3(circleAt(kPi * static_cast<float>(i) / 32), 0) * kOut));
    }
    path.push_back({-kOut, -1, 0});
    DeformableDef rope = makeRopeAlong(path, 0.04F);
    rope.density = 30;
    rope.youngsModulus = 5e7F;
    rope.attachments = {{BodyId{1, 0}, {0}}, {BodyId{2, 0}, {lastPointOf(rope)}}};
    return rope;
}

TEST_P(SoftContact, ACoarseSheetHoldsEveryShape) {
    std::vector<ShapeDef> shapes = everyShape();
    shapes.push_back(makeShape(torusMesh(0.25, 0.08, 12)));
    Random random(1);
    for (const ShapeDef& shape : shapes) {
        DeformableDef sheet = trampoline(3, 0.75F, 0);
        sheet.stretchStiffness = 5000;
        sheet.damping = 0.005F;
        start({sheet}, {{.shape = shape,
                         .position = {0.25F, 0.8F, -0.4F},
                         .rotation = random.rotation(),
                         .linearDamping = 2,
                         .angularDamping = 2,
                         .mass = 10}});
        runFor(3);
        EXPECT_GT(body(0).position.y, boundsOf(0).low.y + 0.05F) << static_cast<int>(shape.type);
        EXPECT_LT(boundsOf(0).low.y, -0.05F);
        EXPECT_LT(speedOf(body(0)), 0.3F);
    }
}

TEST_P(SoftContact, EachKindRestsAtItsThicknessOnEveryFloor) {
    const std::array floors{groundPlane(), flatField(8, 0.4F),
                            BodyDef{boxOf({2, 0.5F, 2}), Motion::Static, {0, -0.5F, 0}},
                            BodyDef{makeShape(boxMesh({2, 0.5F, 2})), Motion::Static, {0, -0.5F, 0}},
                            BodyDef{makeCylinder(2, 0.5F), Motion::Kinematic, {0, -0.5F, 0}}};
    DeformableDef cloth = at({-0.7F, 0.3F, 0}, makeSheet(0.5F, 0.5F, 0.125F));
    cloth.thickness = 0.01F;
    DeformableDef solid = jelly(Vec3(0.15F), 0.15F, 1e6F, {0.7F, 0.4F, 0.1F});
    solid.damping = 0.01F;
    for (const BodyDef& floor : floors) {
        start({cloth, makeRope({0, 0.3F, -0.5F}, {0.1F, 0.3F, 0.5F}, 0.1F), solid}, {floor});
        runFor(1.5F);
        EXPECT_NEAR(boundsOf(0).low.y, 0.005, 0.0005);
        EXPECT_NEAR(boundsOf(0).high.y, 0.005, 0.0005);
        EXPECT_NEAR(boundsOf(1).low.y, 0.01, 0.001);
        EXPECT_NEAR(boundsOf(2).low.y, 0, 0.001);
        EXPECT_LT(fastestPoint(), 0.005);
    }
}

TEST_P(SoftContact, NothingFastPassesThroughAThinWall) {
    for (const ShapeDef& wall : {boxOf({2, 0.001F, 2}), flatField(4, 1).shape}) {
        std::vector things{at({-1, 1, 0}, makeSheet(0.5F, 0.5F, 0.125F), turned(20, kAlongX)),
                           makeRope({0, 1, -0.3F}, {0, 1.2F, 0.3F}, 0.1F), jelly(Vec3(0.1F), 0.1F, 1e7F, {1, 1, 0})};
        for (DeformableDef& thing : things) {
            thing.velocity = {0, -30, 0};
        }
        start(things, {{wall, Motion::Static}}, kWeightless);
        world->step(5);
        for (std::size_t i = 0; i < things.size(); ++i) {
            EXPECT_GT(boundsOf(i).low.y, 0) << i;
        }
    }
}

TEST_P(SoftContact, ASmallFastBallIsCaughtBetweenThePointsOfASheet) {
    start({trampoline(2, 0.25F, 0)},
          {{.shape = ShapeDef::sphere(0.02F), .position = {0.17F, 1, 0.08F}, .velocity = {0, -30, 0}}}, kWeightless);
    runFor(0.5F);
    EXPECT_GT(body(0).position.y, -0.3F);
    EXPECT_LT(speedOf(body(0)), 30);
}

TEST_P(SoftContact, TwoRopesHoldEachOtherBetweenTheirPoints) {
    DeformableDef line = makeRope({-1, 0, 0}, {1, 0, 0}, 0.4F);
    line.pins = {0, lastPointOf(line)};
    DeformableDef strap = makeRope({0.05F, 0.3F, -0.5F}, {0.05F, 0.3F, 0.5F}, 0.34F);
    line.linearDamping = strap.linearDamping = 3;
    start({line, strap});
    runFor(3);
    EXPECT_NEAR(meanOf(1, {1, 2}).position.y - meanOf(0, {2, 3}).position.y, 0.02, 0.004);
}

TEST_P(SoftContact, SheetsStackAtTheirThickness) {
    std::vector<DeformableDef> sheets;
    for (int i = 0; i < 4; ++i) {
        const auto layer = static_cast<float>(i);
        sheets.push_back(at({0, 0.05F + 0.1F * layer, 0}, makeSheet(1 - 0.2F * layer, 1 - 0.2F * layer, 0.1F),
                            turned(7 * layer, kAlongY)));
        sheets.back().thickness = 0.004F;
    }
    start(sheets, {groundPlane()});
    runFor(1);
    for (std::size_t i = 0; i < sheets.size(); ++i) {
        EXPECT_NEAR(meanOf(i).position.y, 0.002 + 0.004 * static_cast<double>(i), 0.001);
    }
    EXPECT_LT(fastestPoint(), 0.01);
}

TEST_P(SoftContact, AFoldedSheetLiesOnItselfUnlessToldNotTo) {
    DeformableDef sheet = makeSheet(1, 0.2F, 0.05F);
    sheet.restPoints = sheet.points;
    for (Float3& point : sheet.points) {
        point = {abs(point.x), 0.03F + 0.05F * point.x, point.z};
    }
    sheet.thickness = 0.01F;
    sheet.bendingStiffness = 0;
    for (const bool touches : {true, false}) {
        sheet.selfCollision = touches;
        start({sheet}, {groundPlane()});
        runFor(1);
        const std::vector<PointState> points = world->readPoints();
        EXPECT_NEAR(points.back().position.y, touches ? 0.015 : 0.005, 0.002);
    }
}

TEST_P(SoftContact, EachKindSticksOrSlidesByCoulombsLaw) {
    DeformableDef solid = jelly({0.2F, 0.05F, 0.2F}, 0.1F, 1e6F, {0, 0.0505F, 2});
    solid.damping = 0.002F;
    for (const Integrator integrator : kIntegrators) {
        std::vector things{at({0, 0.001F, 0}, makeSheet(0.5F, 0.5F, 0.125F)),
                           makeRope({-0.3F, 0.01F, 1}, {0.3F, 0.01F, 1}, 0.1F), solid};
        for (DeformableDef& thing : things) {
            thing.integrator = integrator;
        }
        for (const float slope : {0.45F, 0.7F}) {
            start(things, {groundPlane()}, {.gravity = {slope * kG, -kG, 0}, .sleep = false});
            runFor(1);
            for (std::size_t i = 0; i < things.size(); ++i) {
                EXPECT_NEAR(meanOf(i).position.x, 0.5F * kG * max(slope - 0.5F, 0.0F), slope > 0.5F ? 0.04 : 0.002)
                    << i << " by " << static_cast<int>(integrator);
            }
        }
    }
}

TEST_P(SoftContact, ACrateRestsOnACarpetOrOnRopesAndIsHeldByTheirFriction) {
    const BodyDef crate{.shape = cube(0.25F), .position = {0.02F, 0.4F, 0.03F}};
    start({makeRope({-1, 0.01F, -0.15F}, {1, 0.01F, -0.15F}, 0.05F),
           makeRope({-1, 0.01F, 0.15F}, {1, 0.01F, 0.15F}, 0.05F)},
          onGround({crate}));
    runFor(1);
    EXPECT_NEAR(body(1).position.y, 0.27, 0.001);

    for (const float friction : {0.0F, 0.5F}) {
        DeformableDef carpet = at({0, 0.001F, 0}, makeSheet(1.2F, 1.2F, 0.1F));
        carpet.friction = friction;
        start({carpet}, onGround({crate}));
        runFor(0.27F);
        EXPECT_LT(body(1).position.y, 0.26F) << "it has bounced";
        runFor(1);
        EXPECT_NEAR(body(1).position.y, 0.252, 0.0002);
        EXPECT_LT(fastestPoint(), friction > 0 ? 0.002 : 0.2);
    }
    world->setPhysics({.gravity = {0.4F * kG, -kG, 0}, .sleep = false});
    const float before = body(1).position.x;
    runFor(0.5F);
    EXPECT_NEAR(body(1).position.x, before, 0.002);
}

TEST_P(SoftContact, ATableclothTakesACupAlongOnlyIfItIsPulledSlowly) {
    DeformableDef cloth = at({0, 0.001F, 0}, makeSheet(1.2F, 0.6F, 0.1F));
    cloth.attachments = {{BodyId{2, 0}, pointsAt(cloth, 0, 0.6F)}};
    for (const float speed : {0.2F, 4.0F}) {
        start({cloth}, onGround({{.shape = cube(0.1F), .position = {0, 0.102F, 0.03F}, .mass = 2},
                                 {cube(0.01F), Motion::Kinematic, {0.6F, 0.05F, 0}, {}, {speed, 0, 0}}}));
        runFor(1);
        // The stretched cloth lets it swing by a centimetre. A fast pull drags it for 0.2 s, and it then slides as
        // long.
        EXPECT_NEAR(body(1).position.x, speed < 1 ? speed : 0.5 * kG * square(0.2F), speed < 1 ? 0.02 : 0.05);
    }
}

TEST_P(SoftContact, ACubeThatIsDroppedFlatBouncesWhereItIs) {
    DeformableDef cube = jelly(Vec3(0.2F), 0.1F, 1e6F, {0, 0.7F, 0});
    cube.damping = 0.002F;
    start({cube}, {groundPlane()});
    runFor(1.5F);
    EXPECT_LT(std::hypot(meanOf(0).position.x, meanOf(0).position.z), 0.002F);
}

TEST_P(SoftContact, AGelThatItsWeightCrushesStaysAboveTheFloor) {
    start({jelly(Vec3(0.5F), 0.34F, 1e3F, {0, 0.55F, 0})}, {groundPlane()});
    runFor(1);
    EXPECT_GT(boundsOf(0).low.y, 0);
}

TEST_P(SoftContact, AConveyorAndAPlatformCarryASheet) {
    BodyDef belt{boxOf({5, 0.5F, 1}), Motion::Static, {0, -0.5F, 0}};
    belt.surfaceVelocity = {1, 0, 0};
    const BodyDef platform{boxOf({5, 0.5F, 1}), Motion::Kinematic, {0, -0.5F, 0}, {}, {1, 0.5F, 0}};
    for (const BodyDef& floor : {belt, platform}) {
        start({at({0, 0.01F, 0}, makeSheet(0.5F, 0.5F, 0.125F))}, {floor}, {});
        runFor(1);
        EXPECT_NEAR(meanOf(0).velocity.x, 1, 0.01);
        EXPECT_NEAR(meanOf(0).position.y, floor.velocity.y + 0.001, 0.0005);
    }
}

TEST_P(SoftContact, MomentumIsSharedAndNoEnergyIsMade) {
    for (const Integrator integrator : kIntegrators) {
        for (const float mass : {0.1F, 64.0F, 5000.0F}) {
            DeformableDef shot = jelly(Vec3(0.2F), 0.2F, 1e6F, {-0.6F, 0.05F, 0.03F});
            shot.velocity = {3, 0, 0};
            shot.integrator = integrator;
            start({shot}, {{.shape = cube(0.2F), .mass = mass}}, kWeightless);
            runFor(0.5F);
            EXPECT_NEAR(64 * meanOf(0).velocity.x + mass * body(0).velocity.x, 192, 1) << mass;
            EXPECT_GE(body(0).velocity.x, 0.6F * 192 / (64 + mass)) << mass;
            EXPECT_LT(reading(0).kineticEnergy + reading(0).elasticEnergy + 0.5 * mass * square(speedOf(body(0))), 291);
        }
    }
}

TEST_P(SoftContact, AJellyOnASeeSawWeighsWhatItsMassSays) {
    for (const float counterweight : {7.2F, 8.8F}) {
        DeformableDef load = jelly(Vec3(0.1F), 0.1F, 1e6F, {1, 0.1505F, 0});
        load.damping = 0.01F;
        start({load},
              {{.shape = boxOf({1.2F, 0.05F, 0.2F}), .mass = 5},
               {.shape = cube(0.1F), .position = {-1, 0.15F, 0}, .mass = counterweight}},
              kAwake,
              {{.bodyB = BodyId{0, 0},
                .frameA = {{}, turned(90, kAlongY)},
                .frameB = {{}, turned(90, kAlongY)},
                .limits = joints::hinge()}});
        runFor(0.5F);
        const float inertia = (counterweight + 8) * 1.03F + 5 * 0.48F;
        EXPECT_NEAR(body(0).angularVelocity.z, 0.5F * kG * (counterweight - 8) / inertia, 0.035);
    }
}

TEST_P(SoftContact, ACapstanHoldsByTheExponentialOfItsFriction) {
    const float gain = std::exp(0.3F * kPi);
    DeformableDef rope = ropeOverPeg();
    rope.friction = 0.3F;
    rope.damping = 0.001F;
    for (const float load : {0.85F * gain, 2 * gain}) {
        BodyDef peg{makeCylinder(kPegRadius, 1), Motion::Static, {}, turned(90, kAlongX)};
        peg.friction = 0.3F;
        start({rope}, {peg,
                       {.shape = ShapeDef::sphere(0.05F), .position = rope.points.front(), .mass = load},
                       {.shape = ShapeDef::sphere(0.05F), .position = rope.points.back(), .mass = 1}});
        runFor(0.5F);
        const float lift = 0.125F * kG * max(load - gain, 0.0F) / (load + gain);
        EXPECT_NEAR(body(2).position.y + 1, lift, 0.005 + 0.08 * lift);
    }
}

TEST_P(SoftContact, AWinchLiftsByItsRadius) {
    DeformableDef rope = makeRope({0.21F, 0, 0}, {0.21F, -3, 0}, 0.04F);
    rope.damping = 0.0002F;
    rope.youngsModulus = 5e7F;
    rope.attachments = {{BodyId{0, 0}, {0}}, {BodyId{1, 0}, {lastPointOf(rope)}}};
    start({rope}, {{makeCylinder(0.2F, 0.5F), Motion::Kinematic, {}, turned(90, kAlongX), {}, {0, 0, 3}},
                   {.shape = cube(0.1F), .position = {0.21F, -3.1F, 0}, .linearDamping = 1, .mass = 5}});
    runFor(3);
    EXPECT_NEAR(body(1).position.y + 3.1F, 9 * 0.21F, 0.06);
}

TEST_P(SoftContact, ARopeCarriesAThousandTimesItsMassUnderEveryIntegrator) {
    for (const Integrator integrator : kIntegrators) {
        DeformableDef rope = makeRope({}, {0, -1, 0}, 0.1F);
        rope.youngsModulus = 5e8F;
        rope.pins = {0};
        rope.attachments = {{BodyId{0, 0}, {lastPointOf(rope)}}};
        rope.integrator = integrator;
        start({rope}, {{.shape = cube(0.2F), .position = {0, -1.2F, 0}, .linearDamping = 20, .mass = 100 * kPi}});
        runFor(1);
        EXPECT_NEAR(-1.2F - body(0).position.y, 100 * kG / 5e4F, 0.001) << static_cast<int>(integrator);
    }
}

TEST_P(SoftContact, ARopeThatIsHeldInsideBodiesKeepsItsLength) {
    DeformableDef rope = makeRope({}, {0, -1, 0}, 0.05F);
    rope.pins = {0};
    rope.attachments = {{BodyId{1, 0}, {lastPointOf(rope)}}};
    start({rope}, {{cube(0.22F), Motion::Static},
                   {.shape = ShapeDef::sphere(0.17F), .position = {0, -1, 0}, .linearDamping = 10, .mass = 1}});
    runFor(1);
    EXPECT_NEAR(body(1).position.y, -1, 0.001);
    EXPECT_LT(reading(0).elasticEnergy, 0.01);
}

TEST_P(SoftContact, FiltersAndTriggersLetASheetThrough) {
    DeformableDef ghost = at({0, 0.1F, 0}, makeSheet(0.5F, 0.5F, 0.25F));
    ghost.filter.collidesWith = 2;
    BodyDef zone{cube(0.5F), Motion::Static, {2, 0.5F, 0}};
    zone.trigger = true;
    start({ghost, at({2, 1.1F, 0}, makeSheet(0.5F, 0.5F, 0.25F))}, onGround({zone}));
    runFor(1);
    EXPECT_LT(meanOf(0).position.y, -4);
    EXPECT_NEAR(meanOf(1).position.y, 0.001, 0.0002);
}

TEST_P(SoftContact, ItIsAsStillFarFromTheOrigin) {
    DeformableDef solid = jelly(Vec3(0.25F), 0.25F, 1e6F, {8192, 0.3F, -8192});
    solid.damping = 0.01F;
    start({solid, at({8192, 0.7F, -8192}, makeSheet(0.25F, 0.25F, 0.125F))}, {groundPlane()});
    runFor(2);
    EXPECT_NEAR(meanOf(1).position.y, 0.501, 0.003);
    EXPECT_LT(fastestPoint(), 0.002);
}

}  // namespace
}  // namespace scree::test
