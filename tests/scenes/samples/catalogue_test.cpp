#include "scenes/samples/catalogue.h"

#include "tests/support/errors.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

TEST(Catalogue, ReferenceScenesHaveTheirStatedBodies) {
    for (const CatalogueEntry& entry : catalogue()) {
        if (entry.group == SceneGroup::Reference) {
            const Scene scene = loadScene(std::string(entry.name));
            std::size_t count = std::ranges::count(scene.bodies, Motion::Dynamic, &BodyDef::motion);
            for (const DeformableDef& deformable : scene.deformables) {
                count += deformable.points.size();
            }
            for (const FluidDef& fluid : scene.fluids) {
                count += particlesOf(fluid).size();
            }
            EXPECT_EQ(count, entry.bodyCount) << entry.name;
            EXPECT_FALSE(scene.physics.sleep);
        }
    }
}

TEST(Catalogue, APileIsALatticeOverABin) {
    const Scene scene = loadScene("pile-64k");
    EXPECT_EQ(scene.bodies[1].position, (Float3{-39, 41, 0}));
    EXPECT_EQ(scene.bodies[1].shape, ShapeDef::box({2, 41, 41}));
    EXPECT_EQ(scene.bodies[5].position, (Float3{-35.1F, 1, -35.1F}));
    EXPECT_EQ(scene.bodies.back().position, (Float3{35.1F, 71.2F, 35.1F}));
    EXPECT_NE(loadScene("pile-512", 1).bodies, loadScene("pile-512", 2).bodies);
}

TEST(Catalogue, TheSoftScenesHaveTheirStatedParts) {
    EXPECT_EQ(loadScene("cloth-64k").deformables.at(0).elementCount(), 2 * 255 * 255);
    const Scene jellies = loadScene("jelly-512");
    ASSERT_EQ(jellies.deformables.size(), 512);
    EXPECT_EQ(jellies.deformables[0].elementCount(), 6 * 4 * 4 * 4);
    EXPECT_EQ(std::ranges::count(loadScene("net").bodies, Motion::Dynamic, &BodyDef::motion), 10000);
}

TEST(Catalogue, TheMedleyHasItsStatedParts) {
    const Scene scene = loadScene("medley");
    EXPECT_EQ(std::ranges::count(scene.bodies, Motion::Dynamic, &BodyDef::motion), 16000);
    EXPECT_EQ(std::ranges::count(scene.deformables, DeformableType::Solid, &DeformableDef::type), 64);
    EXPECT_EQ(std::ranges::count(scene.deformables, DeformableType::Cloth, &DeformableDef::type) *
                  scene.deformables.at(0).points.size(),
              16384);
    EXPECT_NEAR(estimateParticles(scene.fluids.at(0)), 128000, 1000);
}

TEST(Catalogue, SuggestsTheNearestName) {
    EXPECT_THAT([] { loadScene("pile-46k"); }, failsWith("pile-46k", "the nearest is \"pile-"));
    EXPECT_THAT([] { loadScene("gone.json"); }, failsWith("gone.json", "No such file"));
}

TEST(Catalogue, APilesBinIsDrawnAsAnOutline) {
    const Scene scene = loadScene("pile-512");
    EXPECT_EQ(std::ranges::count(scene.bodies, Finish::Outline, &BodyDef::finish), 4);
    EXPECT_EQ(scene.bodies[1].finish, Finish::Outline);
}

}  // namespace
}  // namespace scree::test
