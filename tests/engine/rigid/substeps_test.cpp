#include "tests/support/worlds.h"

namespace scree::test {
namespace {

SCREE_ON_EACH_BACKEND(Substeps);

/// A heap on a slab, which has too many contacts for colours, beside a stirring paddle and under a body in flight.
std::vector<BodyDef> heapWithSharedBodies() {
    std::vector<BodyDef> bodies{groundPlane(), {.shape = ShapeDef::box({6, 0.25F, 6}), .position = {0, 0.25F, 0}}};
    for (int i = 0; i < 98; ++i) {
        bodies.push_back({.shape = cube(0.5F),
                          .position = {1.1F * static_cast<float>(i % 7 - 3), i < 49 ? 1.0F : 2.0F,
                                       1.1F * static_cast<float>(i / 7 % 7 - 3)}});
    }
    bodies.push_back(
        {.shape = cube(0.5F), .motion = Motion::Kinematic, .position = {4.3F, 1.1F, 0}, .velocity = {-0.3F, 0, 0}});
    bodies.push_back({.shape = cube(0.5F), .position = {0, 50, 0}, .angularVelocity = {1, 2, 3}});
    return bodies;
}

TEST_P(Substeps, GiveTheSameBitsWhetherOrNotAJointNeedsATurnBetweenThem) {
    for (const std::vector<BodyDef>& bodies : {heapWithSharedBodies(), smallHeap().bodies}) {
        const auto statesOf = [&](bool hasJoint) {
            World world(def());
            world.reset(kAwake, bodies);
            const BodyId far = world.addBody({.shape = cube(0.5F), .position = {500, 10, 0}});
            if (hasJoint) {
                const JointDef joint{.bodyB = far, .frameA = {{500, 10, 0}, {}}, .limits = joints::hinge()};
                world.addJoints({&joint, 1});
            }
            world.step(60);
            return world.readBodies();
        };
        const std::vector<BodyState> together = statesOf(false);
        const std::vector<BodyState> apart = statesOf(true);
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            ASSERT_EQ(vec(together[i].position), vec(apart[i].position)) << i;
            ASSERT_EQ(vec(together[i].angularVelocity), vec(apart[i].angularVelocity)) << i;
        }
    }
}

}  // namespace
}  // namespace scree::test
