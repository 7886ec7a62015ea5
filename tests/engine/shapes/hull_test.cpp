#include "collision/body_shape.h"
#include "collision/convex/convex_clipping.h"
#include "shapes/geometry.h"
#include "tests/support/meshes.h"
#include "tests/support/shapes.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

/// Its axis is Y.
std::vector<Float3> prismCorners(u32 sides, double radius, double halfHeight) {
    return revolved({{radius, -halfHeight}, {radius, halfHeight}}, sides).points;
}

std::vector<Float3> pointsOnAnEgg(u32 count, Vec3 half, Random& random) {
    std::vector<Float3> points(count);
    std::ranges::generate(points, [&] { return toFloat3(half * directionOr(toVec3(random.inCube(1)), kAlongY)); });
    return points;
}

Convex onlyPartOf(const ShapeDef& shape) {
    const PartSet& set = shape.geometry->form(true).set;
    const Part& part = set.parts.at(0);
    Convex convex = Convex::point(part.centre);
    convex.kind = part.kind;
    convex.pointCount = part.pointCount;
    convex.faceCount = part.faceCount;
    convex.points = set.points.data();
    convex.faces = set.faces.data();
    return convex;
}

TEST(LargeHulls, GiveTheFarthestPointAndAFaceThereInEveryDirection) {
    Random random(7);
    for (const std::vector<Float3>& points :
         {pointsOnAnEgg(65, Vec3(1), random), pointsOnAnEgg(3000, {1, 0.5F, 0.02F}, random), prismCorners(1000, 1, 0.1),
          revolved({{1, 0}, {0, 1}}, 300).points, torusMesh(0.7, 0.3, 64).points}) {
        const ShapeDef shape = makeHull(points);
        const Convex hull = onlyPartOf(shape);
        ASSERT_EQ(hull.pointCount, 0U);
        for (int i = 0; i < 400; ++i) {
            // The first directions lie on the borders of the cells.
            const Vec3 toward = i < 27 ? Vec3(glm::ivec3(i % 3, i / 3 % 3, i / 9) - 1) : toVec3(random.inCube(1));
            const Vec3 direction = directionOr(toward, kAlongY);
            const auto along = [&](Float3 point) { return dot(toVec3(point), direction); };
            const Vec3 found = hull.support(direction);
            ASSERT_NEAR(dot(found, direction), along(std::ranges::max(points, {}, along)), 1e-4F);
            const Feature face = featureToward(hull, direction);
            ASSERT_NEAR(dot(found - face.corner(0), face.normal), 0, 1e-4F);
            ASSERT_GT(dot(face.normal, direction), 0);
        }
    }
}

TEST(LargeHulls, KeepOnlyTheCornersOfAFinelyDividedBox) {
    const ShapeDef box = makeHull(cellMesh(12, [](Vec3) { return true; }).points);
    EXPECT_EQ(onlyPartOf(box).pointCount, 8U);
    EXPECT_EQ(onlyPartOf(box).faceCount, 6U);
    EXPECT_NEAR(massOf({box}).mass, 1000, 0.01F);
}

SCREE_ON_EACH_BACKEND(LargeHullsInAWorld);

TEST_P(LargeHullsInAWorld, AWheelOfManySidesRollsAsACylinderDoes) {
    const BodyDef wheel{
        .shape = makeHull(prismCorners(1024, 0.5, 0.3)), .position = {0, 0.5F, 0}, .rotation = turned(90, {1, 0, 0})};
    const BodyState end = simulate(onGround({wheel}), 120, {.gravity = {0.3F, -9.8F, 0}, .sleep = false})[1];
    EXPECT_NEAR(end.velocity.x, 0.4F, 0.04F);
    EXPECT_NEAR(end.position.y, 0.5F, 0.002F);
}

TEST_P(LargeHullsInAWorld, StackOnFacesOfManyCorners) {
    const ShapeDef drum = makeHull(prismCorners(128, 0.5, 0.25));
    std::vector<BodyDef> bodies{groundPlane()};
    for (const float i : {0.0F, 1.0F, 2.0F, 3.0F}) {
        bodies.push_back({.shape = drum, .position = {0.05F * i, 0.25F + 0.5F * i, 0}, .rotation = turned(i, kAlongY)});
    }
    EXPECT_LT(driftOf(bodies, 200), 0.005F);
}

TEST_P(LargeHullsInAWorld, AreRoundToRays) {
    Random random(2);
    World world(def());
    world.reset(kWeightless, std::vector<BodyDef>{{makeHull(pointsOnAnEgg(4000, Vec3(1), random))}});
    std::vector<Ray> rays(50);
    std::ranges::generate(rays, [&] {
        const Vec3 out = directionOr(toVec3(random.inCube(1)), kAlongY);
        return Ray{toFloat3(3.0F * out), toFloat3(-out)};
    });
    const std::vector<RayHit> hits = world.castRays(rays);
    for (std::size_t i = 0; i < rays.size(); ++i) {
        EXPECT_NEAR(hits[i].distance, 2.005F, 0.006F);
        EXPECT_LT(dot(toVec3(hits[i].normal), toVec3(rays[i].direction)), -0.99F);
    }
}

}  // namespace
}  // namespace scree::test
