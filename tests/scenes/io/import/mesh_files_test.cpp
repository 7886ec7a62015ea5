#include "scenes/io/import/mesh_files.h"

#include "scenes/io/snapshot/byte_stream.h"
#include "scenes/model/spawning.h"
#include "tests/support/edited_file.h"
#include "tests/support/errors.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

TEST(MeshFiles, BecomeSceneryOrAShapeToSpawn) {
    const Scene scene = loadScene(dataFile("pyramid.obj"));
    EXPECT_TRUE(scene.isScenery);
    EXPECT_EQ(scene.bodies.at(0).model->triangles.size(), 18);
    const std::vector<BodyDef> props =
        BodySpawner({SpawnShape::Imported, 1, 1, 30, {}, 0, 1, scene.bodies[0].model}).arrange();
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
    EXPECT_THAT([] { parseStl(editedFile("wedge.stl", "1 2", "1 x"), "a"); }, failsWith("vertex 3"));
    EXPECT_THAT([] { parseObj(editedFile("pyramid.obj", "1 5 2", "1 9 2"), "", "a.obj"); },
                failsWith("a.obj", "vertex"));
    EXPECT_THAT([] { parseObj("hello", "", "a.obj"); }, failsWith("no triangles"));
}

}  // namespace
}  // namespace scree::test
