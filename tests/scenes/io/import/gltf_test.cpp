#include "scenes/io/import/gltf.h"

#include "tests/support/edited_file.h"
#include "tests/support/errors.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

SCREE_ON_EACH_BACKEND(Gltf);

TEST_P(Gltf, BodiesDoWhatTheirNodesSay) {
    const Scene scene = loadScene(dataFile("playground.gltf"));
    EXPECT_THAT(scene.note, testing::HasSubstr("missing.png"));
    ASSERT_EQ(scene.labels, (std::vector<std::uint32_t>{0, 2, 3, 5, 8, 9, 11, 12}));
    EXPECT_EQ(scene.bodies[0].shape, ShapeDef::box({20, 0.5F, 20}));
    EXPECT_EQ(scene.bodies[1].inertia, (Float3{1, kUnlimited, 1}));
    EXPECT_EQ(scene.bodies[2].friction, 0.5F);
    EXPECT_EQ(scene.bodies[5].model->vertices[1], (Model::Vertex{{2, 0, 0}, {}, 0xFFFF0000U}));
    EXPECT_EQ(scene.bodies[5].shape.type, ShapeType::Hull);
    EXPECT_EQ(scene.bodies[6].shape.type, ShapeType::Mesh);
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
        return [=] { parseGltf(editedFile("playground.gltf", from, to), SCREE_TEST_DATA, "a.gltf"); };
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

TEST(GltfErrors, MeshesThatNameTooMuchAreRefusedBeforeTheyAreMade) {
    const auto listOf = [](int count, const std::string& item) {
        std::string list = "[" + item;
        for (int i = 1; i < count; ++i) {
            list += "," + item;
        }
        return list + "]";
    };
    const auto parse = [&](int vertices, int primitives, int nodes) {
        const std::string text =
            R"({"asset": {"version": "2.0"}, "accessors": [{"componentType": 5126, "type": "VEC3", "count": )" +
            std::to_string(vertices) + R"(}], "meshes": [{"primitives": )" +
            listOf(primitives, R"({"attributes": {"POSITION": 0}})") + R"(}], "nodes": )" +
            listOf(nodes, R"({"mesh": 0})") + "}";
        return [text] { parseGltf(text, "", "a.gltf"); };
    };
    EXPECT_THAT(parse(3'000'000, 1000, 1), failsWith("mesh 0", "more vertices and indices than the limit"));
    EXPECT_THAT(parse(300'000, 1, 5000), failsWith("more vertices and indices than the limit"));
}

TEST(GltfNames, BodiesAndJointsTakeThoseOfTheirNodes) {
    EXPECT_EQ(loadScene(dataFile("playground.gltf")).bodies.at(5).name, "Rock");
    const Scene scene = parseGltf(R"({"asset": {"version": "2.0"},
        "extensions": {"KHR_physics_rigid_bodies": {"physicsJoints": [{"limits": [{"linearAxes": [0, 1, 2], "min": 0, "max": 0}]}]}},
        "nodes": [{"name": "Hook"}, {"name": "Lamp", "children": [2], "extensions": {"KHR_physics_rigid_bodies": {"motion": {}}}},
                  {"name": "Eye", "extensions": {"KHR_physics_rigid_bodies": {"joint": {"connectedNode": 0, "joint": 0}}}}]})",
                                  "", "a.gltf");
    EXPECT_EQ(scene.bodies.at(0).name, "Lamp");
    EXPECT_EQ(scene.joints.at(0).base.name, "Eye");
    EXPECT_EQ(scene.joints[0].type, JointType::Ball);
}

}  // namespace
}  // namespace scree::test
