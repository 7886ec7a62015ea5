#include "tests/support/errors.h"
#include "tests/support/meshes.h"
#include "tests/support/shapes.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

void expectSameMass(const ShapeDef& shape, const ShapeDef& like, float share) {
    const MassProperties found = massOf({shape});
    const MassProperties wanted = massOf({like});
    EXPECT_NEAR(found.mass, wanted.mass, share * wanted.mass);
    EXPECT_LE(length(toVec3(found.centreOfMass) - toVec3(wanted.centreOfMass)), share * boundOf(like));
    const auto tensorOf = [](const MassProperties& m) {
        return tensorInWorld(axesOf(toQuat(m.inertiaRotation)), toVec3(m.inertia));
    };
    for (const Vec3 axis : {kAlongX, kAlongY, kAlongZ}) {
        EXPECT_LE(length(tensorOf(found) * axis - tensorOf(wanted) * axis), share * largest(toVec3(wanted.inertia)));
    }
}

TEST(CompoundMass, CountsWhatChildrenShareOnce) {
    const ShapeDef bar = ShapeDef::box({1, 0.2F, 0.3F});
    expectSameMass(makeCompound({{bar, {{-0.3F, 0, 0}, {}}}, {bar, {{0.3F, 0, 0}, {}}}}),
                   ShapeDef::box({1.3F, 0.2F, 0.3F}), 0.001F);
    // Two unit balls whose centres are one apart share a lens of 5 pi / 12.
    const ShapeDef pair = makeCompound({{ShapeDef::sphere(1)}, {ShapeDef::sphere(1), {{0.6F, 0, 0.8F}, {}}}});
    EXPECT_NEAR(massOf({.shape = pair, .density = 1}).mass, kPi * (8.0F / 3 - 5.0F / 12), 0.01F);
    // Two crossed unit cylinders share 16 / 3.
    const ShapeDef pipes = makeCompound({{makeCylinder(1, 2)}, {makeCylinder(1, 2), {{}, turned(90, {1, 0, 1})}}});
    EXPECT_NEAR(massOf({.shape = pipes, .density = 1}).mass, 8 * kPi - 16.0F / 3, 0.03F);
}

TEST(CompoundMass, OfAnyShapeCutByABoxDoesNotDependOnWhichGivesWay) {
    Random random(5);
    std::vector<ShapeDef> shapes = everyShape();
    shapes.push_back(makeShape(torusMesh(0.3, 0.1, 16)));
    for (const ShapeDef& shape : shapes) {
        expectSameMass(makeCompound({{shape}, {shape}, {shape}}), shape, 0.003F);
        const ChildShape box{cube(0.25F), {random.inCube(0.2F), random.rotation()}};
        ChildShape firmBox = box;
        firmBox.density = 1000;
        expectSameMass(makeCompound({{shape}, firmBox}), makeCompound({{.shape = shape, .density = 1000}, box}),
                       0.005F);
    }
}

TEST(CompoundMass, IsExactForChildrenThatOnlyTouch) {
    std::vector<ChildShape> bricks;
    const Pose tilt{{}, turned(33, {1, 2, 3})};
    for (u32 i = 0; i < 8; ++i) {
        bricks.push_back({cube(0.5F), composePoses(tilt, {toFloat3(0.5F * cubeCorner(i)), {}})});
    }
    expectSameMass(makeCompound(bricks), cube(1), 2e-6F);
}

TEST(CompoundMass, HoldsForHundredsOfChildrenOnTopOfEachOther) {
    Random random(6);
    std::vector<ChildShape> slices;
    for (int i = 0; i <= 300; ++i) {
        slices.push_back({ShapeDef::sphere(0.5F), {{0, static_cast<float>(i) / 150 - 1, 0}, random.rotation()}});
    }
    expectSameMass(makeCompound(slices), ShapeDef::capsule(0.5F, 1), 0.005F);
}

TEST(CompoundMass, GivesAnOverlapToTheDensestChildThatHasADensity) {
    const ChildShape handle{ShapeDef::box({1, 0.5F, 0.5F})};
    const ChildShape head{.shape = cube(0.5F), .pose = {{1, 0, 0}, {}}, .density = 8000};
    for (const ShapeDef& hammer : {makeCompound({handle, head}), makeCompound({head, handle})}) {
        EXPECT_NEAR(massOf({.shape = hammer, .density = 500}).mass, 8750, 2);
        EXPECT_NEAR(massOf({.shape = hammer, .density = 500}).centreOfMass.x, (8000 - 750 * 0.25F) / 8750, 1e-3F);
        const MassProperties scaled = massOf({.shape = hammer, .density = 500, .mass = 8.75F});
        EXPECT_EQ(scaled.centreOfMass, massOf({.shape = hammer, .density = 500}).centreOfMass);
        EXPECT_NEAR(scaled.inertia.y, massOf({.shape = hammer, .density = 500}).inertia.y / 1000, 1e-3F);
    }
    EXPECT_NEAR(massOf({makeCompound({{cube(1)}, {.shape = cube(0.5F), .density = 10}})}).mass, 7010, 7);
    const ShapeDef nested = makeCompound({{.shape = makeCompound({handle, head}), .density = 100}});
    EXPECT_NEAR(massOf({nested}).mass, 8150, 2);
    EXPECT_THAT([] { makeCompound({{.shape = cube(1), .density = 0}}); }, failsWith("child 0", "density"));
}

}  // namespace
}  // namespace scree::test
