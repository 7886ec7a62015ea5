// Which places a new fluid or a pour leaves empty.

#include "tests/support/fluid_test.h"
#include "tests/support/meshes.h"

namespace scree::test {
namespace {

class Vacancy : public FluidTest {
protected:
    static ShapeDef crate(float half, MeshCollision collidesAs = MeshCollision::Usual) {
        ShapeSource mesh = boxMesh(Vec3(half));
        mesh.collidesAs = collidesAs;
        return makeShape(mesh);
    }

    /// It has 64 places.
    static FluidDef blockAtOrigin() { return waterBlock(Vec3(0.08F), Vec3(-0.04F)); }

    /// How many of the places would take a particle now.
    [[nodiscard]] u32 vacantAmong(const std::vector<Float3>& places) const {
        const u32 poured = world->pour(fluidIds.at(0), places);
        world->drain(cube(100), {});
        return poured;
    }

    const FluidDef tap{.spacing = kSpacing};
};
SCREE_INSTANTIATE_FOR_BACKENDS(Vacancy);

TEST_P(Vacancy, ASolidIsNeverFilled) {
    const ChildShape shed{crate(0.2F), {{1, 0, 0}, {}}};
    const ChildShape terrain{makeHeightField({0, 0, 0, 0}, 2, 1), {{0, -1, 0}, {}}};
    for (const ShapeDef& solid : {crate(0.2F, MeshCollision::Solid), crate(0.2F, MeshCollision::Hull), cube(0.2F)}) {
        for (const ShapeDef& shape :
             {solid, makeCompound({{solid}, shed}), makeCompound({terrain, {solid}}),
              makeCompound({{crate(1)}, {solid}}), makeCompound({{makeCompound({shed, {solid}})}})}) {
            for (const Motion motion : {Motion::Static, Motion::Kinematic}) {
                fill({blockAtOrigin()}, {{shape, motion}});
                EXPECT_EQ(world->particleCount(), 0);
                EXPECT_EQ(vacantAmong({{0, 0, 0}}), 0);
            }
        }
    }
    fill({blockAtOrigin()}, {{crate(0.2F), Motion::Dynamic}});
    EXPECT_EQ(world->particleCount(), 0);
}

TEST_P(Vacancy, ARoomIsFilledAroundTheSolidsOfItsOwnBody) {
    fill({waterBlock(Vec3(0.2F), Vec3(-0.1F))}, {{makeCompound({{crate(0.1F)}, {cube(0.06F)}}), Motion::Static}});
    EXPECT_EQ(world->particleCount(), 10 * 10 * 10 - 6 * 6 * 6);
}

TEST_P(Vacancy, AChildIsAWallByItsOwnFilter) {
    const Filter ghostly{.collidesWith = 0};
    fill({blockAtOrigin()}, {{.shape = makeCompound({{.shape = cube(0.2F), .filter = Filter{}}}),
                              .motion = Motion::Static,
                              .filter = ghostly}});
    EXPECT_EQ(world->particleCount(), 0);
    fill({blockAtOrigin()}, {{makeCompound({{.shape = cube(0.2F), .filter = ghostly}}), Motion::Static}});
    EXPECT_EQ(world->particleCount(), 64);
}

TEST_P(Vacancy, AMeshStaysAnObstacleOnceThePlacesAroundItAreTaken) {
    fill({tap}, {{crate(0.1F), Motion::Static}});
    const std::vector<Float3> places{{0, 0, 0}, {0.2F, 0, 0}};
    EXPECT_EQ(world->pour(fluidIds[0], places), 1);
    EXPECT_EQ(world->pour(fluidIds[0], places), 0);
}

TEST_P(Vacancy, ATornTriangleIsNoWall) {
    DeformableDef whole = makeSheet(1, 1, 0.5F);
    whole.tearStrain = 1;
    DeformableDef holed = at({0, 1, 0}, whole);
    holed.torn = {3};
    // The cloth that can tear but has not puts the other's flags at an offset.
    fill({tap}, {}, kWeightless, {whole, holed});
    for (const DeformableDef& cloth : {whole, holed}) {
        for (std::size_t triangle = 0; triangle < cloth.triangles.size() / 3; ++triangle) {
            Vec3 middle(0);
            for (const u32 corner : std::span(cloth.triangles).subspan(3 * triangle, 3)) {
                middle += vec(cloth.points[corner]) / 3.0F;
            }
            EXPECT_EQ(vacantAmong({toFloat3(middle)}), std::ranges::count(cloth.torn, triangle)) << triangle;
        }
    }
}

TEST_P(Vacancy, ADeformableIsInTheWayWhereItIsNow) {
    DeformableDef moving = jelly(Vec3(0.1F), 0.1F, 1e4F, {2, 0, 0});
    moving.velocity = {0, 6, 0};
    fill({tap}, {}, kWeightless, {makeSheet(0.4F, 0.4F, 0.1F), moving});
    EXPECT_EQ(vacantAmong({{2, 0, 0}}), 0);
    for (int step = 0; step < 10; ++step) {
        world->enqueueStep();
    }
    EXPECT_EQ(vacantAmong({{2, 1, 0}}), 0);
    EXPECT_EQ(vacantAmong({{2, 0, 0}}), 1);
    EXPECT_EQ(vacantAmong({{0, 0.3F * kSpacing, 0}}), 0) << "it is outside the box of the points, and yet too near";
    EXPECT_EQ(vacantAmong({{0, 0, 0}, {1, 0.5F, 0}, {2, 1, 0}}), 1);
}

}  // namespace
}  // namespace scree::test
