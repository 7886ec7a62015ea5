#include "scenes/io/json/scene_json.h"
#include "scenes/io/snapshot/snapshot_file.h"
#include "scree/playback.h"
#include "tests/support/edited_file.h"
#include "tests/support/errors.h"
#include "tests/support/played_file.h"

namespace scree::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

/// By step five the first fluid has gone, another has come, and the spout is between two layers.
class FluidsInFiles : public PlayedFile {
protected:
    FluidsInFiles() : PlayedFile("every-fluid.json") {}

    [[nodiscard]] std::vector<std::pair<std::string, std::uint32_t>> particlesByName() const {
        std::vector<std::pair<std::string, std::uint32_t>> counts;
        for (const FluidId id : world.fluidIds()) {
            counts.emplace_back(world.definitionOf(id).name, world.particleCount(id));
        }
        return counts;
    }
};

TEST_F(FluidsInFiles, AreReadWithTheirReferences) {
    EXPECT_EQ(scene.note, "");
    EXPECT_EQ(scene.spouts.at(0).fluid, FluidId{2});
    EXPECT_EQ(scene.script.at(0), (Cue{1, RemoveFluid{{0}}}));
    EXPECT_THAT(toSceneJson(scene), testing::AllOf(HasSubstr(R"({"fluid": "spilt"})"), HasSubstr(R"({"fluid": 3, )")));
    EXPECT_EQ(parseSceneJson(R"({"fluids": [{}]})", "a").fluids.size(), 1);
}

TEST_F(FluidsInFiles, TheScriptAddsChangesPoursAndRemovesThem) {
    EXPECT_THAT(particlesByName(), ElementsAre(Pair("spilt", 2), Pair("water", 27), Pair("syrup", 0)));
    playback.advance(world, 12);
    EXPECT_THAT(particlesByName(), ElementsAre(Pair("brine", 27), Pair("syrup", 25), Pair("oil", 9)));
    EXPECT_EQ(world.definitionOf(FluidId{1}).density, 1200);
    EXPECT_EQ(world.findBody("stone"), std::nullopt);
    playback.advance(world, 4);
    EXPECT_THAT(particlesByName(), ElementsAre(Pair("brine", 0), Pair("syrup", 0), Pair("oil", 14)));
}

TEST_F(FluidsInFiles, APourOfAnotherLiquidMakesANewFluidAndOneThatIsRefusedUsesNoId) {
    FluidDef drop{.name = "water", .points = {{0, 5, 0}}, .spacing = 0.2F};
    EXPECT_THAT([&] { playback.perform(world, PourFluid{drop}); }, failsWith("spacing"));
    drop.spacing = 0.1F;
    playback.perform(world, PourFluid{drop});
    playback.perform(world, PourFluid{drop});
    EXPECT_EQ(world.fluidIds().back(), FluidId{3});
    EXPECT_EQ(world.particleCount({3}), 1);
}

TEST_F(FluidsInFiles, ASnapshotGoesOnBitForBit) {
    const Scene moment = decodeSnapshot(encodeSnapshot(momentAtStepFive()), "a");
    World other({.backend = BackendChoice::Cpu, .threads = 1});
    Playback resumed(other, moment);
    for (int step = 5; step < 14; ++step) {
        playback.advance(world);
        resumed.advance(other);
        ASSERT_EQ(other.hash(), world.hash()) << step;
    }
    EXPECT_EQ(other.fluidIds(), world.fluidIds());
    EXPECT_EQ(resumed.spouts(), playback.spouts());
}

TEST_F(FluidsInFiles, AWorldSavedAsJsonKeepsItsParticlesAndWhatItsScriptNames) {
    const Scene saved = parseSceneJson(toSceneJson(momentAtStepFive()), "a");
    EXPECT_EQ(saved.fluids, world.describeFluids());
    EXPECT_EQ(saved.spouts.at(0).fluid, FluidId{1});
    playback.advance(world, 8);
    const auto unbroken = particlesByName();
    Playback(world, saved).advance(world, 8);
    EXPECT_EQ(particlesByName(), unbroken);
}

TEST_F(FluidsInFiles, ASpoutMayOutliveItsFluid) {
    playback.perform(world, RemoveFluid{{2}});
    Scene saved = momentAtStepFive();
    saved.script.clear();
    Playback(world, parseSceneJson(toSceneJson(saved), "a")).advance(world, 5);
    EXPECT_THAT(particlesByName(), ElementsAre(Pair("water", 27), Pair("oil", 1)));
}

TEST_F(FluidsInFiles, AMomentMustBeDetachedBeforeItsFluidsAreEdited) {
    Scene moment = momentAtStepFive();
    moment.fluids[0].viscosity = 7;
    EXPECT_THAT([&] { resetWorld(world, moment); }, failsWith("fluids", "detachSnapshot"));
    detachSnapshot(moment);
    resetWorld(world, moment);
    EXPECT_EQ(world.definitionOf(FluidId{0}).viscosity, 7);
}

TEST_F(FluidsInFiles, ASceneWithOneThatIsRefusedLeavesTheWorldAsItWas) {
    playback.advance(world, 2);
    const std::string before = world.hash();
    Scene flood = scene;
    flood.fluids = {{.shape = ShapeDef::box({100, 100, 100})}};
    EXPECT_THAT([&] { resetWorld(world, flood); }, failsWith("spacing"));
    EXPECT_EQ(world.hash(), before);
}

TEST_F(FluidsInFiles, TheFirstCheckpointHoldsThem) {
    EXPECT_EQ(playback.captureLastCheckpoint(world).fluids.at(1).points.size(), 27);
}

TEST_F(FluidsInFiles, MistakesAreNamed) {
    const auto with = editorOf("every-fluid.json");
    EXPECT_THAT(with(R"("fluid": "syrup")", R"("fluid": "treacle")"), failsWith("spout 0", "treacle"));
    EXPECT_THAT(with("[0, -3, 0]", "[0, 0, 0]"), failsWith("spout 0", "velocity"));
    EXPECT_THAT(with(R"("stop": 2)", R"("stop": 0)"), failsWith("spout 0", "before"));
    EXPECT_THAT(with(R"("sphere", "radius": 0.5)", R"("cone", "radius": 1, "half_height": 1)"),
                failsWith("drain 0", "a box"));
    EXPECT_THAT(with(R"(0.1, "density": 1400)", R"(0.2, "density": 1400)"), failsWith("spacing"));
    EXPECT_THAT(with(R"("density": 1400)", R"("mass": 1)"), failsWith("fluid 2", R"(give "density")"));
    EXPECT_THAT([] { parseSceneJson(R"({"bodies": [], "spouts": [{}]})", "a"); }, failsWith("spout 0", "no fluid 0"));
    EXPECT_THAT(
        [] {
            validate(Scene{.script = {{1, PourFluid{{.spacing = 1}}}}, .fluids = {{}}});
        },
        failsWith("cue 0", "spacing"));
}

TEST_F(FluidsInFiles, AValueThatCanHaveNoEffectIsNamed) {
    const auto noteOf = [](const std::string& keys) { return parseSceneJson("{" + keys + "}", "a").note; };
    EXPECT_THAT(noteOf(R"("fluids": [{"position": [0, 1, 0]}])"), HasSubstr(R"(fluid 0: "position" has no effect)"));
    EXPECT_THAT(noteOf(R"("fluids": [{"velocity": [0, 1, 0]}])"), HasSubstr(R"(fluid 0: "velocity" has no effect)"));
    EXPECT_THAT(noteOf(R"("bodies": [], "drains": [{"shape": {"type": "plane"}, "takes_fluid": false}])"),
                HasSubstr("drain 0"));
}

}  // namespace
}  // namespace scree::test
