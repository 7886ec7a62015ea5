// Springs, motors, limits, welds and couplings, against mechanics.

#include "tests/support/built_scene.h"

namespace scree::test {
namespace {

class Mechanisms : public BuiltScene {
protected:
    /// A ball whose moment of inertia is 1 kg m^2, on a hinge about Z through its centre.
    JointDef& addWheel(Vec3 position = Vec3(0), std::vector<JointLimit> limits = joints::hinge()) {
        addBody(scene, ShapeDef::sphere(0.5F), position).mass = 10;
        return addJoint(scene, {}, lastBody(scene), position, std::move(limits), kAlongZ);
    }

    /// Bars along X from the origin, each jointed to the one before.
    void addBars(int count, Vec3 half, float mass, const std::vector<JointLimit>& limits,
                 const std::vector<JointDrive>& drives = {}) {
        std::optional<BodyId> before;
        for (int i = 0; i < count; ++i) {
            const float from = 2 * half.x * static_cast<float>(i);
            addBody(scene, boxOf(half), (from + half.x) * kAlongX).mass = mass;
            addJoint(scene, before, lastBody(scene), from * kAlongX, limits, kAlongZ).drives = drives;
            before = lastBody(scene);
        }
    }
};
SCREE_INSTANTIATE_FOR_BACKENDS(Mechanisms);

TEST_P(Mechanisms, ASpringStretchesByItsLoadOverItsStiffness) {
    for (const auto& [mass, stiffness] : {std::pair(1.0F, 5.0F), {1.0F, 100.0F}, {0.01F, 30.0F}, {500.0F, 2e6F}}) {
        scene = {};
        addBody(scene, ShapeDef::sphere(0.1F), -kAlongY).mass = mass;
        const float critical = 2 * std::sqrt(stiffness * mass);
        addJoint(scene, {}, lastBody(scene), Vec3(0), {{false, kAllAxes, 1, 1, stiffness, critical}}).frameB = {};
        start();
        EXPECT_NEAR((-1 - after(360).position.y) * stiffness / (mass * kG), 1, 0.005F) << stiffness << " N/m";
    }
}

TEST_P(Mechanisms, AnUndampedSpringKeepsItsPeriodAndItsSwing) {
    for (const float stiffness : {10.0F, 900.0F}) {
        scene = {};
        addWheel().drives = {{.stiffness = stiffness}};
        scene.bodies[0].angularVelocity = {0, 0, 20};  // The softer one winds up past a whole turn.
        start(kWeightless);
        EXPECT_NEAR(after(120).angularVelocity.z, 20 * std::cos(2 * std::sqrt(stiffness)), 0.4F) << stiffness;
    }
}

TEST_P(Mechanisms, BrakedJointsHoldAnArmUpToTheirForce) {
    // Three links need 35.3 N m at the shoulder.
    for (const float brake : {36.0F, 34.0F}) {
        scene = {};
        addBars(3, {0.2F, 0.04F, 0.04F}, 2, joints::hinge(), {joints::motor(0, brake)});
        start();
        const float sag = -after(120).position.y;
        EXPECT_TRUE(brake > 35.3F ? std::abs(sag) < 1e-4F : sag > 0.1F) << sag << " m with " << brake << " N m";
    }
}

TEST_P(Mechanisms, AMotorOnASmallHubDeliversItsTorqueToAHeavyArm) {
    addBody(scene, cube(0.005F), Vec3(0));
    addJoint(scene, {}, lastBody(scene), Vec3(0), joints::hinge(), kAlongY).drives = {joints::motor(100, 300)};
    addBody(scene, boxOf({1, 0.05F, 0.05F}), 1.005F * kAlongX).mass = 200;
    addJoint(scene, BodyId{0, 0}, lastBody(scene), 0.005F * kAlongX, joints::fixed());
    start();
    const BodyState arm = after(60);
    EXPECT_NEAR(arm.angularVelocity.y, 300 / (200 * (1.005F * 1.005F + 1.0025F / 3)), 0.003F);
    EXPECT_NEAR(arm.position.y, 0, 1e-4F);
}

TEST_P(Mechanisms, ALiftHoldsALoadOfManyTimesItsMass) {
    addBody(scene, boxOf({1, 0.05F, 1}), Vec3(0)).mass = 20;
    addJoint(scene, {}, lastBody(scene), Vec3(0), joints::slider(), kAlongY).drives = {
        joints::motor(0, kUnlimited, false)};
    addBody(scene, cube(0.4F), 0.45F * kAlongY).mass = 2000;
    start();
    EXPECT_NEAR(after(300).position.y, 0.45F, 0.002F);
}

TEST_P(Mechanisms, FiftyWeldedCubesAreOneBeam) {
    addBars(50, Vec3(0.1F), 8, joints::fixed());
    start();
    EXPECT_NEAR(after(60).position.y, 0, 1e-3F);
}

TEST_P(Mechanisms, ALimitMayBeOneSidedOrSeveralTurnsAway) {
    struct Case {
        float min, max, speed, stop;
    };
    for (const Case c :
         {Case{0, kUnlimited, -9, 0}, {-kUnlimited, 20, 19, 20}, {-4.7F, 4.7F, 5, 4.7F}, {-15, 1, -30, -15}}) {
        scene = {};
        addWheel(Vec3(0), joints::hinge(c.min, c.max)).drives = {joints::motor(c.speed, 500)};
        start();
        const BodyState wheel = after(90);
        EXPECT_NEAR(std::remainder(2 * std::atan2(wheel.rotation.z, wheel.rotation.w), 2 * kPi) +
                        2 * kPi * static_cast<float>(world->describeJoints()[0].turns),
                    c.stop, 1e-3F);
    }
}

TEST_P(Mechanisms, AHingeKeepsItsTurnsThroughASnapshotWithoutItsCache) {
    addWheel(Vec3(0), joints::hinge(-1, 20)).drives = {joints::motor(10, 500)};
    start();
    after(90);
    Snapshot snapshot = world->snapshot();
    EXPECT_EQ(snapshot.joints[0].turns, 2);
    snapshot.cache.clear();
    world->restore(snapshot);
    EXPECT_NEAR(after(40).angularVelocity.z, 0, 1e-3F);
}

TEST_P(Mechanisms, ARotorCoastsHoweverItIsMounted) {
    for (const auto& [tilt, offset, spin] :
         {std::tuple(0.0F, 0.5F, 30.0F), {0.0F, 0.5F, 500.0F}, {30.0F, 0.0F, 100.0F}}) {
        scene = {};
        BodyDef& blade =
            addBody(scene, boxOf({0.5F, 0.01F, 0.05F}), offset * kAlongX, 0, quat(turned(tilt, {1, 0, 1})));
        blade.angularVelocity = {0, spin, 0};
        blade.velocity = {0, 0, -spin * offset};
        addJoint(scene, {}, lastBody(scene), Vec3(0), joints::hinge(), kAlongY);
        start();
        EXPECT_NEAR(after(120).angularVelocity.y / spin, 0.995F, 0.0051F) << spin << " rad/s";
    }
}

TEST_P(Mechanisms, AGyroscopePrecessesAtItsRate) {
    for (const float spin : {150.0F, 500.0F}) {
        scene = {};
        addBody(scene, makeCylinder(0.2F, 0.02F), 0.1F * kAlongX, 0, quat(turned(-90, kAlongZ))).angularVelocity = {
            spin, 0, 0};
        addJoint(scene, {}, lastBody(scene), Vec3(0), joints::ball());
        start();
        const Float3 at = after(120).position;
        EXPECT_NEAR(std::atan2(-at.z, at.x) / 2 / (kG * 0.1F / (0.02F * spin)), 1, 0.02F);
    }
}

TEST_P(Mechanisms, ADoublePendulumKeepsItsEnergy) {
    addBars(2, {0.25F, 0.02F, 0.02F}, 1, joints::hinge());
    start();
    for (int look = 0; look < 20; ++look) {
        after(30);
        EXPECT_NEAR(energy() / kG, 0, 0.02);
    }
}

TEST_P(Mechanisms, AFourBarLinkageTurnsThoughItsHingesAreRedundant) {
    const std::array<Vec3, 4> pins{Vec3(0), {0, 0.2F, 0}, {1, 0.5F, 0}, {1, -0.5F, 0}};
    std::optional<BodyId> before;
    for (std::size_t i = 0; i < 3; ++i) {
        addRod(scene, pins.at(i), pins.at(i + 1), 0.02F, 0).filter = {.groups = 2, .ignores = 2};
        addJoint(scene, before, lastBody(scene), pins.at(i), joints::hinge(), kAlongZ);
        before = lastBody(scene);
    }
    addJoint(scene, before, {}, pins[3], joints::hinge(), kAlongZ);
    scene.joints[0].base.drives = {joints::motor(10, 500)};
    start();
    EXPECT_NEAR(allAfter(120)[0].angularVelocity.z, 10, 0.01F);
    EXPECT_LT(std::ranges::max(gaps()), 1e-4F);
}

TEST_P(Mechanisms, ANetWithTooManyLoopsToFactorStillCarriesAHeavyWeight) {
    constexpr int kSide = 24;
    const auto at = [](int i) { return Vec3{inRow(i % kSide, kSide, 0.5F), 0, inRow(i / kSide, kSide, 0.5F)}; };
    for (int i = 0; i < kSide * kSide; ++i) {
        addBody(scene, ShapeDef::sphere(0.2F), at(i)).mass = i == kSide * (kSide + 1) / 2 ? 400 : 1;
        for (const int step : {1, kSide}) {
            const bool isEdge = step == 1 ? i % kSide == 0 : i < kSide;
            addJoint(scene, isEdge ? std::nullopt : std::optional(BodyId{static_cast<u32>(i - step), 0}),
                     lastBody(scene), at(i) - 0.25F * (step == 1 ? kAlongX : kAlongZ), joints::ball());
        }
    }
    start();
    after(90);
    EXPECT_LT(std::ranges::max(gaps()), 0.01F);
}

TEST_P(Mechanisms, GearsShareATorqueAndKeepInStep) {
    addWheel().drives = {joints::motor(1000, 100)};
    addWheel(2.0F * kAlongX);
    scene.couplings = {{{0}, {1}, -2}};
    start();
    const std::vector<BodyState> wheels = allAfter(120);
    EXPECT_NEAR(wheels[1].angularVelocity.z, -2 * 100.0F / (1 + 4) * 2, 0.05F);
    EXPECT_LT(glm::length(quat(wheels[1].rotation) * kAlongX -
                          glm::inverse(quat(wheels[0].rotation) * quat(wheels[0].rotation)) * kAlongX),
              1e-3F);
}

TEST_P(Mechanisms, ARackTurnsItsPinionAndAPulleyBalancesTwoWeights) {
    addWheel();
    for (const float mass : {4.0F, 1.0F}) {
        addBody(scene, cube(0.2F), (1 + mass) * kAlongX).mass = mass;
        addJoint(scene, {}, lastBody(scene), (1 + mass) * kAlongX, joints::slider(), kAlongY);
    }
    scene.couplings = {{{0}, {1}, 0.5F}, {{1}, {2}, -1}};
    start();
    EXPECT_NEAR(after(60).velocity.y, kG * (4 - 1) / (4 + 1 + 1 / 0.25F), 0.005F);
}

TEST_P(Mechanisms, AKinematicCrankDrivesAGearUntilThatsJointBreaks) {
    addWheel();
    scene.bodies[0].motion = Motion::Kinematic;
    scene.bodies[0].angularVelocity = {0, 0, 3};
    addWheel(2.0F * kAlongX).breakForce = 1000;
    scene.couplings = {{{0}, {1}, 3}};
    start({});
    EXPECT_NEAR(after(200).angularVelocity.z, 9, 0.01F);
    world->setPhysics({.gravity = {0, -200, 0}});
    EXPECT_LT(after(30).position.y, -1);
}

TEST_P(Mechanisms, RedundantWeldsShareTheirLoadByStrengthAndRoundingBreaksNone) {
    const Pose hung{{3.3F, 7.1F, -2.9F}, turned(37, {1, 2, 3})};
    std::vector<JointDef> welds;
    for (const float strength : {2e4F, 4e4F, 6e4F}) {
        const Pose frame{hung.position, turned(strength, {3, 1, 2})};
        welds.push_back({.bodyB = BodyId{0, 0},
                         .frameA = frame,
                         .frameB = relativePose(hung, frame),
                         .limits = joints::fixed(),
                         .breakForce = strength,
                         .breakTorque = strength});
    }
    World own(def());
    own.reset(kAwake, std::array{BodyDef{.position = hung.position, .rotation = hung.rotation}}, welds);
    own.step(30);
    for (const JointReading& weld : own.readJoints()) {
        EXPECT_NEAR(weld.force.y, 1000 * kG * static_cast<float>(weld.id.serial + 1) / 6, 100);
        EXPECT_LT(glm::length(vec(weld.torque)), 200);
    }
}

TEST_P(Mechanisms, OnlyTheWeakestLinkBreaks) {
    addBars(5, Vec3(0.1F), 10, joints::ball());
    for (std::size_t i = 0; i < 5; ++i) {
        scene.joints[i].base.breakForce = i == 2 ? 200 : 400;
    }
    start({.gravity = {kG, 0, 0}, .sleep = false});
    after(30);
    const std::vector<JointDef> joints = world->describeJoints();
    for (std::size_t i = 0; i < 5; ++i) {
        EXPECT_EQ(joints[i].broken, i == 2) << i;
    }
}

}  // namespace
}  // namespace scree::test
