// What works for bodies works for deformables: ids, edits, sleep, saving, growth, queries and tools.

#include "tests/support/deformables.h"
#include "tests/support/errors.h"

namespace scree::test {
namespace {

class SoftWorld : public DeformableTest {
protected:
    static constexpr u64 kSteps = 60;

    static std::unique_ptr<World> medleyIn(const WorldDef& def) {
        const Scene scene = softMedley();
        auto made = std::make_unique<World>(def);
        made->reset(scene.physics, scene.bodies);
        made->addDeformables(scene.deformables);
        return made;
    }

    static const std::string& hashOfMedley() {
        static const std::string hash = [] {
            const auto made = medleyIn({.backend = BackendChoice::Cpu, .threads = 1, .bufferScale = 20});
            made->step(kSteps);
            return made->hash();
        }();
        return hash;
    }

    /// A box on a jelly on the ground, all asleep.
    void settleStack() {
        DeformableDef cushion = jelly({0.3F, 0.1F, 0.3F}, 0.2F, 1e5F, {0, 0.101F, 0});
        cushion.damping = 0.02F;
        start({cushion}, onGround({{.shape = cube(0.1F), .position = {0, 0.305F, 0}}}), {});
        world->onStep([this](const StepRecord& record) { counts = record.counts; });
        runFor(3);
        ASSERT_EQ(counts.awake + counts.awakePoints, 0);
    }

    StepCounts counts;
};
SCREE_INSTANTIATE_FOR_BACKENDS(SoftWorld);

TEST_P(SoftWorld, TheHashIsPinnedWhateverTheSwitchesAndBuffers) {
    // A change to this is a change to the physics: raise kPhysicsVersion with it.
    EXPECT_EQ(hashOfMedley(), "ac55ae8fadf03786");
    world = medleyIn({.backend = GetParam(), .bufferScale = 0});
    for (unsigned step = 0; step < kSteps; ++step) {
        world->setSwitches({(step & 4U) != 0, (step & 16U) != 0});
        world->enqueueStep();
    }
    EXPECT_EQ(world->hash(), hashOfMedley());
    EXPECT_GT(world->memory().growths, 0);
    EXPECT_GT(reading(0).torn, 0);
}

TEST_P(SoftWorld, ALargeGroupGivesTheSameBitsOnAnyThreads) {
    const auto hashOn = [](const WorldDef& def) {
        World own(def);
        own.reset({}, onGround({{ShapeDef::sphere(0.2F), Motion::Dynamic, {0, 0.2F, 0}}}));
        DeformableDef sheet = at({0.05F, 0.42F, 0}, makeSheet(1, 1, 0.04F));
        sheet.stretchStiffness = 100;
        own.addDeformable(sheet);
        own.step(40);
        return own.hash();
    };
    EXPECT_EQ(hashOn(def()), hashOn({.backend = BackendChoice::Cpu, .threads = 1}));
}

TEST_P(SoftWorld, ASnapshotAndARewindGoOnBitForBit) {
    world = medleyIn(def());
    world->step(kSteps - 20);
    const auto checkpoint = world->checkpoint();
    World other({.backend = BackendChoice::Cpu});
    other.restore(world->snapshot());
    other.step(20);
    EXPECT_EQ(other.hash(), hashOfMedley());

    world->removeDeformables(std::array{world->deformableIds()[1]});
    world->step(3);
    world->rewind(*checkpoint);
    world->step(20);
    EXPECT_EQ(world->hash(), hashOfMedley());
}

TEST_P(SoftWorld, TearsAndDentsOutlastTheCache) {
    world = medleyIn(def());
    world->step(kSteps);
    Snapshot saved = world->snapshot();
    saved.cache.clear();
    saved.deformableCache.clear();
    World other(def());
    other.restore(saved);
    EXPECT_EQ(other.hash(), world->hash());
    EXPECT_EQ(other.readDeformables()[0].torn, reading(0).torn);
    EXPECT_NEAR(other.readDeformables()[1].elasticEnergy, reading(1).elasticEnergy, 1e-3);
    EXPECT_FALSE(saved.deformables[1].plasticStrain.empty());
}

TEST_P(SoftWorld, AnAdditionWithoutMemoryIsRefusedAndChangesNothing) {
    const auto roomy = medleyIn(def());
    roomy->step(kSteps);
    const DeformableDef large = at({0, 5, 0}, makeSheet(4, 4, 0.04F));
    for (const std::size_t spare : {200'000, 2'000'000, 6'000'000}) {
        world = medleyIn({.backend = GetParam(), .memoryLimit = roomy->memory().peakBytes + spare});
        world->step(kSteps / 2);
        EXPECT_THAT([&] { world->addDeformable(large); }, failsWith<OutOfMemory>("out of memory"));
        world->step(kSteps / 2);
        EXPECT_EQ(world->hash(), hashOfMedley());
    }
}

TEST_P(SoftWorld, ABadMeshIsNamedAndChangesNothing) {
    world = medleyIn(def());
    const std::string before = world->hash();
    const auto adding = [&](DeformableDef bad, const auto& spoil) {
        spoil(bad);
        return [this, bad] { world->addDeformables(std::array{makeSheet(1, 1), bad}); };
    };
    const DeformableDef sheet = makeSheet(1, 1, 1);
    const DeformableDef solid = jelly(Vec3(0.5F), 1, 1e6F);
    EXPECT_THAT(adding(sheet, [](auto& d) { d.triangles[4] = 99; }), failsWith("deformable 1", "triangle 1", "99"));
    EXPECT_THAT(adding(sheet, [](auto& d) { d.points.push_back({5, 5, 5}); }), failsWith("is in no triangle"));
    EXPECT_THAT(adding(sheet, [](auto& d) { d.pressure = 5; }), failsWith("closed cloth"));
    EXPECT_THAT(adding(sheet, [](auto& d) { d.pins = {400}; }), failsWith("\"pins\"", "400"));
    EXPECT_THAT(adding(sheet, [](auto& d) { d.velocities.resize(2); }), failsWith("\"velocities\" has 2"));
    EXPECT_THAT(adding(sheet, [](auto& d) { d.attachments = {{BodyId{77, 0}, {0}}}; }), failsWith("body 77"));
    EXPECT_THAT(adding(sheet, [](auto& d) { d.attachments = {{BodyId{1, 0}}}; }), failsWith("attachment 0", "points"));
    EXPECT_THAT(adding(sheet, [](auto& d) { d.points[0].x = NAN; }), failsWith("points"));
    EXPECT_THAT(adding(solid, [](auto& d) { d.tetrahedra[1] = d.tetrahedra[0]; }), failsWith("tetrahedron 0", "flat"));
    EXPECT_THAT(adding(makeRope({}, {1, 0, 0}), [](auto& d) { d.points[1] = d.points[0]; }), failsWith("no length"));
    EXPECT_EQ(world->deformableIds().size(), 4);
    EXPECT_EQ(world->hash(), before);
}

TEST_P(SoftWorld, AnIdIsNeverUsedTwiceAndAChangeOfMaterialKeepsTheState) {
    DeformableDef rope = makeRope({}, {0, -1, 0}, 0.25F);
    rope.name = "cord";
    rope.pins = {0};
    rope.youngsModulus = 1e6F;
    rope.linearDamping = 50;
    start({makeSheet(1, 1, 0.5F), rope});
    world->removeDeformables(std::array{ids[0]});
    EXPECT_THAT([&] { world->removeDeformables(std::array{ids[0]}); }, failsWith("no deformable"));
    EXPECT_GT(world->addDeformable(at({5, 0, 0}, makeSheet(1, 1, 0.5F))), ids[1]);
    EXPECT_EQ(world->findDeformable("cord"), ids[1]);
    runFor(1);
    const std::string before = world->hash();
    world->changeDeformables(
        std::array{ids[1]},
        std::array{DeformableDef{.youngsModulus = 5e5F, .linearDamping = 50, .integrator = Integrator::Implicit}});
    EXPECT_EQ(world->hash(), before);
    runFor(1);
    EXPECT_NEAR(boundsOf(1).low.y, -1 - 1000 * kG / 1e6, 1e-4);
}

TEST_P(SoftWorld, AnAttachmentLetsGoOfABodyThatIsRemoved) {
    DeformableDef rope = makeRope({}, {0, -1, 0}, 0.25F);
    rope.attachments = {{BodyId{0, 0}, {0}}};
    rope.damping = 0.001F;
    start({rope}, {{cube(0.1F), Motion::Static}}, {});
    runFor(2);
    EXPECT_EQ(reading(0).substeps, 0);
    world->removeBodies(bodyIds);
    world->addBody({cube(0.1F), Motion::Static, {3, 0, 0}});
    runFor(0.5F);
    EXPECT_NEAR(meanOf(0).velocity.y, -0.5 * kG, 0.2);
}

TEST_P(SoftWorld, ASleepingStackStaysPutAndWakesWhenItsFloorGoes) {
    settleStack();
    const std::string asleep = world->hash();
    runFor(1);
    EXPECT_EQ(world->hash(), asleep);
    world->removeBodies(std::array{bodyIds[0]});
    runFor(0.5F);
    EXPECT_LT(meanOf(0).velocity.y, -4);
    EXPECT_LT(body(0).velocity.y, -4);
}

TEST_P(SoftWorld, ABodyFallsWhenTheJellyUnderItGoes) {
    settleStack();
    world->removeDeformables(ids);
    runFor(1);
    EXPECT_NEAR(body(1).position.y, 0.1, 0.002);
}

TEST_P(SoftWorld, AJellyWakesABodyAndABodyWakesAJelly) {
    settleStack();
    const BodyId ball =
        world->addBody({.shape = ShapeDef::sphere(0.1F), .position = {-1, 0.1F, 0}, .velocity = {6, 0, 0}, .mass = 50});
    runFor(0.5F);
    EXPECT_GT(meanOf(0).position.x, 0.1F);
    world->removeBodies(std::array{ball});

    start({}, onGround({{.shape = cube(0.1F), .position = {0, 0.1F, 0}}}), {});
    runFor(5);
    DeformableDef shot = jelly(Vec3(0.1F), 0.1F, 1e6F, {-0.6F, 0.11F, 0});
    shot.velocity = {5, 0, 0};
    world->addDeformable(shot);
    runFor(0.5F);
    EXPECT_GT(body(1).position.x, 0.2F);
}

TEST_P(SoftWorld, BlastsFieldsAndGrabsMoveASleepingSheet) {
    const std::vector<std::function<void()>> tools{
        [&] {
            world->blast({{{0, -0.2F, 0}, 3}, 5});
        },
        [&] {
            world->setFields(std::array{FieldDef{FieldType::Attractor, {{0, 1, 0}, 5}, 40}});
        },
        [&] {
            world->setPointGrab(PointGrab{ids[0], 0, {0, 1, 0}});
        }};
    for (const auto& tool : tools) {
        start({at({0, 0.001F, 0}, makeSheet(0.5F, 0.5F, 0.125F))}, {groundPlane()}, {});
        runFor(1.5F);
        ASSERT_EQ(reading(0).substeps, 0);
        tool();
        runFor(0.25F);
        EXPECT_GT(meanOf(0).position.y, 0.3F);
    }
}

TEST_P(SoftWorld, RaysAndBallsFindEachKind) {
    start({makeSheet(1, 1, 0.5F), makeRope({2, 0, -1}, {2, 0, 1}, 0.5F), jelly(Vec3(0.25F), 0.25F, 1e6F, {4, 0, 0})});
    const auto hits = world->castRaysAtDeformables(
        std::array{Ray{{0.1F, -1, 0.2F}, {0, 1, 0}}, Ray{{2, 1, 0.2F}}, Ray{{4.1F, 1, 0}}, Ray{{3, 1, 0}}});
    const std::array distances{1.0F, 0.99F, 0.75F};
    for (std::size_t i = 0; i < distances.size(); ++i) {
        const DeformableHit hit = hits[i].value_or(DeformableHit{});
        EXPECT_EQ(hit.deformable, ids[i]);
        EXPECT_NEAR(hit.distance, distances.at(i), 0.0015);
        EXPECT_NEAR(hit.normal.y, i == 0 ? -1 : 1, 1e-3);
    }
    EXPECT_FALSE(hits[3]);
    EXPECT_EQ(world->deformablesWithin({{3, 0, 0}, 1.05F}), (std::vector{ids[1], ids[2]}));
    EXPECT_EQ(world->pointView().count, world->readPoints().size());
}

TEST_P(SoftWorld, BodiesThatTouchNoDeformableMoveAsWithoutIt) {
    const Scene heap = smallHeap();
    start({at({100, 1, 0}, makeSheet(1, 1, 0.5F))}, heap.bodies, heap.physics);
    world->step(100);
    world->removeDeformables(ids);
    EXPECT_EQ(world->hash(), hashAfter(def(), heap, 100));
}

}  // namespace
}  // namespace scree::test
