#include "scenes/io/json/scene_json.h"
#include "scenes/io/snapshot/snapshot_file.h"
#include "scree/deformable_makers.h"
#include "scree/playback.h"
#include "tests/support/edited_file.h"
#include "tests/support/errors.h"
#include "tests/support/played_file.h"

namespace scree::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// By step five a body and a deformable have gone, the rag has torn, and the clay has yielded and is held.
class DeformablesInFiles : public PlayedFile {
protected:
    DeformablesInFiles() : PlayedFile("every-deformable.json") {}

    [[nodiscard]] std::vector<std::string> namesInWorld() const {
        std::vector<std::string> names;
        for (const DeformableId id : world.deformableIds()) {
            names.push_back(world.definitionOf(id).name);
        }
        return names;
    }
};

TEST_F(DeformablesInFiles, AreReadWithTheirReferences) {
    EXPECT_EQ(scene.note, "");
    EXPECT_THAT(scene.deformables.at(0).springs, ElementsAre(0, 1));
    EXPECT_THAT(scene.deformables.at(1).attachments, ElementsAre(Attachment{{2, 0}, {2}}));
    EXPECT_THAT(scene.deformables.at(3).tetrahedra, ElementsAre(0, 1, 2, 3));
    EXPECT_EQ(scene.script.at(2), (Cue{3, SetPointGrab{PointGrab{{3}, 2, {0, 2, 3}}}}));
    EXPECT_EQ(scene.script.at(7), (Cue{14, RemoveDeformable{{4}}}));
    EXPECT_THAT(toSceneJson(scene),
                testing::AllOf(HasSubstr(R"("springs": [[0, 1]])"), HasSubstr(R"({"body": "weight", )"),
                               HasSubstr(R"({"deformable": "bob"})")));
}

TEST_F(DeformablesInFiles, TheScriptAddsChangesGrabsAndRemovesThem) {
    playback.advance(world, 4);
    EXPECT_EQ(world.pointGrab(), (PointGrab{{3}, 2, {0, 2, 3}}));
    playback.advance(world, 10);
    EXPECT_THAT(namesInWorld(), ElementsAre("wire", "rag", "clay", "tail"));
    EXPECT_EQ(world.definitionOf(DeformableId{1}).youngsModulus, 2e7F);
    EXPECT_EQ(world.readPoints({1}).size(), 3);
    EXPECT_FALSE(world.pointGrab());
    playback.advance(world, 2);
    EXPECT_THAT(namesInWorld(), ElementsAre("wire", "clay"));
}

TEST_F(DeformablesInFiles, ASceneWithOneThatIsRefusedLeavesTheWorldAsItWas) {
    playback.advance(world, 2);
    const std::string before = world.hash();
    Scene stiff = scene;
    stiff.deformables[0].stiffness = 1e12F;
    EXPECT_THAT([&] { resetWorld(world, stiff); }, failsWith("deformable 0", "too stiff"));
    EXPECT_EQ(world.hash(), before);
}

TEST_F(DeformablesInFiles, ACueThatIsRefusedIsNamed) {
    Scene pinning = scene;
    pinning.script = {{2, ChangeDeformable{{1}, {.pins = {1}}}}};
    playback = Playback(world, pinning);
    EXPECT_THAT([&] { playback.advance(world, 3); }, failsWith("cue for step 2", "keeps the pins"));
}

TEST_F(DeformablesInFiles, ADentedSolidThatIsTurnedKeepsItsStrain) {
    playback.advance(world, 2);
    const DeformableDef clay = world.describeDeformables().back();
    world.addDeformable(placed(clay, {{}, {0.5F, 0.5F, 0.5F, 0.5F}}));
    const std::vector<DeformableReading> readings = world.readDeformables();
    EXPECT_FALSE(clay.plasticStrain.empty());
    EXPECT_NEAR(readings.back().elasticEnergy, readings.at(3).elasticEnergy, 0.01);
}

TEST_F(DeformablesInFiles, AnActionOnWhatHasGoneDoesNothing) {
    playback.advance(world, 3);
    DeformableDef rope = scene.deformables[1];
    rope.attachments[0].body = {0, 0};
    playback.perform(world, AddDeformables{{rope}});
    EXPECT_THAT(world.describeDeformables().back().attachments, testing::IsEmpty());
    playback.perform(world, ChangeDeformable{{0}, rope});
    playback.perform(world, SetPointGrab{PointGrab{{0}, 0, {}}});
    EXPECT_THAT(namesInWorld(), ElementsAre("cord", "rag", "clay", "cord"));
    EXPECT_FALSE(world.pointGrab());
}

TEST_F(DeformablesInFiles, AttachmentsFindTheirBodiesInAWorldThatHasBeenUsed) {
    Scene unscripted = scene;
    unscripted.script.clear();
    resetWorld(world, unscripted);
    EXPECT_EQ(world.describeDeformables().at(1).attachments.at(0).body, world.findBody("weight"));
    EXPECT_EQ(world.findDeformable("clay"), DeformableId{3});
}

TEST_F(DeformablesInFiles, ASnapshotGoesOnBitForBit) {
    const Scene saved = decodeSnapshot(encodeSnapshot(momentAtStepFive()), "a.scree");
    EXPECT_EQ(saved.deformables.at(0).attachments.at(0).body, (BodyId{1, 0}));
    EXPECT_EQ(saved.snapshot->deformables.at(0).attachments.at(0).body, (BodyId{2, 0}));
    World other({.backend = BackendChoice::Cpu, .threads = 1});
    Playback resumed(other, saved);
    EXPECT_EQ(other.pointGrab(), world.pointGrab());
    playback.advance(world, 9);
    resumed.advance(other, 9);
    EXPECT_EQ(other.deformableIds(), world.deformableIds());
    EXPECT_EQ(other.hash(), world.hash());
}

TEST_F(DeformablesInFiles, AnotherPhysicsVersionKeepsTearsAndPlasticStrain) {
    Snapshot snapshot = *momentAtStepFive().snapshot;
    ASSERT_FALSE(snapshot.deformableCache.empty());
    snapshot.physicsVersion = kPhysicsVersion + 1;
    resetWorld(world, decodeSnapshot(encodeSnapshot(captureScene(snapshot)), "a.scree"));
    const std::vector<DeformableDef> kept = world.describeDeformables();
    EXPECT_THAT(kept.at(1).torn, ElementsAre(1));
    EXPECT_THAT(kept.at(2).plasticStrain, testing::SizeIs(9));
    EXPECT_EQ(kept[2].plasticStrain, snapshot.deformables[2].plasticStrain);
    EXPECT_TRUE(decodeSnapshot(encodeSnapshot(captureScene(snapshot)), "a.scree").snapshot->deformableCache.empty());
}

TEST_F(DeformablesInFiles, AScriptSavedHalfwayAsJsonKeepsItsDeformables) {
    const Scene saved = parseSceneJson(toSceneJson(momentAtStepFive()), "a.json");
    EXPECT_THAT(saved.deformables.at(1).torn, ElementsAre(1));
    Playback resumed(world, saved);
    resumed.advance(world, 9);
    EXPECT_THAT(namesInWorld(), ElementsAre("wire", "rag", "clay", "tail"));
    EXPECT_EQ(world.describeDeformables().back().attachments.at(0).body, world.findBody("weight"));
    resumed.advance(world, 2);
    EXPECT_THAT(namesInWorld(), ElementsAre("wire", "clay"));
}

TEST_F(DeformablesInFiles, TheFirstCheckpointHasThem) {
    const Scene rescued = playback.captureLastCheckpoint(world);
    ASSERT_EQ(rescued.deformables.size(), scene.deformables.size());
    EXPECT_EQ(rescued.deformables[3].points, scene.deformables[3].points);
    EXPECT_EQ(rescued.script, scene.script);
}

TEST_F(DeformablesInFiles, ASavedMomentMustBeDetachedBeforeTheyAreEdited) {
    Scene moment = playback.capture(world);
    moment.deformables[0].stiffness = 7;
    EXPECT_THAT([&] { resetWorld(world, moment); }, failsWith("deformables", "detachSnapshot"));
    detachSnapshot(moment);
    resetWorld(world, moment);
    EXPECT_EQ(world.definitionOf(DeformableId{0}).stiffness, 7);
}

TEST_F(DeformablesInFiles, MistakesAreNamed) {
    const auto with = editorOf("every-deformable.json");
    EXPECT_THAT(with("[[0, 1]]", "[0, 1]"), failsWith("deformable 0", "lists of two indices"));
    EXPECT_THAT(with("[[0, 1, 2, 3]]", "[[0, 1, 2]]"), failsWith("deformable 3", "lists of four indices"));
    EXPECT_THAT(with("[[0, 1, 2, 3]]", "[[0, 1, 2, 9]]"), failsWith("deformable 3", "9"));
    EXPECT_THAT(with(R"("stiffness")", R"("density")"), failsWith(R"(a network of springs has no "density")"));
    EXPECT_THAT(with(R"("stiffness")", R"("mass")"), failsWith(R"(only a body has "mass"; give "density")"));
    EXPECT_THAT(with(R"("stiffness")", R"("restitution")"), failsWith(R"(only a body has "restitution")"));
    EXPECT_THAT(with(R"("body": "weight")", R"("body": "wait")"), failsWith("deformable 1: attachment 0", "wait"));
    EXPECT_THAT(with(R"("body": "weight")", R"("body": [7, 0])"), failsWith("deformable 1", "no body 7"));
    EXPECT_THAT(with(R"("deformable": "bob")", R"("deformable": "tail")"), failsWith("cue 1", "tail"));
    EXPECT_THAT([] { parseSceneJson(R"({"deformables": [{"type": "rope"}]})", "a"); },
                failsWith("deformable 0", "points"));
    EXPECT_THAT([] { validate(AddDeformables{{DeformableDef{}}}); }, failsWith("deformable 0", "points"));
    EXPECT_THAT([] { parseSceneJson("{}", "a"); }, failsWith(R"("bodies" is missing)"));
}

TEST_F(DeformablesInFiles, AValueThatCanHaveNoEffectIsNamed) {
    const auto noteWith = [](const std::string& from, const std::string& to) {
        return parseSceneJson(editedFile("every-deformable.json", from, to), "a").note;
    };
    EXPECT_THAT(noteWith(R"("air_drag": 1.25,)", ""), HasSubstr(R"(deformable 2: "wind" has no effect without)"));
    EXPECT_THAT(noteWith(R"("stiffness": 500)", R"("velocity": [1, 0, 0])"), HasSubstr(R"(deformable 0: "velocity")"));
}

}  // namespace
}  // namespace scree::test
