#include "scenes/io/snapshot/snapshot_file.h"
#include "scree/worker.h"
#include "tests/support/eventually.h"
#include "tests/support/random_bodies.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

/// Spawns, removes, resets, toggles, saves and loads, at random.
class RandomEditor {
public:
    void edit(World& world) {
        const std::uint32_t choice = random_.below(1U << 30U);
        switch (choice % 12) {
            case 0:
            case 1:
                world.addBodies(randomCloud(choice, world.bodyCount() < 250 ? random_.below(40) : 0, 4, 2));
                break;
            case 2:
                removeSome(world);
                break;
            case 3:
                world.reset({.sleep = choice % 3 == 0},
                            choice % 4 == 1 ? makeStacks(3, 2).bodies : smallHeap(choice).bodies);
                break;
            case 4:
                world.setSwitches(
                    {(choice & 16U) != 0, (choice & 32U) != 0, (choice & 64U) != 0, (choice & 128U) != 0});
                world.setProfiling((choice & 256U) != 0);
                break;
            case 5:
                saved_ = encodeSnapshot(captureScene(world.snapshot()));
                break;
            case 6:
                world.restore(*decodeSnapshot(saved_, "saved").snapshot);
                break;
            case 7:
                world.setPhysics(
                    {.gravity = random_.inCube(10), .substeps = 1 + choice / 10 % 4, .sleep = choice % 3 == 0});
                break;
            case 8:
                addJointedShapes(world);
                break;
            case 9:
                useTools(world);
                break;
            default:
                world.enqueueStep();
        }
        if (choice / 12 % 4 == 0) {  // Not always, since it waits for the steps in flight.
            world.checkInvariants();
        }
    }

private:
    void addJointedShapes(World& world) {
        if (world.bodyCount() < 250) {
            const Float3 place = random_.inCube(3);
            const auto ids = world.addBodies(std::vector<BodyDef>{
                {cone_, Motion::Dynamic, place}, {rock_, Motion::Dynamic, {place.x + 1, place.y, place.z}}});
            world.addJoints(
                std::vector<JointDef>{{ids[0], ids[1], {{1, 0, 0}, {}}, {}, joints::hinge(-1, 1), {}, 1e5F}});
        }
    }

    void useTools(World& world) {
        world.setGauge(static_cast<Gauge>(random_.below(5)));
        world.setFields(std::vector<FieldDef>(random_.below(2), {FieldType::Vortex, {{}, 3}, 5}));
        world.blast({{random_.inCube(3), 2}, 3});
        const std::optional<RayHit> hit = world.castRay({{0, 9, 0}, random_.inCube(1)});
        world.setGrab(hit ? std::optional(Grab{hit->body, {}, random_.inCube(3)}) : std::nullopt);
        world.contactsWithin({{}, 5}, 20);
        world.rewind(*world.checkpoint());
    }

    void removeSome(World& world) {
        std::vector<BodyId> doomed;
        for (const BodyState& body : world.readBodies()) {
            if (random_.below(4) == 0) {
                doomed.push_back(body.id);
            }
        }
        world.removeBodies(doomed);
    }

    Random random_{42};
    ShapeDef cone_ = makeCone(0.4F, 0.4F);
    ShapeDef rock_ = makeHull({{-0.4F, 0, 0}, {0.4F, 0, 0}, {0, 0.5F, 0.3F}, {0, -0.2F, 0.5F}});
    std::string saved_ = encodeSnapshot(captureScene({}));
};

/// Posts the commands to a worker while this thread reads its frames, and compares the end with a world that was
/// given them directly.
void soak(BackendChoice backend, int commands) {
    std::string expected;
    {
        World world({.backend = BackendChoice::Cpu, .threads = 1});
        RandomEditor editor;
        for (int i = 0; i < commands; ++i) {
            editor.edit(world);
        }
        expected = world.hash();
    }
    RandomEditor editor;
    std::string hash;
    PhysicsWorker worker({.backend = backend, .bufferScale = 0.2F}, {.paused = true});
    for (int i = 0; i < commands; ++i) {
        worker.post([&](World& world) { editor.edit(world); });
        while (i % 7 == 0 && worker.status().busy) {
            const FrameExchange::Lease frame = worker.frames().newest();
            ASSERT_TRUE(frame->onDevice || frame->bodyCount == 0 ||
                        frame->bodies[frame->bodyCount - 1].shape <= ShapeType::Hull);
            std::this_thread::sleep_for(std::chrono::microseconds(50));
        }
    }
    worker.post([&](World& world) { hash = world.hash(); });
    ASSERT_TRUE(eventually([&] { return !worker.status().busy; }));
    EXPECT_EQ(worker.takeNotices(), std::vector<std::string>{});
    EXPECT_EQ(hash, expected);
    worker.setPacing({.flatOut = true});  // It is destroyed in mid-step.
}

SCREE_ON_EACH_BACKEND(Soak);
SCREE_ON_EACH_BACKEND(LongSoak);

TEST_P(Soak, AFewHundredRandomCommands) {
    soak(GetParam(), 300);
}

TEST_P(LongSoak, TenThousandRandomCommands) {
    soak(GetParam(), 10000);
}

}  // namespace
}  // namespace scree::test
