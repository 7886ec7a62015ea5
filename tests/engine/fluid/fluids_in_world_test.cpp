// What works for bodies works for fluids: ids, edits, saving, growth, frames and tools.

#include "tests/support/errors.h"
#include "tests/support/fluid_test.h"
#include "tests/support/meshes.h"

namespace scree::test {
namespace {

class FluidWorld : public FluidTest {
protected:
    static constexpr u64 kSteps = 36;

    /// Water and syrup fall on bodies of every kind of motion, on a cloth and on a jelly.
    static std::unique_ptr<World> splashIn(const WorldDef& def) {
        auto made = std::make_unique<World>(def);
        made->reset({}, tankOf(0.3F, 0.3F,
                               {{.shape = cube(0.03F), .position = {0.2F, 0.03F, 0.05F}, .density = 300},
                                {.shape = makeHull(cornersOf(Vec3(0.03F))), .position = {0.05F, 0.3F, 0.05F}},
                                {ShapeDef::sphere(0.03F), Motion::Kinematic, {0, 0.03F, 0.2F}, {}, {0.2F, 0, 0}}}));
        made->addDeformables(std::array{at({0.15F, 0.07F, 0.2F}, makeSheet(0.2F, 0.1F, 0.05F)),
                                        jelly(Vec3(0.03F), 0.06F, 2e4F, {0.24F, 0.2F, 0.24F})});
        FluidDef syrup = waterBlock({0.1F, 0.1F, 0.2F}, {0.12F, 0.1F, 0.02F});
        syrup.density = 1400;
        syrup.viscosity = 5;
        syrup.surfaceTension = 0.5F;
        made->addFluids(std::array{waterBlock({0.1F, 0.2F, 0.3F}), syrup});
        return made;
    }

    static const std::string& hashOfSplash() {
        static const std::string hash = [] {
            const auto made = splashIn({.backend = BackendChoice::Cpu, .threads = 1, .bufferScale = 20});
            made->step(kSteps);
            return made->hash();
        }();
        return hash;
    }
};
SCREE_INSTANTIATE_FOR_BACKENDS(FluidWorld);

TEST_P(FluidWorld, TheHashIsPinnedWhateverTheSwitchesAndBuffers) {
    // A change to this is a change to the physics: raise kPhysicsVersion with it.
    EXPECT_EQ(hashOfSplash(), "3a35df105776123f");
    world = splashIn({.backend = GetParam(), .bufferScale = 0});
    for (unsigned step = 0; step < kSteps; ++step) {
        world->setSwitches({.overlap = (step & 2U) != 0, .graph = (step & 16U) == 0, .branches = (step & 8U) == 0});
        world->enqueueStep();
    }
    EXPECT_EQ(world->hash(), hashOfSplash());
    EXPECT_GT(world->memory().growths, 0);
    world->checkInvariants();
}

TEST_P(FluidWorld, ASnapshotAndARewindGoOnBitForBit) {
    world = splashIn(def());
    world->step(kSteps - 10);
    const Snapshot snapshot = world->snapshot();
    const auto checkpoint = world->checkpoint();
    world->drain(ShapeDef::plane(), {{0, 0.03F, 0}, {}});
    world->removeFluids({&snapshot.fluidIds[0], 1});
    world->step(2);
    world->rewind(*checkpoint);
    world->step(10);
    EXPECT_EQ(world->hash(), hashOfSplash());

    World other({.backend = BackendChoice::Cpu});
    other.restore(snapshot);
    EXPECT_TRUE(other.snapshot().fluidCache == snapshot.fluidCache);
    other.step(10);
    EXPECT_EQ(other.hash(), hashOfSplash());

    Snapshot damaged = snapshot;
    damaged.fluidCache.pop_back();
    EXPECT_THAT([&] { other.restore(damaged); }, failsWith("cache", "fluids"));
    EXPECT_EQ(other.hash(), hashOfSplash());
    other.restore(world->lastCheckpoint());
    EXPECT_EQ(other.particleCount(), world->particleCount());
}

TEST_P(FluidWorld, EveryShapeIsFilledToItsVolume) {
    std::vector<ShapeDef> shapes = everyShape();
    shapes.push_back(makeShape(torusMesh(0.3, 0.12, 24)));
    shapes.push_back(makeShape(boxMesh(Vec3(0.21F))));
    for (const ShapeDef& shape : shapes) {
        const FluidDef water{
            .shape = shape, .position = {5, 0, 0}, .rotation = turned(40, {1, 2, 3}), .spacing = 0.02F};
        fill({water});
        const MassProperties whole = massOf({.shape = shape});
        EXPECT_NEAR(meanOfFluids().mass / whole.mass, 1, 0.03F) << int(shape.type);
        const Vec3 centre = Vec3(5, 0, 0) + quat(water.rotation) * vec(whole.centreOfMass);
        EXPECT_LT(length(vec(meanOfFluids().position) - centre), 0.005F) << int(shape.type);
    }
}

TEST_P(FluidWorld, AClosedMeshIsARoomOrAnObstacle) {
    const BodyDef crate{makeShape(boxMesh(Vec3(0.06F))), Motion::Static};
    fill({waterBlock(Vec3(0.12F), Vec3(-0.06F))}, {crate});
    EXPECT_EQ(world->particleCount(), 6 * 6 * 6);
    fill({waterBlock(Vec3(0.2F), Vec3(-0.1F))}, {crate});
    EXPECT_EQ(world->particleCount(), 10 * 10 * 10 - 6 * 6 * 6);
}

TEST_P(FluidWorld, PouringSkipsTakenPlacesAndDrainingKeepsTheOrder) {
    fill({{.name = "tap", .spacing = 0.1F}, {.points = {{0, 5, 0}}, .spacing = 0.1F}},
         {{cube(0.2F), Motion::Static, {1, 0, 0}}}, kWeightless);
    const FluidId tap = world->findFluid("tap").value();
    std::vector<Float3> places;
    for (int i = 9000; i-- > 0;) {
        places.push_back({0.1F * static_cast<float>(i), 0, 0});
    }
    EXPECT_EQ(world->pour(tap, places, {0, 1, 0}), 9000 - 5);
    EXPECT_EQ(world->pour(tap, places), 0);
    world->step(6);
    EXPECT_EQ(world->drain(boxOf({5, 1, 1}), {{15.05F, 0, 0}, {}}), 100);
    EXPECT_EQ(world->particleCount(tap), 8895);
    world->step();
    const std::vector<ParticleState> particles = world->readParticles();
    EXPECT_TRUE(std::ranges::is_sorted(std::span(particles).first(8895), std::greater(),
                                       [](const ParticleState& particle) { return particle.position.x; }));
    EXPECT_NEAR(particles.front().position.y, 7.0F / 60, 1e-4F);
    EXPECT_EQ(particles.back().fluid, fluidIds[1]);

    world->removeFluids({&tap, 1});
    EXPECT_FALSE(world->contains(tap));
    EXPECT_THAT([&] { world->pour(tap, places); }, failsWith("no fluid"));
    world->changeFluid(fluidIds[1], {.density = 2000});
    EXPECT_FLOAT_EQ(world->readParticles().at(0).mass, 2);
    world->checkInvariants();
}

TEST_P(FluidWorld, BadInputIsRefusedByNameAndChangesNothing) {
    fill({waterBlock(Vec3(0.1F))});
    const std::string before = world->hash();
    const auto adding = [&](const FluidDef& fluid) { return [this, fluid] { world->addFluid(fluid); }; };
    EXPECT_THAT(adding({.spacing = 0.03F}), failsWith("same \"spacing\""));
    EXPECT_THAT(adding({.shape = ShapeDef::plane()}), failsWith("plane"));
    EXPECT_THAT(adding(waterBlock({1, 0.005F, 1})), failsWith("holds no particle"));
    EXPECT_THAT(adding({.points = {{}}, .velocities = {{}, {}}}), failsWith("2 \"velocities\" for 1"));
    EXPECT_THAT(adding({.points = std::vector<Float3>(100), .spacing = kSpacing}), failsWith("within one"));
    EXPECT_THAT(adding({.viscosity = -1}), failsWith("viscosity"));
    EXPECT_THAT(
        [] {
            validate(std::array{FluidDef{.points = {{}}, .spacing = kSpacing}, waterBlock(Vec3(100))});
        },
        failsWith("would fit"));
    EXPECT_THAT(adding(waterBlock(Vec3(100))), failsWith("limit", "\"spacing\" of 0.497 would fit"));
    EXPECT_LE(estimateParticles(waterBlock(Vec3(100), Vec3(0), 0.497F)), kMaxParticles);
    EXPECT_THAT([&] { world->drain(makeCylinder(1, 1), {}); }, failsWith("drain"));
    EXPECT_EQ(world->hash(), before);
    EXPECT_EQ(world->fluidIds(), fluidIds);
}

TEST_P(FluidWorld, AFluidThatDoesNotFitIsRefusedAndOneThatHasGoneTakesNoMemory) {
    World small({.backend = GetParam(), .memoryLimit = 12'000'000});
    small.reset({}, onGround({{.position = {0, 2, 0}}}));
    EXPECT_THROW(small.addFluid(waterBlock(Vec3(0.8F))), OutOfMemory);
    EXPECT_TRUE(small.fluidIds().empty());
    const FluidId id = small.addFluid(waterBlock(Vec3(0.3F)));
    small.step(2);
    const std::size_t wet = small.memory().bytes;
    small.removeFluids({&id, 1});
    small.step(2);
    EXPECT_LT(small.memory().bytes, wet - std::size_t{400} * 15 * 15 * 15);
}

TEST_P(FluidWorld, AProfileNamesTheMatterOfEachBranch) {
    fill({{.name = "dry"}}, {}, {}, {makeSheet(0.2F, 0.2F, 0.1F)});
    StepRecord last;
    world->onStep([&](const StepRecord& record) { last = record; });
    world->setProfiling(true);
    world->step();
    EXPECT_THAT(last.branches, testing::ElementsAre(Matter::Bodies, Matter::Fluids, Matter::Deformables));
    world->removeFluids(fluidIds);
    world->step();
    EXPECT_THAT(last.branches, testing::ElementsAre(Matter::Bodies, Matter::Deformables));
    ASSERT_FALSE(last.kernels.empty());
    EXPECT_EQ(std::ranges::max(last.kernels, {}, &KernelSpan::branch).branch, world->onGpu() ? 1 : 0);
    // Alone, the bodies have branches of their own.
    world->reset({}, smallHeap().bodies);
    world->step();
    EXPECT_THAT(last.branches, testing::Each(Matter::Bodies));
    EXPECT_EQ(last.branches.size(), std::ranges::max(last.kernels, {}, &KernelSpan::branch).branch + 1);
}

TEST_P(FluidWorld, FieldsAndBlastsActOnItAndFramesShowIt) {
    fill({waterBlock(Vec3(0.1F))}, {}, kWeightless);
    world->setFields(std::array{FieldDef{FieldType::Wind, {{}, 100}, 4, {1, 0, 0}}});
    world->blast({{{0.05F, -1, 0.05F}, 100}, 3});
    world->setGauge(Gauge::Speed);
    runFor(0.2F);
    const Vec3 velocity = vec(meanOfFluids().velocity);
    EXPECT_NEAR(velocity.x, 4 * (1 - std::exp(-0.5F)), 0.03F);
    EXPECT_NEAR(velocity.y, 3 * std::exp(-0.5F), 0.03F);

    ASSERT_TRUE(world->publishNow());
    const FrameExchange::Lease frame = world->frames().newest();
    const VertexStream stream = frame->stream("particles");
    ASSERT_EQ(stream.count, 125);
    EXPECT_EQ(frame->fluids->at(0).id, fluidIds[0]);
    EXPECT_EQ(world->particleView().count, 125);
    if (!frame->onDevice) {
        const FrameParticle& first = *static_cast<const FrameParticle*>(stream.items);
        EXPECT_NEAR(first.gauge, length(velocity), 0.1F);
        EXPECT_NEAR(60 * length(vec(first.current) - vec(first.previous)), length(velocity), 0.1F);
    }
}

}  // namespace
}  // namespace scree::test
