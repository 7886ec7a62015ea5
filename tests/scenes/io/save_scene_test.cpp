#include "scree/scenes.h"
#include "tests/support/errors.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

TEST(SaveScene, AWorldOrAPlainSceneKeepsItsNamesInBothFormats) {
    const ScratchFolder folder;
    Scene scene{.bodies = onGround({{.position = {0, 2, 0}, .name = "crate", .userData = ~std::uint64_t{0} - 1}})};
    scene.joints = {{.type = JointType::Hinge, .base = {.bodyB = BodyId{1, 0}, .name = "hinge"}}};
    World world;
    resetWorld(world, scene);
    for (const std::string format : {".scree", ".json"}) {
        saveScene(folder / ("scene" + format), scene);
        saveWorld(folder / ("world" + format), world);
        for (const std::string& name : {"scene" + format, "world" + format}) {
            World loaded;
            resetWorld(loaded, loadScene(folder / name));
            EXPECT_EQ(loaded.definitionOf(loaded.findBody("crate").value_or(kNoBody)).userData,
                      scene.bodies[1].userData);
            EXPECT_TRUE(loaded.findJoint("hinge")) << name;
        }
    }
}

TEST(SaveScene, RefusesTheExtensionOfAnotherFormat) {
    const ScratchFolder folder;
    EXPECT_THAT([&] { saveScene(folder / "a.glb", smallHeap()); }, failsWith("a.glb", ".scree or .json"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace scree::test
