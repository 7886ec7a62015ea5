// Shapes, joints and fields through each format, in and out.

#include "scenes/io/import/gltf.h"
#include "scenes/io/import/mesh_files.h"
#include "scenes/io/json/scene_json.h"
#include "scenes/io/save_scene.h"
#include "scenes/io/snapshot/byte_stream.h"
#include "scenes/model/spawning.h"
#include "scree/playback.h"
#include "tests/support/errors.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

std::string edited(const std::string& name, const std::string& from, const std::string& to) {
    std::string text = readFile(dataFile(name), 1U << 20U);
    return text.replace(text.find(from), from.size(), to);
}

TEST(RichScene, EveryKeySurvivesJsonAndSnapshots) {
    const Scene scene = loadScene(dataFile("every-shape.json"));
    EXPECT_EQ(scene.bodies[5].shape.geometry, scene.bodies[7].shape.geometry);
    EXPECT_EQ(scene.bodies[7].colour, 0x80112233U);
    EXPECT_EQ(scene.joints[1].range.min, 2);
    const ScratchFolder folder;
    for (const char* name : {"a.json", "a.scree"}) {
        World world;
        resetWorld(world, scene);
        OutputFile file(folder / name);
        saveScene(file, captureScene(world.snapshot()));
        Scene again = loadScene(folder / name);
        EXPECT_EQ(*again.bodies[5].model, *scene.bodies[5].model);
        again.bodies[5].model = scene.bodies[5].model;
        EXPECT_EQ(again.bodies, scene.bodies) << name;
        EXPECT_EQ(again.bodies[5].shape.geometry, again.bodies[7].shape.geometry);
        EXPECT_EQ(again.fields, scene.fields);
        World other;
        resetWorld(other, again);
        world.step(90);
        other.step(90);
        EXPECT_EQ(other.hash(), world.hash()) << name;
    }
}

/// Never write this file again: it stands for those that users have.
TEST(RichScene, ASnapshotOfVersionTwoOpensWhole) {
    const Scene scene = loadScene(dataFile("version-2.scree"));
    EXPECT_EQ(scene.bodies.size(), 8);
    EXPECT_EQ(scene.bodies[6].shape, loadScene(dataFile("every-shape.json")).bodies[6].shape);
    EXPECT_EQ(scene.joints.size(), 4);
    EXPECT_EQ(scene.fields.size(), 1);
    World world({.backend = BackendChoice::Cpu});
    resetWorld(world, scene);
    world.step(200);
    EXPECT_EQ(world.hash(), "563ee0dac06899b3");  // As the program that wrote it went on.
}

/// Nor this one.
TEST(RichScene, ASnapshotOfVersionThreeOpensWhole) {
    const Scene scene = loadScene(dataFile("version-3.scree"));
    EXPECT_EQ(scene.bodies.size(), 3);
    EXPECT_EQ(scene.bodies[1].materialId, 7);
    EXPECT_TRUE(scene.bodies[1].events);
    EXPECT_EQ(sourceOf(scene.bodies[2].shape)->children[0].material.value_or(Material{}).id, 9);
    EXPECT_EQ(scene.materialPairs, (std::vector<MaterialPair>{{0, 7, 0.1F, 0.2F, 0.3F}}));
    EXPECT_EQ(scene.snapshot->touching.size(), 1);
}

TEST(RichScene, MistakesAreNamed) {
    const auto parse = [](const std::string& from, const std::string& to) {
        return [=] { parseSceneJson(edited("every-shape.json", from, to), "a"); };
    };
    EXPECT_THAT(parse(R"("body_b": "wheel")", R"("body_b": "tyre")"), failsWith("joint 0", "body_b", "tyre"));
    EXPECT_THAT(parse(R"("body_b": 4)", R"("body_b": 3)"), failsWith("joint 1", "two different bodies"));
    EXPECT_THAT(parse(R"("swing": 0.5)", R"("min": 0.5)"), failsWith("joint 2", "has no \"min\""));
    EXPECT_THAT(parse(R"("linear": "xz")", R"("linear": "xw")"), failsWith("joint 3: limit 0", "axes"));
    EXPECT_THAT(parse(R"({"shape": "rock", "friction")", R"({"shape": "stone", "friction")"),
                failsWith("body 6: child 0", "stone"));
    EXPECT_THAT(parse("[1, 0, 0]]}, \"motion", "[1, 0]]}, \"motion"), failsWith("body 0", "rows of one length"));
    EXPECT_THAT(parse("[0, 63]", "[64]"), failsWith("0 to 63"));
    EXPECT_THAT(parse(R"("mass": 20)", R"("mass": 0)"), failsWith("body 2", "mass"));
}

SCREE_ON_EACH_BACKEND(Gltf);

TEST_P(Gltf, BodiesDoWhatTheirNodesSay) {
    const Scene scene = loadScene(dataFile("playground.gltf"));
    EXPECT_THAT(scene.note, testing::AllOf(testing::HasSubstr("missing.png"), testing::HasSubstr("convex hull")));
    ASSERT_EQ(scene.labels, (std::vector<std::uint32_t>{0, 2, 3, 5, 8, 9, 11, 12}));
    EXPECT_EQ(scene.bodies[0].shape, ShapeDef::box({20, 0.5F, 20}));
    EXPECT_EQ(scene.bodies[1].inertia, (Float3{1, kUnlimited, 1}));
    EXPECT_EQ(scene.bodies[2].friction, 0.5F);
    EXPECT_EQ(scene.bodies[5].model->vertices[1], (Model::Vertex{{2, 0, 0}, {}, 0xFFFF0000U}));
    EXPECT_NEAR(massOf(scene.bodies[5]).mass, 8000.0F / 6, 0.1F);

    World world(def());
    resetWorld(world, scene);
    world.step(120);
    const std::vector<BodyState> states = world.readBodies();
    EXPECT_LT(glm::distance(vec(states[1].position), {2, 9, 0}), 1e-3F);
    EXPECT_NEAR(states[2].position.y, 0.5F, 0.01F);  // Its lower half passes through the ground.
    EXPECT_NEAR(states[4].angularVelocity.y, 3, 0.01F);
    EXPECT_NEAR(states[4].position.y, 5, 0.001F);
    EXPECT_NEAR(states[6].position.y, 0, 0.01F);
    EXPECT_EQ(world.triggerOverlaps(), (std::vector<TriggerOverlap>{{states[7].id, states[2].id}}));
}

TEST(GltfErrors, NameTheCause) {
    const auto parse = [](const std::string& from, const std::string& to) {
        return [=] { parseGltf(edited("playground.gltf", from, to), SCREE_TEST_DATA, "a.gltf"); };
    };
    EXPECT_THAT(parse("KHR_lights_punctual", "KHR_draco_mesh_compression"), failsWith("a.gltf", "KHR_draco"));
    EXPECT_THAT(parse("\"count\": 4", "\"count\": 5"), failsWith("node 9 (Rock): mesh 0", "past the end"));
    EXPECT_THAT(parse("\"count\": 4", "\"count\": 3"), failsWith("names point 3"));
    EXPECT_THAT(parse("\"shape\": 3", "\"shape\": 4"), failsWith("node 8", "index below 4"));
    EXPECT_THAT(parse("{},\n", "{\"children\": [8]},\n"), failsWith("loop"));
    EXPECT_THAT(parse("\"children\": [2]", "\"children\": [2, 4]"), failsWith("two parents"));
    EXPECT_THAT(parse("\"mass\": 2", "\"mass\": -2"), failsWith("node 8", "mass"));
    EXPECT_THAT(parse("data:application/octet-stream;base64,", "gone.bin?"), failsWith("gone.bin"));
    EXPECT_THAT([] { parseGltf(std::string("glTF\2\0\0\0\xFF\0\0\0\0\0\0\0", 16), "", "a.glb"); },
                failsWith("cut short"));
}

TEST(MeshFiles, BecomeSceneryOrAShapeToSpawn) {
    const Scene scene = loadScene(dataFile("pyramid.obj"));
    EXPECT_TRUE(scene.isScenery);
    EXPECT_EQ(scene.bodies.at(0).model->triangles.size(), 18);
    const std::vector<BodyDef> props =
        BodyMaker({SpawnShape::Imported, 1, 1, 30, {}, 0, 1, scene.bodies[0].model}).arrange();
    EXPECT_EQ(props.at(29).shape.geometry, props[0].shape.geometry);
    EXPECT_NEAR(massOf(props[0]).mass, 1000.0F / 3, 0.1F);

    EXPECT_EQ(parseObj("\xEF\xBB\xBFv 5 0 0\rv 1 0 1\rv 0 1 0\rv 2 2 2\rf 1 2 3", "", "a")
                  .bodies.at(0)
                  .model->vertices[0]
                  .position.x,
              5);

    ByteWriter binary{"solid" + std::string(75, ' ')};
    binary(1, 0.F, 0.F, 0.F, 0.F, 0.F, 0.F, 1.F, 0.F, 0.F, 0.F, 1.F, 2.F, std::uint16_t{0});
    EXPECT_EQ(*parseStl(binary.bytes, "a").bodies.at(0).model, *loadScene(dataFile("wedge.stl")).bodies.at(0).model);
    EXPECT_THAT([&] { parseStl(binary.bytes.substr(0, 120), "a"); }, failsWith("cut short"));
    EXPECT_THAT([] { parseStl(edited("wedge.stl", "1 2", "1 x"), "a"); }, failsWith("vertex 3"));
    EXPECT_THAT([] { parseObj(edited("pyramid.obj", "1 5 2", "1 9 2"), "", "a.obj"); }, failsWith("a.obj", "vertex"));
    EXPECT_THAT([] { parseObj("hello", "", "a.obj"); }, failsWith("no triangles"));
}

TEST(Spawning, NoArrangementStartsInOverlap) {
    World world;
    for (std::size_t i = 0; i < kArrangementNames.size() * 7; ++i) {
        const auto bodies =
            BodyMaker({static_cast<SpawnShape>(i % 7), 0.5F, 1.5F, 90, static_cast<Arrangement>(i / 7)}).arrange();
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
