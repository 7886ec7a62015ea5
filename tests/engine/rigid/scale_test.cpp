// Bodies that are small, thin, fast or heavily loaded, at the default settings.

#include "tests/support/built_scene.h"

namespace scree::test {
namespace {

class Scale : public BuiltScene {
protected:
    static ShapeDef sheet(float half) {
        return makeMesh({{-half, 0, -half}, {-half, 0, half}, {half, 0, -half}, {half, 0, half}}, {0, 1, 2, 1, 3, 2});
    }

    /// The height of its top over what it should be.
    float standColumn(const ShapeDef& shape, int count, float height, float offset, u64 steps) {
        scene = {};
        addGround();
        for (int i = 0; i < count; ++i) {
            addBody(scene, shape, {offset * static_cast<float>(i % 2), height * (static_cast<float>(i) + 0.5F), 0});
        }
        start();
        return after(steps).position.y / scene.bodies.back().position.y;
    }

    void expectAllAbove(float height, u64 steps) {
        for (u64 step = 1; step <= steps; ++step) {
            for (const BodyState& body : allAfter(1)) {
                ASSERT_TRUE(scene.bodies[body.id.index].motion != Motion::Dynamic || body.position.y > height)
                    << "body " << body.id.index << " after " << step << " steps";
            }
        }
    }

    /// A funnel of four slabs over a square outlet, and a block of 2 mm grains in it. Returns the share that has left.
    float drainHopper(int side, int layers, u64 steps) {
        constexpr float kPitch = 0.0021F;
        constexpr float kOutlet = 0.009F;
        const float rise = kPitch * static_cast<float>(side);
        scene.bodies.push_back({ShapeDef::plane(), Motion::Static, {0, -0.05F, 0}});
        for (const float degrees : {0.0F, 90.0F, 180.0F, 270.0F}) {
            const Quat facing = quat(turned(degrees, kAlongY));
            const Quat leaning = facing * quat(turned(60, kAlongZ));
            addStaticBody(scene, boxOf({2 * rise, 0.0005F, 3 * rise}),
                          facing * (kOutlet * kAlongX) + leaning * (2 * rise * kAlongX), 0, leaning)
                .friction = 0.1F;
        }
        Random random(1);
        for (int i = 0; i < side * side * layers; ++i) {
            const int layer = i / (side * side);
            const Vec3 place{inRow(i % side, side, kPitch), rise * 0.87F + kPitch * static_cast<float>(layer),
                             inRow(i / side % side, side, kPitch)};
            addBody(scene, ShapeDef::sphere(0.001F), place + toVec3(random.inCube(4e-5F))).friction = 0.3F;
        }
        start();
        expectAllAbove(-0.05F, steps);
        const auto hasLeft = [](const BodyState& body) { return body.position.y < 0; };
        return static_cast<float>(std::ranges::count_if(world->readBodies(), hasLeft) - 1) /
               static_cast<float>(side * side * layers);
    }
};
SCREE_INSTANTIATE_FOR_BACKENDS(Scale);
using LongScale = Scale;
SCREE_INSTANTIATE_FOR_BACKENDS(LongScale);

TEST_P(Scale, ColumnsStandFromAMillimetreToAHundredMetres) {
    for (const float side : {0.001F, 0.016F, 0.06F, 1.0F, 100.0F}) {
        EXPECT_NEAR(standColumn(cube(side / 2), 12, side, side / 100, 180), 1, 0.005F) << side << " m";
    }
    EXPECT_NEAR(standColumn(makeCylinder(0.012F, 0.001F), 20, 0.002F, 0.0002F, 120), 1, 0.005F);
    EXPECT_NEAR(standColumn(boxOf({0.045F, 0.00015F, 0.03F}), 52, 0.0003F, 0.0005F, 60), 1, 0.015F);
}

TEST_P(Scale, ACardBearsTwoThousandTimesItsWeight) {
    addGround();
    addBody(scene, boxOf({0.1F, 0.001F, 0.1F}), 0.001F * kAlongY).mass = 0.01F;
    addBody(scene, cube(0.08F), 0.082F * kAlongY).mass = 20;
    start();
    EXPECT_NEAR(after(60).position.y, 0.082F, 1e-4F);
}

/// Ten rings that hang from the first. The last is fifty times as heavy as the others, and swings.
Scene chainOfRings(float size) {
    const ShapeDef side = ShapeDef::capsule(0.01F * size, 0.04F * size);
    const ShapeDef end = ShapeDef::capsule(0.01F * size, 0.025F * size);
    const ShapeDef ring = makeCompound({{side, {{-0.025F * size, 0, 0}, {}}},
                                        {side, {{0.025F * size, 0, 0}, {}}},
                                        {end, {{0, -0.04F * size, 0}, turned(90, kAlongZ)}},
                                        {end, {{0, 0.04F * size, 0}, turned(90, kAlongZ)}}});
    Scene scene;
    for (int i = 0; i < 10; ++i) {
        addBody(scene, ring, -0.06F * size * static_cast<float>(i) * kAlongY, 0,
                quat(turned(90.0F * static_cast<float>(i % 2), kAlongY)))
            .mass = i < 9 ? 0.2F : 10;
    }
    scene.bodies.front().motion = Motion::Static;
    scene.bodies.back().velocity = {0.2F, 0, 0};
    return scene;
}

TEST_P(Scale, AChainOfRingsCarriesALoad) {
    for (const float size : {0.3F, 10.0F}) {
        scene = chainOfRings(size);
        start();
        EXPECT_NEAR(glm::length(vec(after(120).position)) / (0.54F * size), 1, 0.02F) << size;
    }
}

TEST_P(Scale, AChainOfRingsThatStiffensDoesNotThrowItsLoad) {
    for (const PhysicsSettings& physics :
         {kAwake, {.substeps = 64, .sleep = false}, {.timestep = 1.0F / 240, .sleep = false}}) {
        for (const float size : {0.3F, 3.0F}) {
            scene = chainOfRings(size);
            start(physics);
            const double atFirst = energy();
            for (int step = 0; step < 30; ++step) {
                world->step(1);
                ASSERT_LT(energy() - atFirst, 0.05)
                    << size << " m, " << physics.substeps << " substeps";  // It swings with 0.2 J.
            }
        }
    }
}

TEST_P(Scale, SticksAndCardsDoNotFallThroughASheet) {
    Random random(1);
    addStaticBody(scene, sheet(60), Vec3(0));
    for (const ShapeDef& shape :
         {boxOf({0.15F, 0.005F, 0.005F}), boxOf({0.15F, 0.0005F, 0.1F}), ShapeDef::capsule(0.002F, 0.6F)}) {
        for (const float spin : {0.0F, 0.0F, 40.0F, 280.0F}) {
            BodyDef& body = addBody(scene, shape, {3 * static_cast<float>(scene.bodies.size()) - 20, 1.5F, 0});
            body.rotation = random.rotation();
            body.angularVelocity = random.inCube(spin);
        }
    }
    start();
    expectAllAbove(0, 70);
}

TEST_P(Scale, ATurningDrumKeepsItsBalls) {
    std::vector<ChildShape> walls;
    for (const Vec3 outward : {kAlongX, -kAlongX, kAlongY, -kAlongY, kAlongZ, -kAlongZ}) {
        walls.push_back({boxOf(0.52F - 0.51F * abs(outward)), {toFloat3(0.51F * outward), {}}});
    }
    for (const float spin : {3.0F, 8.0F, 25.0F}) {
        scene = {
            .bodies = {{.shape = makeCompound(walls), .motion = Motion::Kinematic, .angularVelocity = {0, 0, spin}}}};
        for (int i = 0; i < 16; ++i) {
            addBody(scene, i % 4 == 0 ? cube(0.02F) : ShapeDef::sphere(0.03F),
                    {inRow(i % 4, 4, 0.1F), -0.1F, inRow(i / 4, 4, 0.1F)});
        }
        start();
        for (const BodyState& body : allAfter(150)) {
            EXPECT_LT(glm::length(vec(body.position)), 0.87F) << spin << " rad/s";
        }
    }
}

TEST_P(Scale, AStruckBallStopsAtAThinWallThatIsFixedOrLoose) {
    for (const Motion motion : {Motion::Static, Motion::Kinematic, Motion::Dynamic}) {
        scene = {};
        addBody(scene, boxOf({0.005F, 1, 1}), 0.15F * kAlongX).motion = motion;
        addBody(scene, ShapeDef::sphere(0.03F), Vec3(0));
        addBody(scene, ShapeDef::sphere(0.03F), -0.2F * kAlongX).velocity = {60, 0, 0};
        start(kWeightless);
        const std::vector<BodyState> bodies = allAfter(10);
        EXPECT_LT(bodies[1].position.x, bodies[0].position.x);
        EXPECT_LT(bodies[2].position.x, bodies[0].position.x);
    }
}

TEST_P(Scale, ARiderStaysWhereItIsOnATurntable) {
    for (const auto& [radius, spin, half] : {std::tuple(0.1F, 3.5F, 0.008F), {3.0F, 1.0F, 0.25F}}) {
        scene = {.bodies = {{.shape = makeCylinder(1.5F * radius, half),
                             .motion = Motion::Kinematic,
                             .position = {0, -half, 0},
                             .angularVelocity = {0, spin, 0}},
                            {.shape = cube(half),
                             .position = {radius, half, 0},
                             .velocity = {0, 0, -spin * radius},
                             .angularVelocity = {0, spin, 0}}}};
        start();
        const Float3 at = after(600).position;
        EXPECT_NEAR(std::hypot(at.x, at.z) / radius, 1, 0.01F);
    }
}

TEST_P(Scale, AConeThatRollsOnItsSideKeepsItsSpeed) {
    for (const auto& [size, spin] : {std::pair(0.03F, 12.0F), {0.5F, 4.0F}, {4.0F, 1.0F}}) {
        // The cone is twice as long as it is wide at the base. Its tip is at the origin, and its side along -X.
        const float halfAngle = std::atan(0.25F);
        const Quat lying = quat(turned(-90 - glm::degrees(halfAngle), kAlongZ));
        scene = {};
        addGround();
        BodyDef& cone = addBody(scene, makeCone(0.5F * size, size), lying * (-size * kAlongY), 0, lying);
        cone.angularVelocity = {spin, 0, 0};
        cone.velocity = toFloat3(cross(spin * kAlongX, lying * (-1.5F * size * kAlongY)));
        start();
        const float before = length(toVec3(after(30).velocity));
        EXPECT_NEAR(before / length(toVec3(cone.velocity)), 1, 0.01F) << size << " m";
        EXPECT_NEAR(length(toVec3(after(300).velocity)) / before, 1, 0.01F) << size << " m";
    }
}

TEST_P(Scale, ATopStandsWhileItSpins) {
    for (const auto& [radius, spin] : {std::pair(0.02F, 450.0F), {0.1F, 100.0F}, {0.4F, 40.0F}}) {
        scene = {};
        addGround();
        const Quat lean = quat(turned(10, kAlongZ));
        addBody(scene,
                makeCompound({{makeCylinder(radius, radius / 10), {{0, 0.6F * radius, 0}, {}}},
                              {ShapeDef::sphere(radius / 20), {{0, radius / 20, 0}, {}}}}),
                0.002F * radius * kAlongY, 0, lean)
            .angularVelocity = toFloat3(lean * (spin * kAlongY));
        start();
        EXPECT_NEAR(glm::degrees(std::acos((quat(after(120).rotation) * kAlongY).y)), 10, 3) << radius << " m";
    }
}

TEST_P(Scale, AFreeBodyKeepsItsMomentumAndEnergyAtFiveHundredRadiansASecond) {
    for (const Vec3 half : {Vec3{0.15F, 0.0005F, 0.15F}, {0.002F, 0.6F, 0.003F}, {0.1F, 0.2F, 0.3F}}) {
        scene = {.bodies = {{.shape = boxOf(half), .angularVelocity = {100, 450, -190}}}};
        const Vec3 moments = vec(massOf(scene.bodies[0]).inertia);
        start(kWeightless);
        const double before = energy();
        const BodyState body = after(120);
        const Vec3 momentum =
            quat(body.rotation) * (moments * (glm::inverse(quat(body.rotation)) * vec(body.angularVelocity)));
        const Vec3 wanted = moments * vec(scene.bodies[0].angularVelocity);
        EXPECT_LT(glm::distance(momentum, wanted), 0.002F * glm::length(wanted));
        EXPECT_NEAR(energy() / before, 1, 0.002);
    }
}

TEST_P(Scale, ACrateSlidesAsFarOnFineTrianglesAsOnCoarseOnes) {
    for (const u32 cells : {2U, 25U, 150U}) {
        scene = {.bodies = {flatField(cells, 3.0F / static_cast<float>(cells)),
                            {.shape = cube(0.3F), .position = {-0.5F, 0.3F, 0.01F}, .velocity = {3, 0, 0}}}};
        start();
        const BodyState crate = after(45);
        EXPECT_NEAR(crate.position.x + 0.5F, 9 / kG, 0.005F) << cells << " cells";
        EXPECT_NEAR(crate.position.y, 0.3F, 1e-4F);
    }
}

TEST_P(Scale, ASlabSlidesAsFarOnTensOfThousandsOfTrianglesOrStuds) {
    std::vector<ChildShape> studs;
    for (u32 i = 0; i < 100 * 100; ++i) {
        const u32 row = i / 100;
        studs.push_back({cube(0.1F), {toFloat3(0.2F * (Vec3(i % 100, 0, row) - Vec3(49.5F, 0, 49.5F))), {}}});
    }
    const BodyDef slab{.shape = boxOf({10, 0.1F, 10}), .position = {0, 0.1F, 0.01F}, .velocity = {0.5F, 0, 0}};
    BodyDef studded = slab;
    studded.shape = makeCompound(studs);
    for (const std::vector<BodyDef>& bodies : {std::vector{flatField(110, 0.25F), slab}, onGround({studded})}) {
        scene = {.bodies = bodies};
        start();
        const BodyState end = after(12);
        EXPECT_NEAR(end.position.x, 0.25F / kG, 0.001F);
        EXPECT_NEAR(end.position.y, 0.1F, 1e-4F);
        EXPECT_LT(glm::length(vec(end.velocity)), 1e-3F);
    }
}

TEST_P(Scale, GrainsDrainFromAHopper) {
    EXPECT_GT(drainHopper(7, 4, 30), 0.98F);
}

TEST_P(Scale, PastTheFinestRateAWarningNamesTheBody) {
    addGround();
    addBody(scene, cube(1e-4F), 1e-4F * kAlongY);
    addBody(scene, boxOf({0.5F, 0.01F, 0.01F}), {5, 2, 0}).angularVelocity = {0, 1e5F, 0};
    addJoint(scene, {}, lastBody(scene), {5, 2, 0}, joints::hinge(), kAlongY);
    addBody(scene, cube(0.5F), {9, 0.5F, 0}).mass = 1e-3F;
    addBody(scene, cube(0.5F), {9, 1.5F, 0}).mass = 1e6F;
    start({.gravity = {0, -1e4F, 0}});
    world->step(1);
    EXPECT_EQ(world->takeWarnings(), (std::vector<Warning>{{1, WarningType::TooFast, ids[2]},
                                                           {1, WarningType::TooSmall, ids[1]},
                                                           {1, WarningType::Overloaded, ids[3]}}));
}

TEST_P(LongScale, TwentyThousandGrainsDrainFromAHopper) {
    if (GetParam() == BackendChoice::Cpu) {
        EXPECT_GT(drainHopper(14, 10, 60), 0.98F);  // A tenth as many, since all would take a CPU an hour.
    } else {
        EXPECT_GT(drainHopper(32, 20, 240), 0.98F);
    }
}

TEST_P(LongScale, FortyHighColumnsAndAHundredHighPyramidStandForTwoMinutes) {
    EXPECT_LT(driftOf(makeStacks(3, 40).bodies, 7200), 0.05F);
    EXPECT_LT(driftOf(makePyramid(100).bodies, 7200), 0.12F);
}

}  // namespace
}  // namespace scree::test
