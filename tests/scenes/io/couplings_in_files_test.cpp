#include "scenes/io/json/scene_json.h"
#include "scenes/io/snapshot/snapshot_file.h"
#include "scree/playback.h"
#include "tests/support/edited_file.h"
#include "tests/support/errors.h"

namespace scree::test {
namespace {

using testing::ElementsAre;

std::vector<Scene> copiesThroughFiles(const Scene& scene) {
    return {parseSceneJson(toSceneJson(scene), "a.json"), decodeSnapshot(encodeSnapshot(scene), "a.scree")};
}

TEST(CouplingsInFiles, NameJointsByPlaceOrByName) {
    const Scene scene = loadScene(dataFile("gears.json"));
    EXPECT_THAT(scene.couplings, ElementsAre(CouplingDef{{1}, {2}, -2}, CouplingDef{{2}, {3}, 0.5F, 0.125F}));
    EXPECT_THAT(std::get<AddBodies>(scene.script.at(0).action).couplings, ElementsAre(CouplingDef{{1}, {0}}));
    EXPECT_EQ(scene.joints.at(0).base.turns, -3);
    EXPECT_THAT(toSceneJson(scene), testing::HasSubstr(R"({"joint_a": 1, "joint_b": "wheel", "ratio": -2})"));
    for (const Scene& copy : copiesThroughFiles(scene)) {
        EXPECT_EQ(copy.joints, scene.joints);
        EXPECT_EQ(copy.couplings, scene.couplings);
        EXPECT_EQ(copy.script, scene.script);
    }
}

TEST(CouplingsInFiles, FollowTheirJointsWhenAnEarlierOneHasGone) {
    World world({.backend = BackendChoice::Cpu});
    Playback playback(world, loadScene(dataFile("gears.json")));
    playback.advance(world, 4);
    ASSERT_EQ(world.couplings().size(), 3);
    EXPECT_EQ(world.couplings()[2], (CouplingDef{{5}, {4}}));
    Scene moment = playback.capture(world);
    for (const Scene& copy : copiesThroughFiles(moment)) {
        EXPECT_THAT(copy.couplings,
                    ElementsAre(CouplingDef{{0}, {1}, -2}, CouplingDef{{1}, {2}, 0.5F, 0.125F}, CouplingDef{{4}, {3}}));
        World resumed({.backend = BackendChoice::Cpu});
        resetWorld(resumed, copy);
        EXPECT_EQ(resumed.couplings(), copy.snapshot ? world.couplings() : copy.couplings);
    }
    moment.couplings.pop_back();
    EXPECT_THAT([&] { resetWorld(world, moment); }, failsWith("couplings", "detachSnapshot"));
}

TEST(CouplingsInFiles, MistakesAreNamed) {
    const auto with = editorOf("gears.json");
    EXPECT_THAT(with(R"("joint_b": "wheel")", R"("joint_b": "tyre")"), failsWith("coupling 0", "joint_b", "tyre"));
    EXPECT_THAT(with(R"("joint_b": 3)", R"("joint_b": 4)"), failsWith("coupling 1", "one of the 4 joints"));
    EXPECT_THAT(with(R"("joint_b": 3)", R"("joint_b": 2)"), failsWith("coupling 1", "two different joints"));
    EXPECT_THAT(with(R"("joint_b": 3, )", ""), failsWith("coupling 1", R"("joint_b" is missing)"));
    EXPECT_THAT(with(R"("slider")", R"("ball")"), failsWith("coupling 1", "a hinge or a slider"));
    EXPECT_THAT(with(R"("joint_a": "drum")", R"("joint_a": "wheel")"), failsWith("cue 0: coupling 0", "wheel"));
    EXPECT_THAT(with(R"("turns": -3)", R"("turns": 0.5)"), failsWith("joint 0", "turns", "a whole number"));
    EXPECT_THAT(with(R"("turns": -3)", R"("turns": 3e9)"), failsWith("joint 0", "turns", "a whole number"));
}

}  // namespace
}  // namespace scree::test
