// Static and sleeping bodies are left out of steps, which must save their work and change no result.

#include <cstring>

#include "query/debug_queries.h"
#include "tests/support/built_scene.h"
#include "tests/support/open_world.h"

namespace scree::test {
namespace {

SCREE_BUILT_SCENE_SUITE(Dormancy);

constexpr int kPlots = 9;

Vec3 plotAt(int plot) {
    return {inRow(plot % 3, 3, 5), 0, inRow(plot / 3, 3, 5)};
}

/// Small islands that soon sleep, of every kind that steps treat differently. Some stand on static or kinematic slabs.
Scene sleepyScene(u64 seed) {
    Random random(seed);
    Scene scene{.bodies = {seed % 2 == 0 ? groundPlane() : flatField(12, 2)}};
    const std::array shapes{cube(0.25F), makeCylinder(0.3F, 0.25F), makeHull(cornersOf(Vec3(0.25F))),
                            makeCompound({{boxOf({0.3F, 0.25F, 0.1F})}, {boxOf({0.1F, 0.25F, 0.3F})}})};
    for (int plot = 0; plot < kPlots; ++plot) {
        BodyDef& slab = addStaticBody(scene, boxOf({1, 0.1F, 1}), plotAt(plot) + 0.1F * kAlongY);
        slab.motion = plot % 3 == 0 ? Motion::Kinematic : Motion::Static;
        const BodyId base = lastBody(scene);
        for (int level = 0; level < 3; ++level) {
            BodyDef& body = addBody(scene, shapes.at(random.below(shapes.size())),
                                    plotAt(plot) + (0.45F + 0.5F * static_cast<float>(level)) * kAlongY);
            body.events = random.below(2) == 0;
            body.rollingResistance = random.below(4) == 0 ? 0.1F : 0;
            body.gravityFactor = random.below(4) == 0 ? 2 : 1;
        }
        if (plot % 2 == 0) {
            addJoint(scene, base, lastBody(scene), plotAt(plot) + 2.0F * kAlongY, joints::distance(0, 1)).breakForce =
                3e3F;
        }
        if (plot % 4 == 1) {
            addJoint(scene, BodyId{base.index + 1, 0}, BodyId{base.index + 2, 0}, plotAt(plot) + 0.7F * kAlongY,
                     plot == 1 ? joints::fixed() : joints::ball())
                .breakForce = 2e4F;
        }
        if (plot % 3 != 1) {
            addStaticBody(scene, cube(0.6F), plotAt(plot) + 0.5F * kAlongY).trigger = true;
        }
    }
    return scene;
}

/// One edit of any kind, at a random place.
void disturb(RigidStore& store, Random& random) {
    const std::vector<BodyId> ids = store.bodies().table().ids();
    const BodyId any = ids[1 + random.below(ids.size() - 1)];
    const Vec3 plot = plotAt(static_cast<int>(random.below(kPlots)));
    BodyDef changed = store.bodies().readStates({&any, 1}).applyTo(store.bodies().defOf(any), 0);
    switch (random.below(9)) {
        case 0:
        case 1:
            return store.removeBodies({&any, 1});
        case 2:
            changed.position.y += 0.01F;
            return store.changeBodies({&any, 1}, {&changed, 1});
        case 3:
            store.addBodies(std::vector<BodyDef>{{.shape = cube(0.15F),
                                                  .position = toFloat3(plot + Vec3{-1.5F, 1.2F, 0}),
                                                  .velocity = {random.between(3, 40), 0, 0},
                                                  .events = true}},
                            {}, {});
            return;
        case 4:
            store.addBodies(std::vector<BodyDef>{{cube(0.2F), Motion::Static, toFloat3(plot + Vec3{0.45F, 0.5F, 0})}},
                            {}, {});
            return;
        case 5:
            return store.blast({{toFloat3(plot + kAlongY), 1}, 2});
        case 6:
            return store.setFields(std::vector<FieldDef>(
                store.fields().empty() ? 1 : 0, {FieldType::Wind, {toFloat3(plot + kAlongY), 1}, 1, {1, 0, 0}}));
        case 7:
            return store.setGrab(store.grab() ? std::nullopt : std::optional(Grab{any, {}, changed.position}));
        default:
            const u64 when = store.queue().stepsTaken() + 20;
            changed.position.x += 0.01F;
            Drive drive;
            if (changed.motion == Motion::Kinematic) {
                drive.target = changed.pose();
            } else if (changed.motion == Motion::Dynamic) {
                drive.force = {500, 0, 0};
            }
            store.drive(
                {&any, 1}, [=](u64 step, std::span<Drive> drives) { drives[0] = step == when ? drive : Drive{}; },
                nullptr);
    }
}

template <class T>
void appendBytes(std::string& text, const std::vector<T>& items) {
    text.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T));
}

/// All that a program can learn of the bodies, their contacts and their joints.
std::string observe(OpenWorld& world) {
    std::string seen;
    const BodyStates states = world.store.bodies().readStates();
    DebugQueries queries(world.store);
    appendBytes(seen, states.transforms);
    appendBytes(seen, states.velocities);
    appendBytes(seen, queries.contactsWithin({{}, 100}, 10000));
    appendBytes(seen, queries.triggerOverlaps(world.rigid.settings()));
    appendBytes(seen, world.store.joints().readList().states);
    return seen;
}

TEST_P(Dormancy, ChangesNoResultUnderAnyEdits) {
    for (u64 seed = 0; seed < 6; ++seed) {
        scene = sleepyScene(seed);
        OpenWorld never({}, GetParam(), {});
        OpenWorld eagerly({}, GetParam(), {});
        std::array randoms{Random(seed), Random(seed)};
        u64 leftOut = 0;
        eagerly.queue.stepListener = [&](const StepRecord& step) {
            leftOut += step.counts.bodies - step.counts.active;
        };
        for (OpenWorld* each : {&never, &eagerly}) {
            each->store.reset(scene.bodies, scene.jointDefs(), {});
        }
        for (u32 step = 0; step < 700; ++step) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", step " << step);
            for (OpenWorld* each : {&never, &eagerly}) {
                for (u32 edit = 0; step >= 100 && step % 30 == 10 && edit < 1 + step % 4 / 2; ++edit) {
                    disturb(each->store, randoms.at(each == &never ? 0 : 1));
                }
                each->store.dormant().policy() = {};
                each->store.askForDrives();
                each->step();
            }
            if (step % (1 + 10 * (seed % 3)) == 0) {
                eagerly.store.dormant().rebuild();
            }
            ASSERT_TRUE(observe(never) == observe(eagerly));
            ASSERT_EQ(never.rigid.takeEvents(), eagerly.rigid.takeEvents());
        }
        eagerly.rigid.checkInvariants();
        EXPECT_FALSE(never.storage.hasDormant);
        EXPECT_GT(leftOut, 700 * scene.bodies.size() / 3);
    }
}

/// A GPU leaves idle bodies out only once there are thousands. Dynamic ones first fall, so that they are the last to
/// sleep.
void addIdleBodiesFor(BackendChoice backend, Scene& scene, Motion motion) {
    constexpr int kSide = 64;
    if (backend == BackendChoice::Cuda) {
        addStaticBody(scene, boxOf({kSide, 0.5F, kSide}), 98.0F * kAlongY);
        for (int i = 0; i < kSide * kSide; ++i) {
            addBody(scene, cube(0.4F), {inRow(i % kSide, kSide, 1), 100, inRow(i / kSide, kSide, 1)}).motion = motion;
        }
    }
}

class SleepingHeap : public BuiltScene {
protected:
    /// A ball rolls away from a pyramid, which falls asleep.
    void fallAsleep() {
        scene = makePyramid(14);
        scene.bodies.push_back({.shape = ShapeDef::sphere(0.5F),
                                .position = {0, 0.5F, 3},
                                .velocity = {0, 0, 1},
                                .angularVelocity = {2, 0, 0}});
        addIdleBodiesFor(GetParam(), scene, Motion::Dynamic);
        start({});
        world->onStep([this](const StepRecord& record) { counts = record.counts; });
        allAfter(150);
    }

    StepCounts counts;
};
SCREE_INSTANTIATE_FOR_BACKENDS(SleepingHeap);

TEST_P(SleepingHeap, IsLeftOutOfTheStepsOfABodyBesideIt) {
    fallAsleep();
    EXPECT_EQ(counts.awake, 1);
    EXPECT_EQ(counts.active, 1);
    EXPECT_EQ(counts.candidates, 1);
}

TEST_P(SleepingHeap, StillReportsItsLoads) {
    fallAsleep();
    float onGround = 0;
    for (const ContactInfo& contact : world->contactsOf(ids[0])) {
        onGround += contact.force;
    }
    EXPECT_NEAR(onGround / (1000 * kG), 105 + 0.5236F, 0.05F);
}

TEST_P(SleepingHeap, WakesWholeInTheStepThatStrikesIt) {
    fallAsleep();
    world->addBody({.shape = cube(0.2F), .position = {0, 0.5F, -0.9F}, .velocity = {0, 0, 20}});
    allAfter(1);
    EXPECT_EQ(counts.awake, 107);
}

TEST_P(SleepingHeap, StaysOutWhenABodyElsewhereIsRemoved) {
    scene = makePyramid(14);
    scene.bodies.insert(scene.bodies.begin() + 1, {.position = {0, 0.5F, 5}});
    addIdleBodiesFor(GetParam(), scene, Motion::Dynamic);
    start({});
    world->onStep([this](const StepRecord& record) { counts = record.counts; });
    allAfter(150);
    world->removeBodies({&ids[1], 1});
    allAfter(2);
    EXPECT_EQ(counts.pairs, 0);
}

TEST(DormancyPolicy, LeavesAFewIdleBodiesOutOnlyOnTheCpuOrInAWorldAtRest) {
    const auto becomesDue = [](DormancyPolicy::Step step, bool isOnGpu) {
        DormancyPolicy policy;
        for (int i = 0; i < 100; ++i) {
            policy.noteStep(step, isOnGpu);
        }
        return policy.isDue();
    };
    EXPECT_TRUE(becomesDue({5000, 5000, 2000}, false));
    EXPECT_FALSE(becomesDue({5000, 5000, 2000}, true));
    EXPECT_TRUE(becomesDue({5000, 5000, 4500}, true));
    EXPECT_TRUE(becomesDue({100, 100, 100}, true));
}

TEST_P(Dormancy, LeavesOutStaticBodiesWithSleepOff) {
    for (int i = 0; i < 400; ++i) {
        addStaticBody(scene, cube(0.5F), {inRow(i % 20, 20, 1), -0.5F, inRow(i / 20, 20, 1)});
    }
    addIdleBodiesFor(GetParam(), scene, Motion::Static);
    addBody(scene, cube(0.3F), {0.5F, 2, 0.5F});
    start();
    StepCounts counts;
    world->onStep([&](const StepRecord& record) { counts = record.counts; });
    EXPECT_NEAR(after(90).position.y, 0.3F, 1e-4F);
    EXPECT_EQ(counts.active, 1);
}

TEST_P(Dormancy, AStruckBodyStopsAtAFarSmallerOneWhetherOrNotThatIsDormant) {
    for (const int bystanders : {0, 100}) {
        scene = {};
        for (int i = 0; i < bystanders; ++i) {
            addStaticBody(scene, cube(0.5F), {static_cast<float>(i), 10, 0});
        }
        addIdleBodiesFor(bystanders > 0 ? GetParam() : BackendChoice::Cpu, scene, Motion::Static);
        addStaticBody(scene, cube(0.02F), 1.5F * kAlongX);
        addBody(scene, cube(0.5F), Vec3(0));
        start(kWeightless);
        world->step(10);
        world->addBody({.position = {-2, 0, 0}, .velocity = {400, 0, 0}});
        for (int step = 0; step < 5; ++step) {
            world->step(1);
            EXPECT_LT(world->readBodies({&ids.back(), 1})[0].position.x, 1.1F) << bystanders << " bystanders";
        }
    }
}

}  // namespace
}  // namespace scree::test
