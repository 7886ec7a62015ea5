#include "app/session/journal.h"

#include <array>
#include "app/session/inspection.h"
#include "app/session/scene_merge.h"
#include "app/session/tool_controller.h"
#include "scenes/io/snapshot/snapshot_file.h"
#include "scree/deformable_makers.h"
#include "tests/support/shapes.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

class Journalling : public OnEachBackend {
protected:
    void begin(const Scene& scene, const Journal::Limits& limits = {.interval = 25}) {
        world = std::make_unique<World>(def());
        journal = Journal(limits);
        journal.start(*world, scene);
    }

    /// Notes the hash that each step began with.
    void play(int steps) {
        for (; steps > 0; --steps) {
            hashes[journal.playback().step()] = world->hash();
            journal.beforeStep(*world);
            world->enqueueStep();
        }
        world->finish();
    }

    /// Straight down onto a point of the ground.
    ToolResult useTool(Tool tool, ToolEvent::Phase phase, float x = 0, float z = 0) {
        return tools.apply(
            *world, journal,
            {phase, tool, {{x, 30, z}}, cut, phase != ToolEvent::Phase::Begin && (x != 0 || z != 0), 2, 10});
    }

    void doABitOfEverything() {
        play(30);
        useTool(Tool::Grab, ToolEvent::Phase::Begin);
        for (int move = 1; move <= 30; ++move) {
            useTool(Tool::Grab, ToolEvent::Phase::Hold, 0.1F * static_cast<float>(move));
            play(1);
        }
        useTool(Tool::Grab, ToolEvent::Phase::End);
        for (const Tool tool :
             {Tool::Freeze, Tool::Pour, Tool::Blast, Tool::Vortex, Tool::Release, Tool::Shoot, Tool::Erase}) {
            useTool(tool, ToolEvent::Phase::Begin, 1, 1);
            play(12);
        }
        journal.act(*world, PhysicsSettings{.gravity = {1, -5, 0}, .substeps = 8});
        play(20);
    }

    /// Plays a scene on the CPU up to the world's present step, and returns its hash there.
    [[nodiscard]] std::string hashOfPlaying(const Scene& scene) const {
        World other({.backend = BackendChoice::Cpu});
        Playback playback(other, scene);
        while (playback.step() < world->stepsTaken()) {
            playback.beforeStep(other);
            other.step();
        }
        playback.catchUp(other);
        return other.hash();
    }

    void expectRecordingToReplay() {
        const Scene recording = decodeSnapshot(journal.recording(*world), "a");
        EXPECT_EQ(hashOfPlaying(recording), world->hash());
        EXPECT_EQ(recording.ending, (Ending{world->stepsTaken(), world->hash()}));
    }

    /// The rescue, as it comes back from its file.
    [[nodiscard]] Scene rescued() const { return decodeSnapshot(encodeSnapshot(journal.recover(*world)), "a"); }

    static Scene rainyHeap() {
        Scene scene = menagerie();
        addBody(scene, cube(0.6F), {0, 7, 0});
        scene.emitters = {{{9, 9, 9}, 2, 30, 20}};
        scene.script = {{40, Blast{{{3, 0, 0}, 2}, 3}}, {60, AddBodies{{{.position = {-5, 6, 0}}}}}, {5000, Blast{}}};
        return scene;
    }

    std::unique_ptr<World> world;
    Journal journal{{}};
    ToolController tools;
    std::optional<CuttingPlane> cut;
    std::map<std::uint64_t, std::string> hashes;
};
SCREE_INSTANTIATE_FOR_BACKENDS(Journalling);

TEST_P(Journalling, AnyStepCanBeReachedAgainBitForBit) {
    begin(rainyHeap());
    doABitOfEverything();
    EXPECT_EQ(journal.gestureSteps().size(), 9);
    for (const std::uint64_t step : {163, 0, 45, 46, 60, 25, 120, 72, 144}) {
        journal.seek(*world, step);
        EXPECT_EQ(world->stepsTaken(), step);
        EXPECT_EQ(world->hash(), hashes.at(step)) << step;
    }
    EXPECT_EQ(journal.lastStep(), 164);
}

TEST_P(Journalling, ARecordingReplaysToItsHashOnTheCpu) {
    begin(rainyHeap());
    doABitOfEverything();
    journal.seek(*world, 45);  // In mid-drag: going on must let go.
    play(30);
    EXPECT_FALSE(world->grab());
    EXPECT_EQ(journal.lastStep(), 75);
    useTool(Tool::Blast, ToolEvent::Phase::Begin);

    expectRecordingToReplay();
}

TEST_P(Journalling, ARecordingReplaysAfterAStepFailedWithItsCuesDone) {
    begin(rainyHeap());
    // To the journal, a step that is prepared and never taken is one that failed.
    play(40);
    journal.beforeStep(*world);
    expectRecordingToReplay();
    journal.beforeStep(*world);
    journal.act(*world, EraseWithin{{{9, 9, 9}, 6}});
    play(20);
    journal.beforeStep(*world);
    play(10);
    EXPECT_EQ(journal.lastStep(), 70);
    expectRecordingToReplay();
}

TEST_P(Journalling, ATrimmedLogStillRewindsAndRecords) {
    constexpr std::size_t kLogBytes = 16 * sizeof(Cue);
    begin(rainyHeap(), {.interval = 25, .logBytes = kLogBytes});
    for (int i = 0; i < 70; ++i) {
        journal.act(*world, Blast{{{0, 0, 0}, 3}, 0.2F});
        EXPECT_LE(journal.logBytes(), kLogBytes);
        play(1);
    }
    EXPECT_GT(journal.originStep(), 50);
    EXPECT_EQ(journal.firstStep(), journal.originStep());
    expectRecordingToReplay();
    EXPECT_TRUE(journal.undo(*world));
    journal.seek(*world, 0);
    EXPECT_EQ(world->hash(), hashes.at(journal.originStep()));
    play(12);
    expectRecordingToReplay();
}

TEST_P(Journalling, ARescueGoesOnWithTheEmittersTheScriptAndTheActionsSinceItsCheckpoint) {
    begin(rainyHeap());
    play(30);
    useTool(Tool::Blast, ToolEvent::Phase::Begin);
    play(5);
    useTool(Tool::Pour, ToolEvent::Phase::Begin, 4, 4);
    play(3);
    const Scene rescue = rescued();
    EXPECT_EQ(rescue.snapshot->step, 25);
    play(32);
    EXPECT_EQ(hashOfPlaying(rescue), world->hash());
}

TEST_P(Journalling, ARescueHoldsTheEditsMadeWhilePaused) {
    begin(rainyHeap());
    play(33);
    journal.setPaused(true);
    journal.act(*world, AddBodies{{{.position = {-5, 6, 5}}}});
    journal.act(*world, RemoveBody{world->bodyIds()[5]});
    const Scene rescue = rescued();
    EXPECT_EQ(rescue.snapshot->step, 33);
    World opened({.backend = BackendChoice::Cpu});
    resetWorld(opened, rescue);
    EXPECT_EQ(opened.bodyIds(), world->bodyIds());
    EXPECT_EQ(opened.hash(), world->hash());
    play(37);
    EXPECT_EQ(hashOfPlaying(rescue), world->hash());
}

TEST_P(Journalling, AnEditAfterAFailedStepIsUndoneToThatStep) {
    // The bodies fly to one point, where they make more pairs than the memory limit has room for.
    Scene scene{.physics = kWeightless};
    Random random(1);
    for (int i = 0; i < 400; ++i) {
        const Float3 place = random.inCube(400);
        scene.bodies.push_back({.shape = cube(2), .position = place, .velocity = toFloat3(-6.0F * toVec3(place))});
    }
    begin(scene);
    play(2);
    WorldDef tight = def();
    tight.memoryLimit = 2 * world->memory().peakBytes;
    world = std::make_unique<World>(tight);
    journal.start(*world, scene);
    EXPECT_THROW(play(30), OutOfMemory);
    ASSERT_GT(journal.playback().step(), world->stepsTaken());
    const std::uint64_t step = world->stepsTaken();
    const std::string hash = world->hash();
    journal.setPaused(true);
    journal.act(*world, RemoveBody{world->bodyIds()[0]});
    EXPECT_EQ(rescued().snapshot->step, step);
    expectRecordingToReplay();
    EXPECT_TRUE(journal.undo(*world));
    EXPECT_EQ(world->stepsTaken(), step);
    EXPECT_EQ(world->hash(), hash);
}

TEST_P(Journalling, UndoTakesBackWholeGestures) {
    begin({.bodies = onGround({{.position = {0, 0.5F, 0}}})});
    play(10);
    const std::string untouched = world->hash();
    useTool(Tool::Pour, ToolEvent::Phase::Begin);
    play(30);
    useTool(Tool::Pour, ToolEvent::Phase::Hold, 5);
    const std::uint32_t poured = world->bodyCount();
    useTool(Tool::Erase, ToolEvent::Phase::Begin, 0.45F, 0);
    EXPECT_LT(world->bodyCount(), poured);
    EXPECT_TRUE(journal.undo(*world));
    EXPECT_EQ(world->bodyCount(), poured);
    EXPECT_TRUE(journal.undo(*world));
    EXPECT_EQ(world->hash(), untouched);
    EXPECT_FALSE(journal.undo(*world));
}

TEST_P(Journalling, ItKeepsTheLeastSecondsWithinItsBytes) {
    begin(smallHeap(), {.checkpointBytes = 300'000, .leastSeconds = 4, .interval = 5});
    play(600);
    EXPECT_LE(journal.checkpointBytes(), 300'000);
    EXPECT_GT(journal.firstStep(), 0);
    EXPECT_GE(journal.lastStep() - journal.firstStep(), 240);
    journal.seek(*world, 0);
    EXPECT_EQ(world->hash(), hashes.at(journal.firstStep()));
}

TEST_P(Journalling, AClickSelectsThroughGlassAndPastTheCutAndChangesNothing) {
    begin(
        {.bodies = onGround({{.position = {0, 0.5F, 0}},
                             {.position = {0, 5, 0}},
                             {.shape = cube(1), .motion = Motion::Static, .position = {0, 9, 0}, .colour = kGlass}})});
    const auto clickedIndex = [&] {
        useTool(Tool::Grab, ToolEvent::Phase::Begin);
        return idAs<BodyId>(useTool(Tool::Grab, ToolEvent::Phase::End).clicked).value_or(BodyId{0, 0}).index;
    };
    EXPECT_EQ(clickedIndex(), 2);
    cut = CuttingPlane{kAlongY, 3};
    EXPECT_EQ(clickedIndex(), 1);
    EXPECT_TRUE(useTool(Tool::Grab, ToolEvent::Phase::Begin, 8).grabMissed);
    EXPECT_TRUE(journal.gestureSteps().empty());

    play(20);
    const Inspection inspection =
        Inspector().inspect(*world, {world->bodyIds()[1], {}, {{0, 30, 0}}, {}, {.bounds = true}});
    EXPECT_EQ(inspection.inspected.value_or(InspectedBody{}).mass, 1000);
    EXPECT_EQ(inspection.lines.size(), 2 + 3 * 12);  // A contact's point and normal, and three boxes.
}

TEST_P(Journalling, AClickSelectsAnOutlineOrGlassOnlyWithNoBodyBehindIt) {
    const ShapeDef slab = ShapeDef::box({3, 0.1F, 3});
    begin({.bodies =
               onGround({{.position = {0, 0.5F, 0}},
                         {.shape = slab, .motion = Motion::Static, .position = {0, 9, 0}, .finish = Finish::Outline},
                         {.shape = slab, .motion = Motion::Static, .position = {10, 9, 0}, .colour = kGlass},
                         {.position = {20, 9, 0}, .finish = Finish::Outline},
                         {ShapeDef::box({1, 10, 10}), Motion::Static, {30, 10, 0}}})});
    for (const auto& [x, expected] :
         {std::pair(0.0F, 1U), {2.0F, 2U}, {10.0F, 3U}, {20.0F, 4U}, {30.0F, 5U}, {40.0F, kNone}}) {
        const Pick picked = pick(*world, {{x, 30, 0}}, {});
        EXPECT_EQ(idAs<BodyId>(objectToSelect(*world, picked, {})).value_or(kNoBody).index, expected) << x;
    }
    EXPECT_NEAR(pick(*world, {{2, 30, 0}}, {}).solid.value_or(RayHit{}).distance, 30, 0.01F)
        << "tools reach the ground";
    EXPECT_FALSE(useTool(Tool::Grab, ToolEvent::Phase::Begin, 20).grabMissed) << "a dynamic outline can be dragged";
}

TEST_P(Journalling, AddedBodiesAreLiftedOnlyOverWhatIsUnderThem) {
    begin({.bodies = onGround({{.position = {0, 9, 0}}, {cube(2), Motion::Static, {20, 2, 0}}})});
    for (const auto& [x, expected] : {std::pair(0.0F, 10.37F), {10.0F, 0.5F}, {20.0F, 4.5F}}) {
        Scene part{.bodies = {{.position = {x, 0.5F, 0}}}};
        liftAboveWorld(part, *world);
        EXPECT_NEAR(part.bodies[0].position.y, expected, 0.01F);
    }
}

TEST_P(Journalling, AnAddedSceneBringsAllButTheGroundThatIsThere) {
    begin({.bodies = onGround({})});
    Scene scene{.bodies = onGround({{.motion = Motion::Static}, {}, {}}),
                .emitters = {{{9, 9, 9}, 2, 30, 20}},
                .couplings = {{{0}, {1}, 2}}};
    scene.joints = {{JointType::Hinge, {BodyId{0, 0}, BodyId{2, 0}}}, {JointType::Hinge, {BodyId{1, 0}, BodyId{3, 0}}}};
    scene.deformables = {makeRope({0, 1, 0}, {1, 1, 0}, 0.5F)};
    const Scene part = partToAdd(scene, *world);
    EXPECT_EQ(part.bodies.size(), 3);
    EXPECT_FALSE(part.joints.at(0).base.bodyA);
    EXPECT_EQ(part.joints.at(1).base.bodyA, (BodyId{0, 0}));
    EXPECT_EQ(part.couplings, scene.couplings);
    EXPECT_EQ(part.deformables.size(), 1);
    EXPECT_EQ(part.emitters, scene.emitters);
}

TEST_P(Journalling, GaugesReachTheFrame) {
    begin({.bodies = onGround({{.position = {0, 0.5F, 0}},
                               {.position = {0, 1.5F, 0}},
                               {.position = {5, 0.5F, 0}},
                               {.position = {9, 900, 0}}})});
    play(180);
    const auto read = [&](Gauge gauge) {
        world->setGauge(gauge);
        world->publishNow();
        const std::vector<FrameBody> bodies = world->frames().newest()->readBodies();
        return std::array{bodies[1].gauge, bodies[2].gauge, bodies[3].gauge, bodies[4].gauge};
    };
    EXPECT_NEAR(read(Gauge::Speed)[3], 3 * kG, 0.01F);
    EXPECT_NEAR(read(Gauge::ContactForce)[0], 3, 0.15F);
    EXPECT_EQ(read(Gauge::Island), (std::array{1.0F, 1.0F, 3.0F, 4.0F}));
    EXPECT_EQ(read(Gauge::Sleep), (std::array{2.0F, 2.0F, 2.0F, 0.0F}));
}

}  // namespace
}  // namespace scree::test
