// The machines in assets/parts do what their descriptions say.

#include "scenes/model/geometry_kit.h"
#include "tests/support/edited_scene.h"
#include "tests/support/scratch_folder.h"

namespace scree::test {
namespace {

class Parts : public testing::Test {
protected:
    void open(const std::string& name) {
        const Scene scene = loadScene(dataFile("../../assets/parts/" + name + ".json"));
        EXPECT_EQ(scene.note, "");
        playback = Playback(world, scene);
    }

    void hold(std::vector<InputKey> keys, float seconds) {
        playback.perform(world, SetKeys{std::move(keys)});
        playback.advance(world, std::lround(60 * seconds));
        EXPECT_TRUE(world.takeWarnings().empty());
    }

    BodyState body(const char* name) {
        return world.readBodies(std::array{world.findBody(name).value_or(kNoBody)}).at(0);
    }
    JointReading joint(const char* name) {
        return world.readJoints(std::array{world.findJoint(name).value_or(JointId{~0U})}).at(0);
    }

    World world{{.backend = BackendChoice::Cpu}};
    Playback playback;
};

TEST_F(Parts, TheCarDrivesSteersStraightensAndBrakes) {
    open("car");
    hold({InputKey::Up}, 4);
    EXPECT_THAT(body("chassis").velocity, IsNear(Vec3(7.2F, 0, 0), 0.2F));
    hold({InputKey::Up, InputKey::Left}, 1);
    EXPECT_GT(body("chassis").angularVelocity.y, 0.4F);
    hold({InputKey::Up}, 1.5F);
    EXPECT_NEAR(body("chassis").angularVelocity.y, 0, 0.05F);
    hold({}, 4);
    EXPECT_LT(speedOf(body("chassis")), 0.01F);
    EXPECT_NEAR(body("chassis").position.y, 0.5F, 0.01F);
}

TEST_F(Parts, TheCatapultWaitsForItsKeyAndThenThrows) {
    open("catapult");
    hold({}, 2);
    EXPECT_NEAR(body("stone").position.y, 0.84F, 0.02F);
    hold({InputKey::Enter}, 2);
    EXPECT_GT(body("stone").position.x, 8);
    EXPECT_THAT(body("frame").position, IsNear(Vec3(0, 0.1F, 0), 0.1F));
}

TEST_F(Parts, TheCraneLiftsItsCrateAndCarriesItRound) {
    open("crane");
    hold({InputKey::U}, 2);
    EXPECT_NEAR(body("crate").position.y, 2.05F, 0.05F);
    hold({InputKey::J, InputKey::I}, 1.5F);
    hold({}, 1);
    EXPECT_NEAR(joint("slew").angle, 0.6F, 0.1F);
    EXPECT_NEAR(joint("travel").travel, 1.2F, 0.1F);
    EXPECT_LT(body("crate").position.z, -1.5F);
}

TEST_F(Parts, TheGearsKeepTheirRatiosAndComeBack) {
    open("gear-train");
    hold({}, 2);
    EXPECT_NEAR(joint("input").angle, 2, 0.02F);
    EXPECT_NEAR(joint("guide").travel, 0.8F, 0.01F);
    hold({}, 2);
    EXPECT_NEAR(joint("guide").travel, 0, 0.01F);
}

TEST_F(Parts, EveryMarbleWaitsForTheGateAndEndsInTheTray) {
    open("marble-run");
    hold({InputKey::M}, 1.5F);
    EXPECT_NEAR(body("first marble").position.x, -0.7F, 0.03F);
    hold({}, 16);
    int marbles = 0;
    for (const BodyDef& each : world.describeBodies()) {
        if (each.motion == Motion::Dynamic) {
            ++marbles;
            EXPECT_TRUE(abs(each.position.x - 1.9F) < 0.8F && abs(each.position.z) < 0.5F && each.position.y < 0.3F)
                << each.position.x << ' ' << each.position.y;
        }
    }
    EXPECT_EQ(marbles, 8);
}

}  // namespace
}  // namespace scree::test
