#include "tests/support/open_world.h"
#include "tests/support/pair_lists.h"

namespace scree::test {
namespace {

TEST(Pairs, HoldEveryTwoBodiesThatTouchInKeyOrder) {
    OpenWorld world(crowdAt(0, 5));
    const BodyArrays bodies = world.bodies();
    const std::vector<SlotPair> touching = allPairsWhere(bodies.count.get(), [&](u32 a, u32 b) {
        const Collider first = colliderOf(bodies, a, world.rigid.settings());
        const Collider second = colliderOf(bodies, b, world.rigid.settings());
        return first.order < second.order && (bodies.inverseMass[a].linear > 0 || bodies.inverseMass[b].linear > 0) &&
               PrimitiveSweep(first, second).separation().distance <= 0;
    });
    world.step();
    const PairArrays pairs = world.pairs();
    std::vector<SlotPair> kept;
    for (u32 i = 0; i < pairs.count.get(); ++i) {
        kept.emplace_back(pairs.key[i].slotA(), pairs.key[i].slotB());
    }
    EXPECT_GT(touching.size(), 300);
    EXPECT_EQ(std::adjacent_find(kept.begin(), kept.end(), std::greater_equal()), kept.end());
    EXPECT_TRUE(std::includes(kept.begin(), kept.end(), touching.begin(), touching.end()));
    EXPECT_LT(kept.size(), world.storage.candidates.count().get());
}

TEST(Pairs, DieWhenTheirBodiesPart) {
    OpenWorld world(onGround({{.position = {0, 0.5F, 0}}, {.position = {5, 0.5F, 0}, .velocity = {0, 8, 0}}}));
    world.step();
    EXPECT_EQ(world.pairs().count.get(), 2);
    world.step();
    EXPECT_EQ(world.pairs().count.get(), 1);
    EXPECT_EQ(world.pairs().contactOf(world.pairs().find(PairKey::of(0, 1))), 0);
    EXPECT_EQ(world.pairs().find(PairKey::of(0, 2)), kNone);
}

TEST(Pairs, AreFoundFromAnyHint) {
    OpenWorld world(makeStacks(8, 3).bodies);
    world.step();
    const PairArrays pairs = world.pairs();
    const u32 count = pairs.count.get();
    ASSERT_GT(count, 150);
    for (u32 hint = 0; hint < count + 2; ++hint) {
        for (u32 pair = 0; pair < count; ++pair) {
            ASSERT_EQ(pairs.find(pairs.key[pair], {}, hint), pair);
            ASSERT_EQ(pairs.findRun(pairs.key[pair], hint).end, pair + 1);
            ASSERT_EQ(pairs.findRun({pairs.key[pair].bits + 2}, hint).size(), 0);
        }
        ASSERT_EQ(pairs.find(PairKey{0}, {}, hint), kNone);
    }
}

}  // namespace
}  // namespace scree::test
