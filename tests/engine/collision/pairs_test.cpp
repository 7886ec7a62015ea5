#include "tests/support/open_step.h"
#include "tests/support/random_bodies.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

using SlotPair = std::pair<u32, u32>;

std::vector<BodyDef> crowdAt(float x, std::uint64_t seed) {
    std::vector<BodyDef> bodies = onGround(randomCloud(seed, 500, 25, 11));
    for (BodyDef& body : bodies) {
        body.position.x += x;
    }
    return bodies;
}

template <class Holds>
std::vector<SlotPair> allPairsWhere(u32 count, const Holds& holds) {
    std::vector<SlotPair> pairs;
    for (u32 a = 0; a < count; ++a) {
        for (u32 b = 0; b < count; ++b) {
            if (a != b && holds(a, b)) {
                pairs.emplace_back(a, b);
            }
        }
    }
    return pairs;
}

TEST(Grid, FindsEachOverlapOfBoundsExactlyOnce) {
    for (const float x : {0.0F, -7000.0F, 3e9F}) {
        OpenStep world(crowdAt(x, 3));
        const StepData data = world.step();
        std::vector<SlotPair> found;
        for (u32 i = 0; i < data.pairs.candidates.count().get(); ++i) {
            found.emplace_back(std::minmax(data.pairs.candidates[i].first, data.pairs.candidates[i].second));
        }
        std::sort(found.begin(), found.end());
        const std::vector<SlotPair> expected = allPairsWhere(data.bodies.count.get(), [&](u32 a, u32 b) {
            const GridBox& p = data.grid.boxes[a];
            const GridBox& q = data.grid.boxes[b];
            return a < b && (p.active != 0 || q.active != 0) && glm::all(glm::lessThanEqual(p.low, q.high)) &&
                   glm::all(glm::lessThanEqual(q.low, p.high));
        });
        EXPECT_GT(expected.size(), 1000);
        EXPECT_EQ(found, expected) << "at x = " << x;
    }
}

TEST(Pairs, HoldEveryTwoBodiesThatTouchInKeyOrder) {
    OpenStep world(crowdAt(0, 5));
    const StepData data = world.step();
    std::vector<SlotPair> kept;
    for (u32 i = 0; i < data.pairs.count().get(); ++i) {
        kept.emplace_back(data.pairs.keys[i].slotA(), data.pairs.keys[i].slotB());
    }
    const std::vector<SlotPair> touching = allPairsWhere(data.bodies.count.get(), [&](u32 a, u32 b) {
        return data.colliders[a].order < data.colliders[b].order &&
               (data.bodies.inverseMass[a].linear > 0 || data.bodies.inverseMass[b].linear > 0) &&
               Encounter(data.colliders[a], data.colliders[b]).separation().distance <= 0;
    });
    EXPECT_GT(touching.size(), 300);
    EXPECT_EQ(std::adjacent_find(kept.begin(), kept.end(), std::greater_equal()), kept.end());
    EXPECT_TRUE(std::includes(kept.begin(), kept.end(), touching.begin(), touching.end()));
    EXPECT_LT(kept.size(), data.pairs.candidates.count().get());
}

TEST(Pairs, DieWhenTheirBodiesPart) {
    OpenStep world(onGround({{.position = {0, 0.5F, 0}}, {.position = {5, 0.5F, 0}, .velocity = {0, 8, 0}}}));
    EXPECT_EQ(world.step().pairs.count().get(), 2);
    const StepData data = world.step();
    EXPECT_EQ(data.pairs.count().get(), 1);
    EXPECT_EQ(data.pairs.findPrevious(PairKey::of(0, 1), data.bodies.previousSlot), 0);
    EXPECT_EQ(data.pairs.findPrevious(PairKey::of(0, 2), data.bodies.previousSlot), kNone);
}

}  // namespace
}  // namespace scree::test
