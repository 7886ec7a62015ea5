#include "scenes/model/emitter.h"

#include "tests/support/worlds.h"

namespace scree::test {
namespace {

TEST(Emitter, FillsToItsLimitAndThenRecycles) {
    World world({.backend = BackendChoice::Cpu});
    world.reset({}, onGround({}));
    EmitterDef rain{.bodiesPerSecond = 60, .limit = 50};
    for (int step = 0; step < 120; ++step) {
        runEmitter(rain, world);
        world.step();
        EXPECT_NEAR(world.bodyCount(), 1 + std::min(step, 50), 4);
    }
    EXPECT_EQ(world.bodyCount(), 51);
    EXPECT_GT(world.readBodies().back().id.generation, 0);
}

}  // namespace
}  // namespace scree::test
