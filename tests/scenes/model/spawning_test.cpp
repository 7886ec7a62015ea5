#include "scenes/model/spawning.h"

#include "tests/support/worlds.h"

namespace scree::test {
namespace {

TEST(Spawning, NoArrangementStartsInOverlap) {
    World world;
    for (std::size_t i = 0; i < kArrangementNames.size() * 7; ++i) {
        const auto bodies =
            BodySpawner({static_cast<SpawnShape>(i % 7), 0.5F, 1.5F, 90, static_cast<Arrangement>(i / 7)}).arrange();
        ASSERT_EQ(bodies.size(), 90);
        world.reset(kWeightless, onGround(bodies));
        world.step(3);
        for (const BodyState& body : world.readBodies()) {
            ASSERT_LT(speedOf(body), 0.01F) << kArrangementNames.at(i / 7) << " of " << kSpawnShapeNames.at(i % 7);
        }
    }
}

}  // namespace
}  // namespace scree::test
