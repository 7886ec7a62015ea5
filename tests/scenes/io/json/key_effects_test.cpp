// A key that is accepted has its effect, or else the scene's note says why it has none.

#include "scenes/io/json/scene_json.h"
#include "scenes/io/snapshot/snapshot_file.h"
#include "scenes/model/random.h"
#include "tests/support/errors.h"
#include "tests/support/scratch_folder.h"

namespace scree::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Scene sceneWithKeys(const std::string& bodyKeys, const std::string& sceneKeys = "") {
    return parseSceneJson(R"({"bodies": [{"shape": {"type": "sphere", "radius": 1}, "position": [0, -2, 0])" +
                              bodyKeys + "}]" + sceneKeys + "}",
                          "a");
}

Scene sceneWithJoint(const std::string& keys) {
    return sceneWithKeys("", R"(, "joints": [{"body_b": 0, )" + keys + "}]");
}

JointDef effectiveJoint(const std::string& keys) {
    const Scene scene = sceneWithJoint(keys);
    EXPECT_EQ(scene.note, "") << keys;
    return scene.jointDefs().at(0);
}

TEST(KeyEffects, ARangeMayHaveOneEnd) {
    EXPECT_EQ(effectiveJoint(R"("type": "hinge", "min": -1)").limits, joints::hinge(-1, kUnlimited));
    EXPECT_EQ(effectiveJoint(R"("type": "slider", "max": 2)").limits, joints::slider(-kUnlimited, 2));
    EXPECT_EQ(effectiveJoint(R"("type": "distance", "min": 1)").limits, joints::distance(1, kUnlimited));
    EXPECT_EQ(effectiveJoint(R"("type": "distance", "max": 3)").limits, joints::distance(0, 3));
}

TEST(KeyEffects, AStiffnessWithoutARangeIsATwoWaySpring) {
    const auto springOf = [](const std::string& keys) { return effectiveJoint(keys).limits.back(); };
    EXPECT_EQ(springOf(R"("type": "distance", "stiffness": 9, "damping": 1)"),
              (JointLimit{false, kAllAxes, 2, 2, 9, 1}));
    EXPECT_EQ(springOf(R"("type": "hinge", "stiffness": 9, "damping": 1)"), (JointLimit{true, kAxisX, 0, 0, 9, 1}));
    EXPECT_EQ(springOf(R"("type": "slider", "stiffness": 9)"), (JointLimit{false, kAxisX, 0, 0, 9}));
    EXPECT_EQ(springOf(R"("limits": [{"linear": "xy", "stiffness": 9}])"),
              (JointLimit{false, kAxisX | kAxisY, 0, 0, 9}));
    EXPECT_EQ(springOf(R"("type": "hinge", "stiffness": 9, "max": 1)"), (JointLimit{true, kAxisX, -kUnlimited, 1, 9}));
}

TEST(KeyEffects, ADampingAloneIsADamper) {
    const JointDef door = effectiveJoint(R"("type": "hinge", "damping": 2, "min": 0, "max": 1)");
    EXPECT_EQ(door.limits, joints::hinge(0, 1));
    EXPECT_THAT(door.drives, ElementsAre(JointDrive{.damping = 2}));
    EXPECT_THAT(effectiveJoint(R"("type": "slider", "damping": 2, "motor": {"velocity": 1})").drives,
                ElementsAre(joints::motor(1, kUnlimited, false), JointDrive{.angular = false, .damping = 2}));
    EXPECT_THAT(effectiveJoint(R"("limits": [{"angular": "y", "damping": 2}])").limits,
                ElementsAre(JointLimit{true, kAxisY, 0, 0, 0, 2}));
}

TEST(KeyEffects, ADriveWithoutGainsIsAMotor) {
    EXPECT_THAT(
        effectiveJoint(R"("drives": [{"angular": "x", "velocity": 2}, {"linear": "x", "max_force": 5}])").drives,
        ElementsAre(joints::motor(2, kUnlimited), joints::motor(0, 5, false)));
}

TEST(KeyEffects, AKeyOfAnotherTypeOfJointIsRefused) {
    EXPECT_THAT([] { sceneWithJoint(R"("type": "ball", "stiffness": 5)"); }, failsWith(R"(has no "stiffness")"));
    EXPECT_THAT([] { sceneWithJoint(R"("type": "fixed", "max": 5)"); }, failsWith(R"(has no "max")"));
    EXPECT_THAT([] { sceneWithJoint(R"("type": "distance", "motor": {"velocity": 1})"); },
                failsWith(R"(has no "motor")"));
    EXPECT_THAT([] { sceneWithJoint(R"("frame_a": {}, "frame_b": {}, "axis": [0, 1, 0])"); }, failsWith("either"));
}

TEST(KeyEffects, AValueThatCanHaveNoneIsNamed) {
    const std::vector<std::pair<Scene, std::string>> cases{
        {sceneWithKeys(R"(, "motion": "static", "angular_velocity": [0, 1, 0])"), R"(body 0: "angular_velocity")"},
        {sceneWithKeys(R"(, "motion": "kinematic", "linear_damping": 1)"), R"(body 0: "linear_damping")"},
        {sceneWithKeys(R"(, "inertia_rotation": [1, 0, 0, 0])"), R"(body 0: "inertia_rotation")"},
        {sceneWithKeys(R"(, "motion": "static", "locked_position": "x")"), R"(body 0: "locked_position")"},
        {sceneWithKeys(R"(, "control": {"walk": [1, 0, 0]})"), R"(body 0: "walk")"},
        {sceneWithKeys(R"(, "character": {}, "control": {"brake": 1})"), R"(body 0: "brake")"},
        {sceneWithJoint(R"("type": "distance", "damping": 1)"), R"(joint 0: "damping")"},
        {sceneWithJoint(R"("type": "slider", "turns": 1)"), R"(joint 0: "turns")"},
        {sceneWithJoint(R"("drives": [{"angular": "x", "position": 1}])"), R"(joint 0: "position")"},
        {sceneWithJoint(R"("drives": [{"angular": "x", "velocity": 1, "stiffness": 1}])"), R"(joint 0: "velocity")"},
        {sceneWithKeys("", R"(, "script": [{"step": 1, "set_fields": {"fields": [
            {"type": "attractor", "radius": 1, "direction": [1, 0, 0]}]}}])"),
         R"(cue 0: field 0: "direction")"}};
    for (const auto& [scene, expected] : cases) {
        EXPECT_THAT(scene.note, HasSubstr("warning: " + expected + " has no effect without"));
    }
    Scene many;
    many.bodies.resize(10, {.motion = Motion::Static, .mass = 1});
    EXPECT_THAT(parseSceneJson(toSceneJson(many), "a").note, testing::EndsWith("; and 7 more"));
    for (const char* name : {"every-key.json", "every-action.json", "gears.json"}) {
        EXPECT_EQ(loadScene(dataFile(name)).note, "") << name;
    }
}

TEST(KeyEffects, AJointIsWrittenSoThatNoKeyIsImplied) {
    Random random(3);
    const auto either = [&](float a, float b) { return random.below(2) == 0 ? a : b; };
    const auto anyRange = [&] {
        return JointRange{either(-kUnlimited, 0), either(kUnlimited, 1), either(kUnlimited, either(0, 5)),
                          either(0, 2)};
    };
    Scene scene{.bodies = {{}}};
    for (int i = 0; i < 200; ++i) {
        const auto [min, max, stiffness, damping] = anyRange();
        const JointDrive drive{true, 1, either(0, 1), either(0, 1), either(0, 1), either(0, 1), either(kUnlimited, 1)};
        scene.joints.push_back(
            {std::array{JointType::Hinge, JointType::Slider, JointType::Distance}.at(random.below(3)),
             {.bodyB = BodyId{0, 0}, .limits = {{true, kAxisZ, min, max, stiffness, damping}}, .drives = {drive}},
             anyRange()});
    }
    EXPECT_EQ(parseSceneJson(toSceneJson(scene), "a").joints, scene.joints);
}

TEST(KeyEffects, ACueKeepsOrTakesBackTheBounceSpeed) {
    const Scene scene = sceneWithKeys("", R"(, "bounce_speed": 0.5, "script": [{"step": 1, "physics": {"sleep": false}},
        {"step": 2, "physics": {"bounce_speed": null}}, {"step": 3, "physics": {"bounce_speed": 0}}])");
    for (const Scene& copy :
         {scene, parseSceneJson(toSceneJson(scene), "a"), decodeSnapshot(encodeSnapshot(scene), "a")}) {
        std::vector speeds{copy.physics.bounceSpeed};
        for (const Cue& cue : copy.script) {
            speeds.push_back(std::get<PhysicsSettings>(cue.action).bounceSpeed);
        }
        EXPECT_THAT(speeds, ElementsAre(0.5F, 0.5F, std::nullopt, 0.0F));
    }
    EXPECT_THAT(toSceneJson(sceneWithKeys("")), testing::Not(HasSubstr("bounce_speed")));
    EXPECT_THAT([] { sceneWithKeys("", R"(, "bounce_speed": -1)"); }, failsWith(R"("bounce_speed" is -1)"));
    EXPECT_THAT([] { sceneWithKeys(R"(, "rolling_resistance": -1)"); }, failsWith(R"("rolling_resistance" is -1)"));
}

}  // namespace
}  // namespace scree::test
