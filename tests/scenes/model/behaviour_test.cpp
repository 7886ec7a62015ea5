// Motor controls, thrusters, animations, releases and keys, against what mechanics says of each.

#include "scenes/io/json/scene_json.h"
#include "scenes/io/snapshot/snapshot_file.h"
#include "scree/playback.h"
#include "tests/support/errors.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

class Behaviours : public OnEachBackend {
protected:
    void begin(const Scene& scene) {
        world = world ? std::move(world) : std::make_unique<World>(def());
        playback = Playback(*world, scene);
    }
    void play(float seconds) { playback.advance(*world, std::lround(seconds / world->physics().timestep)); }
    void hold(std::vector<InputKey> keys) { playback.perform(*world, SetKeys{std::move(keys)}); }
    BodyState body(std::size_t place = 0) { return world->readBodies().at(place); }
    float spin() { return world->readJoints().at(0).angularSpeed; }

    static Scene rotor(MotorControl control, float ownSpeed = 0) {
        return {.physics = {.gravity = {}},
                .bodies = {{}},
                .joints = {{.type = JointType::Hinge, .base = {.bodyB = BodyId{0, 0}}, .motor = JointMotor{ownSpeed}}},
                .behaviour = {.motorControls = {std::move(control)}}};
    }

    std::unique_ptr<World> world;
    Playback playback;
};
SCREE_INSTANTIATE_FOR_BACKENDS(Behaviours);

TEST_P(Behaviours, HeldKeysAddToAMotorsOwnSpeed) {
    begin(rotor({.keys = {{InputKey::W, 4}, {InputKey::A, -1.5F}}}, 1));
    using Keys = std::vector<InputKey>;
    for (const auto& [keys, speed] :
         {std::pair(Keys{}, 1.0F), {{InputKey::W}, 5}, {{InputKey::A, InputKey::W}, 3.5F}, {{InputKey::Q}, 1}}) {
        hold(keys);
        play(0.2F);
        EXPECT_NEAR(spin(), speed, 1e-3F);
    }
}

TEST_P(Behaviours, AKeyWakesAMotorWhichThenBrakesOrCoasts) {
    for (const bool coasts : {false, true}) {
        begin(rotor({.keys = {{InputKey::Up, 3}}, .coast = coasts}));
        play(3);
        hold({InputKey::Up});
        play(0.2F);
        hold({});
        play(0.5F);
        EXPECT_NEAR(spin(), coasts ? 3 : 0, 1e-2F);
    }
}

TEST_P(Behaviours, AMotorTurnsByTheAreaUnderItsKeyframes) {
    begin(rotor({.keyframes = {{0, 0}, {0.5F, 4}, {1, 0}}, .loop = true, .start = 0.25F}));
    play(2.25F);
    EXPECT_NEAR(world->readJoints().at(0).angle, 4, 0.01F);
}

TEST_P(Behaviours, AThrusterThatMatchesTheWeightHovers) {
    begin(
        {.bodies = {{.position = {0, 5, 0}, .mass = 20}}, .behaviour = {.thrusters = {{{0, 0}, {}, {0, 20 * kG, 0}}}}});
    play(3);
    EXPECT_NEAR(body().position.y, 5, 1e-3F);
}

TEST_P(Behaviours, AThrusterTurnsWithItsBodyAndTwistsAboutTheCentreOfMass) {
    const BodyDef turnedOver{.rotation = turned(90, {0, 0, 1}),
                             .mass = 10,
                             .centreOfMass = Float3{0, 0, 0.2F},
                             .inertia = Float3{50, 50, 50}};
    begin({.physics = kWeightless,
           .bodies = {turnedOver},
           .behaviour = {.thrusters = {{{0, 0}, {0, 0, 0.7F}, {30, 0, 0}, InputKey::Space, 0.5F, 0.6F}}}});
    hold({InputKey::Space});
    play(1);
    EXPECT_NEAR(body().velocity.y, 0.3F, 1e-4F);
    EXPECT_NEAR(body().angularVelocity.x, -0.5F * 30 * 0.1F / 50, 1e-4F);
}

TEST_P(Behaviours, AThrusterBelowStaticFrictionMovesNothing) {
    begin({.bodies = onGround({{.position = {0, 0.5F, 0}, .mass = 10}}),
           .behaviour = {.thrusters = {{{1, 0}, {}, {30, 0, 0}}}}});
    play(3);
    EXPECT_NEAR(body(1).position.x, 0, 1e-3F);
}

TEST_P(Behaviours, AnAnimatedBodyMeetsItsKeyframesAndCarriesItsLoad) {
    const AnimationDef lift{{0, 0}, {{1, Float3{0, 1, 0}}, {2, {}, turned(90, {0, 1, 0})}}, true};
    begin({.bodies = {{cube(1), Motion::Kinematic}, {cube(0.2F), Motion::Dynamic, {0.5F, 1.2F, 0}}},
           .behaviour = {.animations = {lift}}});
    play(0.25F);
    EXPECT_NEAR(body().position.y, 0.15625F, 1e-4F);
    play(1.25F);
    EXPECT_NEAR(glm::degrees(glm::angle(quat(body().rotation))), 45, 0.01F);
    play(1);
    EXPECT_NEAR(glm::distance(vec(body().position), {0, 1, 0}), 0, 1e-4F);
    EXPECT_NEAR(glm::distance(vec(body(1).position), {0, 2.2F, -0.5F}), 0, 0.01F);
}

TEST_P(Behaviours, AChangeOfTimestepDoesNotMakeAnAnimationJump) {
    begin(
        {.bodies = {{.motion = Motion::Kinematic}}, .behaviour = {.animations = {{{0, 0}, {{10, Float3{10, 0, 0}}}}}}});
    play(1);
    playback.perform(*world, PhysicsSettings{.timestep = 0.005F});
    play(1);
    EXPECT_NEAR(body().position.x, 2, 1e-3F);
}

TEST_P(Behaviours, ReleasesHappenOnceAtTheirTimeOrKey) {
    begin({.bodies = {{.frozen = true}, {.position = {5, 0, 0}}},
           .joints = {{JointType::Ball, {.bodyB = BodyId{1, 0}, .frameA = {{5, 0, 0}, {}}}}},
           .behaviour = {
               .releases = {{.body = BodyId{0, 0}, .time = 0.5F}, {.joint = JointId{0}, .key = InputKey::Enter}}}});
    play(1);
    EXPECT_NEAR(body(0).velocity.y, -0.5F * kG, 1e-3F);
    EXPECT_NEAR(body(1).position.y, 0, 1e-3F);
    hold({InputKey::Enter});
    playback.perform(*world, FreezeWithin{{body().position, 1}});
    play(0.5F);
    EXPECT_NEAR(body(1).velocity.y, -0.5F * kG, 1e-2F);
    EXPECT_TRUE(world->describeBodies()[0].frozen);
}

TEST_P(Behaviours, AnEmitterAndASpoutRunOnlyWhileTheirKeyIsHeld) {
    begin({.emitters = {{.bodiesPerSecond = 30, .body = BodyDef{ShapeDef::sphere(0.1F)}, .key = InputKey::E}},
           .fluids = {{.spacing = 0.1F}},
           .spouts = {{.key = InputKey::E}}});
    play(0.5F);
    EXPECT_EQ(world->bodyCount() + world->particleCount(), 0);
    hold({InputKey::E});
    play(0.5F);
    hold({});
    play(0.5F);
    EXPECT_NEAR(world->bodyCount(), 15, 1);
    EXPECT_NEAR(world->particleCount(), 16, 1);
    EXPECT_EQ(world->describeBodies().at(0).shape, ShapeDef::sphere(0.1F));
}

TEST_P(Behaviours, WhatIsAddedLaterCountsItsTimesFromThenAndOutlivesItsBody) {
    begin({.bodies = {{.motion = Motion::Static, .position = {9, 0, 0}}}});
    play(1);
    const std::vector<BodyId> added =
        playback.perform(*world, AddBodies{.bodies = {{.motion = Motion::Kinematic}},
                                           .behaviour = {.animations = {{{0, 0}, {{2, Float3{0, 2, 0}}}}}}});
    play(0.5F);
    EXPECT_NEAR(body(1).position.y, 0.5F, 1e-3F);
    playback.perform(*world, RemoveBody{added[0]});
    play(0.1F);
    EXPECT_TRUE(parseSceneJson(toSceneJson(playback.capture(*world)), "a").behaviour.animations.empty());
}

TEST_P(Behaviours, TheNextSceneInTheSameWorldIsNotDriven) {
    const Playback earlier =
        (begin({.bodies = {{.motion = Motion::Kinematic}}, .behaviour = {.animations = {{{0, 0}, {}}}}}), play(0.1F),
         playback);
    begin({.bodies = {{.motion = Motion::Kinematic, .velocity = {1, 0, 0}}}, .script = {{99, RemoveBody{{0, 0}}}}});
    play(1);
    EXPECT_NEAR(body().position.x, 1, 1e-4F);
}

TEST_P(Behaviours, ASnapshotAtAnyStepGoesOnBitForBit) {
    constexpr std::uint64_t kSteps = 70;
    const Scene scene = loadScene(dataFile("every-behaviour.json"));
    EXPECT_EQ(scene.note, "");
    World onCpu({.backend = BackendChoice::Cpu});
    Playback(onCpu, scene).advance(onCpu, kSteps);
    for (const std::uint64_t step : {1, 15, 30, 47, 55}) {
        begin(scene);
        playback.advance(*world, step);
        begin(decodeSnapshot(encodeSnapshot(playback.capture(*world)), "a"));
        playback.advance(*world, kSteps - step);
        EXPECT_EQ(world->hash(), onCpu.hash()) << step;
    }
}

TEST_P(Behaviours, AMomentSavedAsJsonKeepsItsTimingAndItsMotor) {
    begin(loadScene(dataFile("every-behaviour.json")));
    play(0.5F);
    const Scene saved = parseSceneJson(toSceneJson(playback.capture(*world)), "a");
    const auto heights = [&] {
        play(0.6F);
        const auto of = [&](const char* name) {
            return world->readBodies(std::array{world->findBody(name).value_or(kNoBody)})[0].position.y;
        };
        return std::array{of("lift"), of("gate"), of("lamp"), of("rocket")};
    };
    const std::array unbroken = heights();
    EXPECT_EQ(saved.joints.at(0).motor, (JointMotor{0, 500})) << "It was coasting when it was saved.";
    begin(saved);
    EXPECT_THAT(heights(), testing::Pointwise(testing::FloatNear(0.02F), unbroken));
}

Scene sceneWithBehaviour(const std::string& keys) {
    return parseSceneJson(R"({"bodies": [{"name": "a", "shape": {"type": "sphere", "radius": 1}}],
        "joints": [{"type": "hinge", "body_b": 0}, {"type": "hinge", "body_b": 0, "motor": {"velocity": 0}}], )" +
                              keys + "}",
                          "a");
}

TEST(BehaviourInFiles, MistakesAreNamed) {
    for (const auto& [keys, message] : std::vector<std::pair<std::string, std::string>>{
             {R"("motor_controls": [{"joint": 0}])", R"(motor control 0: joint 0 has no "motor")"},
             {R"("motor_controls": [{"joint": 1}, {"joint": 1}])", "motor control 1: joint 1 has a control already"},
             {R"("motor_controls": [{"joint": 1, "keys": [{"key": "spase", "velocity": 1}]}])", "space"},
             {R"("thrusters": [{"body": [4, 0], "force": [0, 1, 0]}])", "thruster 0: there is no body 4"},
             {R"("thrusters": [{"body": "a", "force": [0, 1, 0], "start": 2, "stop": 1}])", "before its"},
             {R"("animations": [{"body": "a", "keyframes": [{"time": 1}, {"time": 1}]}])", "animation 0: keyframe 1"},
             {R"("releases": [{"time": 1}])", R"(either a "body" or a "joint")"}}) {
        EXPECT_THAT(std::bind_front(sceneWithBehaviour, keys), failsWith(message));
    }
    EXPECT_THAT(
        sceneWithBehaviour(R"("animations": [{"body": "a", "keyframes": []}], "releases": [{"body": "a", "time": 1}])")
            .note,
        testing::AllOf(testing::HasSubstr("without a kinematic body"), testing::HasSubstr(R"(that is "frozen")")));
    EXPECT_THAT(sceneWithBehaviour(R"("held_keys": ["W", "Space"])").heldKeys,
                testing::ElementsAre(InputKey::W, InputKey::Space));
}

}  // namespace
}  // namespace scree::test
