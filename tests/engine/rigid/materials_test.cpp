#include "scenes/io/json/scene_json.h"
#include "scenes/io/save_scene.h"
#include "scenes/io/snapshot/snapshot_file.h"
#include "tests/support/errors.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

SCREE_ON_EACH_BACKEND(MaterialPairs);

BodyDef slider(float z, std::uint8_t material) {
    return {.shape = ShapeDef::box({0.5F, 0.1F, 0.5F}),
            .position = {0, 0.1F, z},
            .velocity = {6, 0, 0},
            .materialId = material};
}

float frictionSeenIn(const BodyState& slid) {
    return (6 - slid.velocity.x) / kG * 2;
}

TEST_P(MaterialPairs, TheTableDecidesForItsPairsInEitherOrderAndForNoOthers) {
    BodyDef child = slider(9, 1);
    child.shape = makeCompound({{.shape = child.shape, .material = Material{.id = 200}}});
    World world(def());
    world.reset(
        kAwake,
        onGround(
            {slider(0, 0),
             slider(3, 1),
             slider(6, 200),
             child,
             {.shape = ShapeDef::sphere(0.5F), .position = {0, 0.5F, -5}, .velocity = {0, -10, 0}, .materialId = 3}}));
    world.setMaterialPairs(std::vector<MaterialPair>{{200, 0, 0.8F}, {0, 1, 0.1F}, {1, 200, 0}, {0, 3, 0.5F, 0.9F}});
    world.step(30);
    const std::vector<BodyState> now = world.readBodies();
    EXPECT_NEAR(frictionSeenIn(now[1]), 0.5, 0.01);
    EXPECT_NEAR(frictionSeenIn(now[2]), 0.1, 0.01);
    EXPECT_NEAR(frictionSeenIn(now[3]), 0.8, 0.01);
    EXPECT_NEAR(frictionSeenIn(now[4]), 0.8, 0.01);
    EXPECT_NEAR(now[5].velocity.y, 9 - kG / 2, 0.3);
}

TEST_P(MaterialPairs, ANewTableWakesPlainBodiesAndAnUnusedOneChangesNoBit) {
    World world(def());
    world.reset({.gravity = {2, -kG, 0}}, onGround({{.position = {0, 0.5F, 0}}}));
    world.step(200);
    world.setMaterialPairs(std::vector<MaterialPair>{{0, 0, 0}});
    world.step(60);
    EXPECT_NEAR(world.readBodies()[1].velocity.x, 2, 0.02);

    world.reset(smallHeap().physics, smallHeap().bodies);
    EXPECT_THAT(world.materialPairs(), testing::IsEmpty());
    world.setMaterialPairs(std::vector<MaterialPair>{{4, 0, 0}});
    world.step(80);
    EXPECT_EQ(world.hash(), hashAfter(def(), smallHeap(), 80));
}

TEST_P(MaterialPairs, BothFileFormatsKeepThem) {
    const Scene scene{.bodies = onGround({slider(0, 7)}), .materialPairs = {{7, 0, 0.1F, 0.2F, 0.3F}}};
    World world(def());
    resetWorld(world, scene);
    const std::string json = toSceneJson(scene);
    for (const Scene& read :
         {parseSceneJson(json, "text"), decodeSnapshot(encodeSnapshot(captureScene(world.snapshot())), "bytes")}) {
        World other(def());
        resetWorld(other, read);
        other.step(30);
        EXPECT_EQ(other.materialPairs(), scene.materialPairs);
        EXPECT_NEAR(frictionSeenIn(other.readBodies()[1]), 0.1, 0.01);
    }
}

TEST_P(MaterialPairs, ABadTableIsRefusedWhole) {
    World world(def());
    EXPECT_THAT(
        [&] {
            world.setMaterialPairs(std::vector<MaterialPair>{{1, 2}, {2, 1}});
        },
        failsWith("2 and 1", "twice"));
    EXPECT_THAT(
        [&] {
            world.setMaterialPairs(std::vector<MaterialPair>{{}, {1, 2, 1, 3}});
        },
        failsWith("pair 1", "restitution"));
    EXPECT_THAT(world.materialPairs(), testing::IsEmpty());
    EXPECT_THAT([] { parseSceneJson(R"({"bodies": [], "material_pairs": [{"materials": [1, 256]}]})", "f"); },
                failsWith("material pair 0", "0 to 255"));
}

}  // namespace
}  // namespace scree::test
