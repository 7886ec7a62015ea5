// What a query sees, what its hits name, and that it keeps up with a world that changes a little.

#include <gmock/gmock.h>

#include "tests/support/meshes.h"
#include "tests/support/shapes.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

using testing::ElementsAre;
using testing::Field;

SCREE_ON_EACH_BACKEND(QueryFilters);

auto isOf(BodyId body) {
    return Field(&RayHit::body, body);
}

TEST_P(QueryFilters, HitsNameTheirChildTriangleAndMaterial) {
    World world(def());
    const ShapeDef square = makeMesh({{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {1, 0, 1}}, {0, 0, 1, 0, 1, 2, 2, 1, 3});
    world.addBody({.shape = makeCompound({{cube(0.5F), {{-3, 0, 0}, {}}, Material{.id = 7}}, {square}}),
                   .motion = Motion::Static,
                   .materialId = 2});
    world.addBody({.position = {5, 0, 0}, .materialId = 9});
    const std::vector<std::pair<Float3, Surface>> cases{{{-3, 0.5F, 0}, {0, kNoPart, 7}},
                                                        {{0.2F, 0, 0.2F}, {1, 1, 2}},
                                                        {{0.8F, 0, 0.8F}, {1, 2, 2}},
                                                        {{5, 0.5F, 0}, {kNoPart, kNoPart, 9}}};
    for (const auto& [point, surface] : cases) {
        const Float3 above{point.x, 4, point.z};
        EXPECT_EQ(world.castRay({above}).value_or(RayHit{}).surface, surface);
        EXPECT_EQ(world.castShape(cube(0.05F), {{above, {}}}).value_or(RayHit{}).surface, surface);
        EXPECT_THAT(world.overlap(cube(0.05F), {point, {}}), ElementsAre(Field(&ShapeOverlap::surface, surface)));
    }
}

TEST_P(QueryFilters, SingleCallsAndBatchesIgnoreBodiesAndSeeTriggersAlike) {
    World world(def());
    const auto ids = world.addBodies(std::vector<BodyDef>{{.position = {0, 4, 0}}, {.position = {0, 2, 0}}});
    const Ray down{{0, 9, 0}};
    EXPECT_EQ(world.castRay(down, QueryFilter().ignoring(ids[0]).ignoring({77, 3})).value_or(RayHit{}).body, ids[1]);
    const BodyId trigger = world.addBody({.position = {0, 6, 0}, .trigger = true});
    const std::vector<std::pair<QueryFilter, BodyId>> cases{
        {{}, ids[0]},
        {QueryFilter().withTriggers(), trigger},
        {QueryFilter().withTriggers().ignoring(ids[0]).ignoring(trigger), ids[1]},
        {QueryFilter(2).withTriggers(), kNoBody}};
    const ShapeCast cast{{down.origin, {}}};
    for (const auto& [filter, first] : cases) {
        EXPECT_EQ(world.castRay(down, filter).value_or(RayHit{}).body, first);
        EXPECT_EQ(world.castShape(cube(0.1F), cast, filter).value_or(RayHit{}).body, first);
        EXPECT_THAT(world.castRays({&down, 1}, filter), ElementsAre(isOf(first)));
        EXPECT_EQ(world.overlap(cube(9), {}, filter).size(), world.castRaysThrough({&down, 1}, filter)[0].size());
    }
}

TEST_P(QueryFilters, AllHitsComeNearestFirstAndOnceEach) {
    World world(def());
    const auto ids = world.addBodies(std::vector<BodyDef>{
        flatField(8, 1),
        {makeShape(boxMesh(Vec3(1))), Motion::Static, {0, 6, 0}},
        {makeCompound({{cube(0.2F)}, {cube(0.2F), {{0, 1, 0}, {}}}}), Motion::Dynamic, {0, 2, 0}}});
    const auto rays =
        world.castRaysThrough(std::vector<Ray>{{{0, 9, 0}}, {{0, 9, 0}, {0, 1, 0}}, {{0, 9, 0}, {0, -1, 0}, 3}});
    EXPECT_THAT(rays[0], ElementsAre(isOf(ids[1]), isOf(ids[1]), isOf(ids[2]), isOf(ids[2]), isOf(ids[0])));
    EXPECT_NEAR(rays[0].at(2).point.y, 3.2, 1e-5);
    EXPECT_THAT(rays[1], testing::IsEmpty());
    EXPECT_THAT(rays[2], ElementsAre(isOf(ids[1])));
    EXPECT_THAT(world.castShapesThrough(cube(0.3F), std::vector<ShapeCast>{{{{0, 9, 0}, {}}}})[0],
                ElementsAre(isOf(ids[1]), isOf(ids[2]), isOf(ids[2]), isOf(ids[0])));
}

/// Between none and many bodies are put elsewhere, thrown, removed or added.
void changeALittle(World& world, Random& random) {
    const auto anywhere = [&] {
        return Float3{random.between(-30, 30), random.between(2, 4), random.between(-30, 30)};
    };
    for (u32 edits = random.below(6) == 0 ? 50 : random.below(4); edits > 0; --edits) {
        const BodyId id = world.bodyIds().at(1 + random.below(world.bodyCount() - 1));
        switch (random.below(4)) {
            case 0:
                world.setPose(id, {anywhere(), random.rotation()});
                break;
            case 1:
                world.applyImpulse(id, {{0, 6000, 2000}});
                break;
            case 2:
                world.removeBodies({&id, 1});
                break;
            default:
                world.addBody({.motion = Motion::Static, .position = anywhere()});
        }
    }
}

TEST_P(QueryFilters, ATreeThatFollowsChangesAnswersAsANewOneDoes) {
    Random random(5);
    std::vector<BodyDef> bodies{groundPlane()};
    for (int i = 0; i < 900; ++i) {
        bodies.push_back({.motion = i % 3 == 0 ? Motion::Dynamic : Motion::Static,
                          .position = {inRow(i % 30, 30, 2), 0.5F, inRow(i / 30, 30, 2)}});
    }
    World world(def());
    World fresh({.backend = BackendChoice::Cpu});
    world.reset({}, bodies);
    world.reserve(1500);
    world.step(80);
    for (int round = 0; round < 60; ++round) {
        changeALittle(world, random);
        world.step(random.below(3));
        std::vector<Pose> everywhere;
        for (const BodyState& body : world.readBodies()) {
            everywhere.push_back({body.position, {}});
        }
        const std::vector<ShapeOverlap> found = world.overlaps(ShapeDef::sphere(1), everywhere);
        fresh.rewind(*world.checkpoint());
        ASSERT_TRUE(found == fresh.overlaps(ShapeDef::sphere(1), everywhere)) << "round " << round;
    }
}

}  // namespace
}  // namespace scree::test
