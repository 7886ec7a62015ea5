#include "tests/engine/pipeline/dust.h"
#include "tests/support/open_world.h"

namespace scree::test {
namespace {

SCREE_ON_EACH_BACKEND(Subsystems);

/// More land in each step than in the one before, over the first two seconds.
std::vector<Grain> cloudOfGrains() {
    std::vector<Grain> grains(20000);
    for (std::size_t i = 0; i < grains.size(); ++i) {
        grains[i] = {static_cast<float>(i) * 0.001F, 0};
    }
    return grains;
}

struct DustyWorld : OpenWorld {
    DustyWorld(BackendChoice choice, u32 landedCapacity, const std::vector<BodyDef>& bodies,
               const PhysicsSettings& physics)
        : OpenWorld(bodies, choice, physics), dust(queue, cloudOfGrains(), landedCapacity) {}
    DustyWorld(const DustyWorld&) = delete;
    DustyWorld& operator=(const DustyWorld&) = delete;
    ~DustyWorld() { queue.close(); }

    std::array<u64, 2> hashes() {
        std::array<StateHash, 2> each;
        rigid.hash(each[0]);
        dust.hash(each[1]);
        rigid.checkInvariants();
        return {each[0].bits(), each[1].bits()};
    }

    Dust dust;
};

std::vector<BodyDef> heapWithEvents() {
    std::vector<BodyDef> bodies = smallHeap().bodies;
    for (BodyDef& body : bodies) {
        body.events = true;
    }
    return bodies;
}

TEST_P(Subsystems, AnOverflowAtTheEndOfAStepLeavesNoTraceInAnyOfThem) {
    const auto run = [](BackendChoice choice, u32 landedCapacity, bool asGraph) {
        DustyWorld world(choice, landedCapacity, heapWithEvents(), {});
        const std::vector<BodyId> ids = world.store.bodies().table().ids();
        std::vector<JointDef> joints;
        for (std::size_t i = ids.size() - 12; i < ids.size(); ++i) {
            joints.push_back({.bodyA = ids[i - 1],
                              .bodyB = ids[i],
                              .limits = joints::distance(0, 1.5F),
                              .breakForce = i % 3 == 0 ? 20000 : kUnlimited});
        }
        world.store.addJoints(joints);
        world.queue.configure({.switches = {.graph = asGraph}});
        world.step(110);
        EXPECT_EQ(world.queue.growths() >= 5, landedCapacity == 0) << world.queue.growths();
        return std::tuple(world.hashes(), world.rigid.takeEvents(), world.store.joints().readDefs());
    };
    const auto expected = run(BackendChoice::Cpu, 20000, true);
    EXPECT_GT(std::get<1>(expected).size(), 100);
    EXPECT_TRUE(run(GetParam(), 0, true) == expected);
    EXPECT_TRUE(run(GetParam(), 0, false) == expected);
}

TEST_P(Subsystems, OneMaySleepWhileAnotherWorksAndOverflows) {
    const std::vector<BodyDef> stack = onGround({{.position = {0, 0.5F, 0}}, {.position = {0, 1.5F, 0}}});
    OpenWorld alone(stack, BackendChoice::Cpu, {});
    DustyWorld world(GetParam(), 0, stack, {});
    for (const u32 steps : {100, 41}) {
        StepRecord last;
        world.queue.stepListener = [&](const StepRecord& record) { last = record; };
        world.step(steps);
        alone.step(steps);
        StateHash expected;
        alone.rigid.hash(expected);
        EXPECT_EQ(world.hashes()[0], expected.bits());
        EXPECT_EQ(last.counts.awake, 0);
        EXPECT_EQ(last.counts.active, 0);
    }
}

TEST_P(Subsystems, AKernelIsTimedOnItsOwnBranch) {
    DustyWorld world(GetParam(), 20000, smallHeap().bodies, kAwake);
    StepRecord last;
    world.queue.stepListener = [&](const StepRecord& record) { last = record; };
    for (const PipelineSwitches switches : {PipelineSwitches{}, {.graph = false}, {.branches = false}}) {
        world.queue.configure({.physics = kAwake, .switches = switches, .profiling = true});
        world.step(3);
        const bool isForked = switches.branches && GetParam() == BackendChoice::Cuda;
        const auto landing = std::ranges::find(last.kernels, std::string_view("bounce landed"), &KernelSpan::kernel);
        ASSERT_NE(landing, last.kernels.end());
        EXPECT_EQ(landing->branch, isForked ? 1 : 0);
        EXPECT_GT(landing->time.length(), 0) << "it is the last of its branch";
        std::array<double, 2> ends{};
        for (const KernelSpan& span : last.kernels) {
            EXPECT_GE(span.time.begin, std::exchange(ends.at(span.branch), span.time.end)) << span.kernel;
            EXPECT_LE(span.time.end, last.compute.end + 0.1) << span.kernel;
        }
    }
}

TEST_P(Subsystems, EachPublishesItsOwnStreamsAndRewindsItself) {
    DustyWorld world(GetParam(), 0, smallHeap().bodies, kAwake);
    world.step(3);
    const auto rigid = world.rigid.save(SaveDepth::Exact);
    const auto dust = world.dust.save(SaveDepth::Exact);
    const std::array<u64, 2> saved = world.hashes();
    world.queue.configure({.physics = kAwake, .profiling = true, .publishing = true});
    world.step(27);
    ASSERT_TRUE(world.queue.publishNow());
    {
        const FrameExchange::Lease frame = world.queue.frames().newest();
        ASSERT_EQ(frame->streams.size(), 2);
        EXPECT_STREQ(frame->streams[0].name, "bodies");
        EXPECT_EQ(frame->streams[0].items, frame->bodies);
        const VertexStream grains = frame->streams[1];
        EXPECT_STREQ(grains.name, "grains");
        const Grain highest =
            world.backend->memory().read(static_cast<const Grain*>(grains.items), grains.count).back();
        EXPECT_NEAR(highest.height, 20 - 0.5F * kG * 0.25F, 0.01F);
    }
    world.rigid.rewind(*rigid);
    world.dust.rewind(*dust);
    EXPECT_EQ(world.hashes(), saved);
}

}  // namespace
}  // namespace scree::test
