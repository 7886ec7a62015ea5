#include "scree/shapes.h"
#include "tests/support/open_world.h"

namespace scree::test {
namespace {

/// Checks the first step's pairs of a body that lies on a fine, flat mesh against a search of every two parts.
void expectOnlyPartsWithinReach(const ShapeDef& shape, float height, std::size_t leastTouching) {
    constexpr u32 kCorners = 31;
    const ShapeDef field = makeHeightField(std::vector<float>(std::size_t{kCorners} * kCorners), kCorners, 0.1F);
    OpenWorld world({{.shape = field, .motion = Motion::Static},
                     {.shape = shape, .position = {0.013F, height, 0.027F}, .rotation = turned(30, {0, 1, 0})}});
    const BodyArrays bodies = world.bodies();
    const PartSweep sweep{bodies.shapeOf(0), bodies.shapeOf(1), colliderOf(bodies, 0, world.rigid.settings()),
                          colliderOf(bodies, 1, world.rigid.settings())};
    std::vector<u64> touching;
    std::vector<u64> near;
    for (u32 a = 0; sweep.shapeA.hasPart(a); ++a) {
        for (u32 b = 0; sweep.shapeB.hasPart(b); ++b) {
            const float gap = sweep.sweptPair(a, b, Vec3(0)).separation().distance;
            if (gap < marginOf(sweep.shapeB.part(b))) {
                touching.push_back(PartIndices{a, b}.order());
            }
            if (gap < 3 * tolerance::kMaxMargin) {
                near.push_back(PartIndices{a, b}.order());
            }
        }
    }
    world.step();
    const PairArrays pairs = world.pairs();
    std::vector<u64> kept(pairs.count.get());
    std::transform(pairs.parts, pairs.parts + kept.size(), kept.begin(),
                   [](PartIndices parts) { return parts.order(); });
    EXPECT_GE(touching.size(), leastTouching);
    ASSERT_EQ(std::ranges::adjacent_find(kept, std::greater_equal()), kept.end());
    EXPECT_TRUE(std::ranges::includes(kept, touching));
    EXPECT_TRUE(std::ranges::includes(near, kept));
}

TEST(PartPairs, OfASmallBodyAreThoseWithinReachInOrder) {
    expectOnlyPartsWithinReach(makeCylinder(0.06F, 0.05F), 0.05F, 4);
}

TEST(PartPairs, OfABodyOnHundredsOfTrianglesAreThoseWithinReachInOrder) {
    expectOnlyPartsWithinReach(makeCylinder(0.8F, 0.2F), 0.2F, 400);
}

TEST(PartPairs, OfAHullOnItsTipLeaveOutTheTrianglesInItsShadow) {
    expectOnlyPartsWithinReach(makeHull({{0, 0, 0}, {1, 0.5F, 0}, {-1, 0.5F, 1}, {-1, 0.5F, -1}}), 0, 1);
}

TEST(PartPairs, OfACompoundAreInTheOrderOfBothParts) {
    const ShapeDef leg = makeCylinder(0.3F, 0.2F);
    expectOnlyPartsWithinReach(makeCompound({{leg, {{-0.25F, 0, 0}, {}}}, {leg, {{0.25F, 0, 0}, {}}}}), 0.2F, 100);
}

TEST(PartPairs, AnEmptyCompoundHasNone) {
    OpenWorld world({{.shape = makeCompound({}), .motion = Motion::Static}, {}});
    world.step();
    EXPECT_EQ(world.pairs().count.get(), 0);
}

}  // namespace
}  // namespace scree::test
