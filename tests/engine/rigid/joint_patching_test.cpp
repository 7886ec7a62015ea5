// An edit patches only the mechanisms that it reaches, with the result of laying all joints out anew.

#include <gmock/gmock.h>

#include "rigid/store/joints/range_pool.h"
#include "tests/support/shapes.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

SCREE_ON_EACH_BACKEND(JointPatching);

/// Chains of up to twelve balls that lie on the ground, some tied to it. One pair of wheels is geared.
Scene chains(Random& random) {
    Scene scene{.bodies = {groundPlane()}};
    for (int chain = 0; chain < 24; ++chain) {
        const Vec3 start{0, 0.3F, inRow(chain, 24, 2)};
        const float damping = chain % 2 == 0 ? 0.5F : 0;
        for (u32 link = 0, links = 1 + random.below(12); link < links; ++link) {
            const Vec3 place = start + static_cast<float>(link) * kAlongX;
            const BodyId previous = link == 0 ? BodyId{0, 0} : lastBody(scene);
            addBody(scene, ShapeDef::sphere(0.3F), place).angularDamping = damping;
            if (link > 0 || chain < 8) {
                addJoint(scene, previous, lastBody(scene), place - 0.5F * kAlongX,
                         link == 0 ? joints::hinge() : joints::ball())
                    .breakForce = chain % 5 == 4 ? 4e3F : kUnlimited;
            }
        }
    }
    const auto second =
        std::ranges::find(scene.joints.begin() + 1, scene.joints.end(), JointType::Hinge, &SceneJoint::type);
    scene.couplings = {{{0}, {static_cast<u32>(second - scene.joints.begin())}, 2}};
    return scene;
}

void editAtRandom(World& world, Random& random) {
    const auto anyBody = [&] { return world.bodyIds().at(1 + random.below(world.bodyCount() - 1)); };
    const BodyId id = anyBody();
    BodyDef body = world.describeBodies({&id, 1})[0];
    switch (random.below(6)) {
        case 0:
            return world.removeBodies({&id, 1});
        case 1:
            return world.removeJoints({&world.readJoints().at(random.below(world.jointCount())).id, 1});
        case 2:
            if (const BodyId other = anyBody(); other != id) {
                world.addJoints(
                    std::vector<JointDef>{{.bodyA = id, .bodyB = other, .limits = joints::distance(0, 60)}});
            }
            return;
        case 3:
            body.frozen = !body.frozen;
            return world.changeBodies({&id, 1}, {&body, 1});
        case 4:
            body.position.y += 3;
            world.addBodies(
                std::vector{body, body},
                std::vector<JointDef>{{.bodyA = BodyId{0, 0}, .bodyB = BodyId{1, 0}, .limits = joints::ball()}});
            return;
        default:
            return world.applyImpulse(id, {{0, 900, 300}});
    }
}

TEST_P(JointPatching, GoesOnAsAWorldThatIsLaidOutAnewDoes) {
    Random random(1);
    const Scene scene = chains(random);
    World world(def());
    World anew({.backend = BackendChoice::Cpu});
    world.reset({}, scene.bodies, scene.jointDefs(), scene.couplings);
    for (int round = 0; round < 50; ++round) {
        for (u32 edits = 1 + random.below(5); edits > 0; --edits) {
            editAtRandom(world, random);
        }
        anew.restore(world.snapshot());
        const u32 steps = round % 16 == 0 ? 70 : 3;
        world.step(steps);
        anew.step(steps);
        world.checkInvariants();
        ASSERT_EQ(world.hash(), anew.hash()) << "round " << round;
        ASSERT_EQ(world.describeJoints(), anew.describeJoints()) << "round " << round;
    }
}

TEST_P(JointPatching, PouringErasingAndPickingDoNotPlanTheStepAgain) {
    Scene scene = loadScene("ragdolls", 1, 480);
    World world(def());
    const std::vector<BodyId> ids = world.reset(kAwake, scene.bodies, scene.jointDefs());
    world.reserve(2000);
    world.step();
    int plans = 0;
    world.onStep([&](const StepRecord& record) { plans += record.wasPlanned ? 1 : 0; });
    for (u32 i = 1; i <= 20; ++i) {
        world.addBody({.position = {3 * static_cast<float>(i), 200, 0}});
        world.removeBodies({&ids[ids.size() - std::size_t{7} * i], 1});
        world.setGrab(i % 2 == 0 ? std::nullopt : std::optional(Grab{ids.back(), {}, scene.bodies.back().position}));
        world.step();
    }
    const Float3 head = scene.bodies.back().position;
    world.addBody(
        {.shape = ShapeDef::sphere(0.02F), .position = {head.x, head.y + 2, head.z}, .velocity = {0, -20, 0}});
    world.step(100);
    EXPECT_EQ(plans, 0);
    EXPECT_LT(world.jointCount(), scene.joints.size() - 20);
}

TEST(RangePool, HandsOutEachPlaceOnceAndJoinsWhatComesBack) {
    constexpr u32 kSize = 500;
    Random random(2);
    RangePool pool;
    pool.release({0, kSize});
    std::vector<Range> taken;
    std::vector<int> uses(kSize);
    const auto count = [&](Range range, int change) {
        std::ranges::for_each(std::span(uses).subspan(range.begin, range.size()), [=](int& use) { use += change; });
    };
    for (int i = 0; i < 2000 || !taken.empty(); ++i) {
        if (const u32 size = random.below(40);
            i < 2000 && size <= pool.largestGap() && (taken.empty() || random.below(5) < 3)) {
            count(taken.emplace_back(pool.take(size)), 1);
            ASSERT_EQ(taken.back().size(), size);
        } else {
            std::swap(taken[random.below(taken.size())], taken.back());
            count(taken.back(), -1);
            pool.release(taken.back());
            taken.pop_back();
        }
        ASSERT_LE(std::ranges::max(uses), 1);
    }
    EXPECT_EQ(pool.largestGap(), kSize);
}

}  // namespace
}  // namespace scree::test
