// A material's numbers against closed forms.

#include "tests/support/deformables.h"
#include "tests/support/errors.h"

namespace scree::test {
namespace {

using Elasticity = DeformableTest;
SCREE_INSTANTIATE_FOR_BACKENDS(Elasticity);

TEST_P(Elasticity, ASpringKeepsTimeUnderEveryIntegrator) {
    for (const Integrator integrator : kIntegrators) {
        start({{.type = DeformableType::Springs,
                .points = {{0, 0, 0}, {1.2F, 0, 0}},
                .springs = {0, 1},
                .masses = {1, 2},
                .restPoints = {{0, 0, 0}, {1, 0, 0}},
                .pins = {0},
                .stiffness = 8 * square(kPi),
                .integrator = integrator}},
              {}, kWeightless);
        runFor(2.25F);
        EXPECT_EQ(reading(0).integrator, integrator);
        EXPECT_NEAR(meanOf(0, {1}).position.x, 1, integrator == Integrator::Rk4 ? 1e-5 : 1e-3);
        EXPECT_NEAR(reading(0).kineticEnergy + reading(0).elasticEnergy, 0.16 * square(kPi), 0.005);
    }
}

TEST_P(Elasticity, ABarStretchesByItsModulusFromAKilopascalToAHundredMegapascals) {
    for (const float modulus : {1e3F, 1e5F, 1e8F}) {
        for (const Integrator integrator : {Integrator::Auto, Integrator::Implicit}) {
            const float size = modulus < 1e4F ? 0.1F : 1;
            DeformableDef bar = jelly(Vec3{0.1F, 0.5F, 0.1F} * size, 0.2F * size, modulus);
            bar.pins = pointsAt(bar, 1, 0.5F * size);
            bar.poissonRatio = 0;
            bar.linearDamping = 25;
            bar.gravityFactor = min(0.01F * modulus / (1000 * kG * size), 10.0F);
            bar.integrator = integrator;
            start({bar});
            runFor(1);
            const float stretch = 1000 * kG * bar.gravityFactor * size * size / (2 * modulus);
            EXPECT_NEAR(-0.5F * size - meanOf(0, pointsAt(bar, 1, -0.5F * size)).position.y, stretch, 0.03 * stretch)
                << modulus;
        }
    }
}

TEST_P(Elasticity, AGelSlumpsUnderItsWeightAndKeepsItsVolume) {
    DeformableDef gel = jelly(Vec3(0.01F), 0.005F, 1e3F, {0, 0.0101F, 0});
    gel.poissonRatio = 0.45F;
    gel.friction = 0;
    gel.damping = 0.01F;
    start({gel}, {groundPlane()});
    runFor(0.5F);
    const auto middleOf = [&](int axis, float value) { return meanOf(0, pointsAt(gel, axis, value)).position; };
    const float height = middleOf(1, 0.0201F).y - middleOf(1, 0.0001F).y;
    const float strain = 1000 * kG * 0.01F / 1e3F;
    EXPECT_NEAR(1 - height / 0.02F, strain, 0.15 * strain);
    EXPECT_NEAR(height * square(middleOf(0, 0.01F).x - middleOf(0, -0.01F).x), 8e-6 * (1 - 0.1 * strain), 1.6e-7);
    EXPECT_LT(fastestPoint(), 1e-3);
}

TEST_P(Elasticity, ASolidRecoversFromBeingTurnedInsideOut) {
    for (const Integrator integrator : kIntegrators) {
        DeformableDef cube = jelly(Vec3(0.5F), 0.5F, 1e5F);
        cube.restPoints = cube.points;
        for (Float3& point : cube.points) {
            point.y *= -0.3F;
        }
        cube.linearDamping = 6;
        cube.selfCollision = false;
        cube.integrator = integrator;
        start({cube}, {}, kWeightless);
        runFor(3);
        EXPECT_LT(reading(0).elasticEnergy, 0.1);
    }
}

TEST_P(Elasticity, DampingLeavesSpinAlone) {
    for (const Integrator integrator : kIntegrators) {
        DeformableDef cube = jelly(Vec3(0.5F), 0.5F, 1e6F);
        for (const Float3 point : cube.points) {
            cube.velocities.push_back(toFloat3(cross(Vec3{0, 3, 0}, vec(point))));
        }
        cube.damping = 0.01F;
        cube.integrator = integrator;
        start({cube}, {}, kWeightless);
        const double before = reading(0).kineticEnergy;
        runFor(2);
        EXPECT_NEAR(reading(0).kineticEnergy, before, 0.01 * before);
    }
}

TEST_P(Elasticity, ClothStretchesAlikeAtAnyResolution) {
    for (const float spacing : {0.25F, 0.05F}) {
        DeformableDef cloth = at(Vec3(0), makeSheet(0.5F, 1, spacing), turned(90, kAlongX));
        cloth.pins = pointsAt(cloth, 1, 0.5F);
        cloth.stretchStiffness = 50;
        cloth.poissonRatio = 0;
        cloth.linearDamping = 20;
        start({cloth});
        runFor(1);
        EXPECT_NEAR(-0.5F - meanOf(0, pointsAt(cloth, 1, -0.5F)).position.y, 0.2 * kG / 100, 0.0006) << spacing;
    }
}

/// Two pinned rows clamp each midway between them.
TEST_P(Elasticity, ARopeAndAStripDroopAsCantilevers) {
    DeformableDef rope = makeRope({-0.05F, 0, 1}, {1, 0, 1}, 0.05F);
    rope.pins = {0, 1};
    rope.bendingStiffness = 20;
    DeformableDef strip = at({0.45F, 0, 0}, makeSheet(1.1F, 0.2F, 0.1F));
    strip.pins = pointsInBox(strip, {-1, -1, -1}, {0.01F, 1, 1});
    strip.bendingStiffness = 10;
    strip.poissonRatio = 0;
    rope.linearDamping = strip.linearDamping = 30;
    start({rope, strip});
    runFor(1);
    const double ofRope = 1000 * kPi * 1e-4 * kG * std::pow(1.025, 4) / (8 * 20);
    const double ofStrip = 0.2 * kG * std::pow(1.05, 4) / (8 * 10);
    EXPECT_NEAR(-meanOf(0, {lastPointOf(rope)}).position.y, ofRope, 0.03 * ofRope);
    EXPECT_NEAR(-meanOf(1, pointsAt(strip, 0, 1)).position.y, ofStrip, 0.08 * ofStrip);
}

TEST_P(Elasticity, ABalloonSwellsByLaplacesLaw) {
    for (const float spacing : {0.15F, 0.08F}) {
        DeformableDef balloon = makeCloth(ShapeDef::sphere(0.5F), spacing);
        balloon.stretchStiffness = 300;
        balloon.pressure = 140;
        balloon.linearDamping = 40;
        start({balloon}, {}, kWeightless);
        runFor(0.5F);
        const std::vector<PointState> points = world->readPoints();
        float stretch = 0;
        for (const PointState& point : points) {
            stretch += length(vec(point.position)) / (0.5F * static_cast<float>(points.size()));
        }
        const float tension = 300 / (1 - 0.3F) * (stretch - 1) / stretch;
        EXPECT_NEAR(2 * tension / (0.5F * stretch), 140, 5) << spacing;
        EXPECT_LT(length(vec(meanOf(0).position)), 0.01);
    }
}

TEST_P(Elasticity, ASheetAndARopeFallAtTheirTerminalSpeedsAndDriftWithTheWind) {
    DeformableDef sheet = makeSheet(1, 1, 0.25F);
    DeformableDef rope = makeRope({0, 0, 3}, {1, 0, 3}, 0.25F);
    rope.density = 20;
    rope.youngsModulus = 1e6F;
    sheet.airDrag = rope.airDrag = 1.2F;
    sheet.wind = {0, 1, 0};
    start({sheet, rope});
    runFor(1.5F);
    EXPECT_NEAR(meanOf(0).velocity.y, 1 - std::sqrt(2 * 0.2 * kG / (1.2 * 1.2)), 0.02);
    EXPECT_NEAR(meanOf(1).velocity.y, -std::sqrt(20 * kPi * 0.01 * kG / (1.2 * 1.2)), 0.02);
}

TEST_P(Elasticity, ARopeAndAStripTearAtTheirStrain) {
    DeformableDef rope = makeRope({0, 0.5F, 0}, {0, -0.5F, 0}, 0.1F);
    rope.youngsModulus = 100 / (kPi * 1e-4F);
    rope.density = 10;
    DeformableDef strip = at(Vec3(0), makeSheet(0.2F, 1, 0.1F), turned(90, kAlongX));
    strip.stretchStiffness = 500;
    strip.areaDensity = 0.05F;
    strip.poissonRatio = 0;
    for (DeformableDef tie : {rope, strip}) {
        tie.pins = pointsAt(tie, 1, 0.5F);
        tie.attachments = {{BodyId{0, 0}, pointsAt(tie, 1, -0.5F)}};
        tie.tearStrain = 0.1F;
        for (const float share : {0.93F, 1.07F}) {
            start({tie},
                  {{.shape = cube(0.1F), .position = {0, -0.6F, 0}, .linearDamping = 22, .mass = share * 10 / kG}});
            runFor(1.5F);
            EXPECT_EQ(reading(0).torn > 0, share > 1);
            EXPECT_EQ(body(0).position.y<-0.8F, share> 1);
        }
    }
}

/// It spreads until the stress has fallen to the yield stress, and keeps that shape.
TEST_P(Elasticity, ClayYieldsToALoadAboveItsStress) {
    for (const float share : {0.8F, 1.3F}) {
        DeformableDef clay = jelly(Vec3(0.1F), 0.1F, 1e6F, {0, 0.101F, 0});
        clay.density = 100;
        clay.yieldStress = 1e4F;
        clay.friction = 0;
        clay.linearDamping = 20;
        const BodyDef press{.shape = boxOf({0.3F, 0.05F, 0.3F}),
                            .position = {0, 0.252F, 0},
                            .linearDamping = 150,
                            .mass = share * 1e4F * 0.04F / kG,
                            .lockedPosition = 5,
                            .lockedRotation = 7};
        start({clay}, onGround({press}));
        runFor(share > 1 ? 8 : 1);
        world->removeBodies(std::array{bodyIds[1]});
        runFor(0.5F);
        EXPECT_NEAR(boundsOf(0).high.y - boundsOf(0).low.y, 0.2F / max(share, 1.0F), share > 1 ? 0.008 : 0.0005);
    }
}

TEST_P(Elasticity, ABalloonThatTearsLosesItsPressure) {
    DeformableDef balloon = makeCloth(ShapeDef::sphere(0.5F), 0.2F);
    balloon.stretchStiffness = 300;
    balloon.pressure = 400;
    balloon.tearStrain = 0.2F;
    balloon.linearDamping = 20;
    start({balloon}, {}, kWeightless);
    runFor(1);
    EXPECT_GT(reading(0).torn, 0);
    EXPECT_LT(fastestPoint(), 0.1);
    EXPECT_LT(reading(0).elasticEnergy, 0.01);
}

TEST_P(Elasticity, AStiffObjectDoesNotSlowAnotherAndOneTooStiffIsRefused) {
    DeformableDef stiff = jelly(Vec3(0.1F), 0.1F, 1e8F, {3, 0, 0});
    stiff.integrator = Integrator::ExplicitEuler;
    start({jelly(Vec3(0.1F), 0.1F, 1e4F), stiff});
    world->step(1);
    EXPECT_EQ(reading(0).substeps, 16);
    EXPECT_GT(reading(1).substeps, 64);

    stiff.youngsModulus = 1e12F;
    EXPECT_THAT([&] { world->addDeformable(stiff); }, failsWith("too stiff", "\"implicit\""));
    stiff.integrator = Integrator::Auto;
    world->removeDeformables(ids);
    ids = {world->addDeformable(stiff)};
    runFor(0.5F);
    EXPECT_EQ(reading(0).integrator, Integrator::Implicit);
    EXPECT_NEAR(meanOf(0).velocity.y, -0.5 * kG, 0.01);
}

}  // namespace
}  // namespace scree::test
