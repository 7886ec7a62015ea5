// Overlaps and casts of slender, turned shapes, on floors of any size, against exact answers.

#include <gmock/gmock.h>

#include "tests/support/exact_geometry.h"
#include "tests/support/meshes.h"
#include "tests/support/shapes.h"

namespace scree::test {
namespace {

SCREE_ON_EACH_BACKEND(QueryPrecision);

/// Up to 300 to 1.
Float3 anyHalfExtents(Random& random, float size) {
    const auto extent = [&] { return size * std::pow(300.0F, random.below(2) == 0 ? -random.between(0, 1) : 0); };
    return {extent(), extent(), extent()};
}

struct Obstacles {
    std::vector<BodyDef> bodies;
    std::vector<Polytope> exact;  ///< One for each body.

    /// Boxes, and meshes of one triangle.
    explicit Obstacles(Random& random) {
        for (int i = 0; i < 60; ++i) {
            BodyDef& body = bodies.emplace_back(
                BodyDef{ShapeDef::box(anyHalfExtents(random, 2)), Motion::Static, random.inCube(9), random.rotation()});
            exact.push_back(Polytope::box(body.shape.halfExtents, body.pose()));
            if (i % 3 == 0) {
                const auto corner = [&](std::size_t k) { return toFloat3(Vec3(exact.back().corners[k])); };
                body = {makeMesh({corner(0), corner(3), corner(5)}, {0, 1, 2}), Motion::Static};
                exact.back() = Polytope::triangle(vec(corner(0)), vec(corner(3)), vec(corner(5)));
            }
        }
    }
};

TEST_P(QueryPrecision, OverlapsAndTheirDepthsAreThoseOfTheSeparatingAxes) {
    constexpr double kRounding = 2e-4;
    Random random(1);
    const Obstacles obstacles(random);
    World world(def());
    world.reset(kWeightless, obstacles.bodies);
    int overlapping = 0;
    for (int query = 0; query < 300; ++query) {
        const ShapeDef shape = ShapeDef::box(anyHalfExtents(random, 10));
        const Pose pose{random.inCube(8), random.rotation()};
        const std::vector<ShapeOverlap> found = world.overlap(shape, pose);
        for (u32 i = 0; i < obstacles.exact.size(); ++i) {
            const double depth = depthOf(obstacles.exact[i], Polytope::box(shape.halfExtents, pose));
            const auto listed = std::ranges::find(found, i, [](const ShapeOverlap& each) { return each.body.index; });
            if (std::abs(depth) > kRounding) {
                ASSERT_EQ(listed != found.end(), depth > 0)
                    << "query " << query << ", body " << i << ", depth " << depth;
            }
            if (listed != found.end()) {
                ++overlapping;
                EXPECT_NEAR(listed->depth, depth, kRounding + 0.05 * depth) << "query " << query << ", body " << i;
                const Pose freed{toFloat3(toVec3(pose.position) + toVec3(listed->normal) * listed->depth),
                                 pose.rotation};
                EXPECT_LT(depthOf(obstacles.exact[i], Polytope::box(shape.halfExtents, freed)), kRounding);
            }
        }
    }
    EXPECT_GT(overlapping, 1000);
}

TEST_P(QueryPrecision, ABoxStopsWhereTheSeparatingAxesSay) {
    constexpr double kRounding = 3e-4;
    constexpr double kSkim = 6e-3;
    Random random(2);
    const Obstacles obstacles(random);
    World world(def());
    world.reset(kWeightless, obstacles.bodies);
    int hits = 0;
    for (int query = 0; query < 600; ++query) {
        const ShapeDef shape = ShapeDef::box(anyHalfExtents(random, 2));
        const ShapeCast cast{{random.inCube(12), random.rotation()}, random.inCube(1), 40};
        const auto firstAt = [&](double depth) {
            double nearest = cast.length;
            for (const Polytope& obstacle : obstacles.exact) {
                nearest = std::min(nearest, distanceUntil(depth, obstacle, Polytope::box(shape.halfExtents, cast.from),
                                                          glm::normalize(glm::dvec3(vec(cast.direction)))));
            }
            return nearest;
        };
        if (firstAt(-kRounding) > 0) {
            const RayHit hit = world.castShapes(shape, {&cast, 1})[0];
            const bool onlySkims = firstAt(kSkim) > firstAt(0) + 1;
            EXPECT_GE(hit.distance, firstAt(-kRounding) - kRounding) << "cast " << query;
            EXPECT_LE(hit.distance, firstAt(onlySkims ? kSkim : kRounding) + kRounding) << "cast " << query;
            hits += hit.body != kNoBody ? 1 : 0;
        }
    }
    EXPECT_GT(hits, 100);
}

/// All have their top at y = 0.
std::vector<BodyDef> floorsOfWidth(float width) {
    return {{ShapeDef::box({width / 2, 0.5F, width / 2}), Motion::Static, {0, -0.5F, 0}},
            flatField(1, width),
            flatField(40, width / 40),
            groundPlane()};
}

TEST_P(QueryPrecision, AFlatFloorOfAnySizeHasOneHeightAndOneNormalAndCanBeSlidAlong) {
    Random random(3);
    for (const float width : {20.0F, 1200.0F, 4000.0F}) {
        for (const BodyDef& floor : floorsOfWidth(width)) {
            World world(def());
            World onPlane(def());
            world.addBody(floor);
            onPlane.addBody(groundPlane());
            for (const ShapeDef& shape : everyShape()) {
                SCOPED_TRACE(testing::Message() << width << " m, floor " << static_cast<int>(floor.shape.type)
                                                << ", shape " << static_cast<int>(shape.type));
                std::vector<ShapeCast> casts(24);
                for (std::size_t i = 0; i < casts.size(); ++i) {
                    const auto across = [&] {
                        return i % 2 == 0 ? random.between(-4, 4) : 0.1F * static_cast<float>(random.below(8));
                    };
                    casts[i].from = {{across(), random.between(0.55F, 3), across()},
                                     i % 3 == 0 ? random.rotation() : Rotation{}};
                }
                const std::vector<RayHit> hits = world.castShapes(shape, casts);
                const std::vector<RayHit> expected = onPlane.castShapes(shape, casts);
                for (std::size_t i = 0; i < casts.size(); ++i) {
                    ASSERT_NEAR(hits[i].distance, expected[i].distance, 2e-4 + 5e-7 * width) << "cast " << i;
                    ASSERT_GT(hits[i].normal.y, 0.9995F) << "cast " << i;
                    casts[i].from.position.y -= expected[i].distance;
                    casts[i] = {casts[i].from, {random.between(-1, 1), 0, random.between(-1, 1)}, 4};
                }
                EXPECT_THAT(world.castShapes(shape, casts), testing::Each(testing::Field(&RayHit::body, kNoBody)));
            }
        }
    }
}

TEST_P(QueryPrecision, ABoxThatRestsALittleTiltedSlidesAlongAMesh) {
    World world(def());
    world.addBody(flatField(20, 1));
    Random random(5);
    std::vector<ShapeCast> casts(400);
    for (ShapeCast& cast : casts) {
        const float tilt = random.between(0, 0.006F);
        cast = {{{random.between(-2, 2), 0.3995F + 0.3F * tilt, random.between(-2, 2)},
                 toRotation(turnAbout(kAlongZ, tilt))},
                {random.between(-1, 1), 0, random.between(-1, 1)},
                4};
    }
    EXPECT_THAT(world.castShapes(ShapeDef::box({0.3F, 0.4F, 0.5F}), casts),
                testing::Each(testing::Field(&RayHit::body, kNoBody)));
}

TEST_P(QueryPrecision, AShapeThatRestsALittleWayIntoFlushTilesPassesTheirSeamButNotAStep) {
    World world(def());
    const auto ids = world.addBodies(std::vector<BodyDef>{{cube(1), Motion::Static, {-1, -1, 0}},
                                                          {cube(1), Motion::Static, {1, -1, 0}},
                                                          {cube(1), Motion::Static, {3, -0.99F, 0}}});
    for (const ShapeDef& shape : {cube(0.3F), ShapeDef::sphere(0.3F), makeCylinder(0.3F, 0.3F)}) {
        for (const float sunk : {0.0F, 5e-4F, 2.5e-3F}) {
            const ShapeCast cast{{{-1, 0.3F - sunk, 0}, {}}, {1, 0, 0}};
            EXPECT_EQ(world.castShape(shape, cast).value_or(RayHit{}).body, ids[2]) << sunk;
            EXPECT_EQ(world.castShapesThrough(shape, {&cast, 1})[0].size(), 1) << sunk;
        }
    }
}

TEST_P(QueryPrecision, NoRaySlipsBetweenFlushParts) {
    Random random(6);
    for (const ShapeDef& tile : {cube(1), makeHull(cornersOf(Vec3(1)))}) {
        const Quat turn = turnAbout(kAlongY, random.between(0, 3));
        World world(def());
        for (const float side : {-1.0F, 1.0F}) {
            world.addBody({tile, Motion::Static, toFloat3(turn * Vec3{side, 0, 0}), toRotation(turn)});
        }
        std::vector<Ray> rays(300);
        std::ranges::generate(rays, [&] { return Ray{toFloat3(turn * Vec3{0, 3, random.between(-0.9F, 0.9F)})}; });
        EXPECT_THAT(world.castRays(rays),
                    testing::Each(testing::Field(&RayHit::distance, testing::FloatNear(2, 1e-5F))));
    }
}

TEST_P(QueryPrecision, AShapeSunkIntoAMeshOrLyingWithinOneIsFreedByItsDepth) {
    World world(def());
    world.addBody(flatField(40, 0.1F));
    Random random(4);
    for (int i = 0; i < 90; ++i) {
        const std::array shapes{cube(0.5F), ShapeDef::box({0.02F, 0.5F, 0.02F}), ShapeDef::capsule(0.1F, 0.4F)};
        const float depth = random.between(0.01F, 0.45F);
        const auto found =
            world.overlap(shapes.at(i % 3), {{random.between(-1, 1), 0.5F - depth, random.between(-1, 1)}, {}});
        ASSERT_EQ(found.size(), 1);
        EXPECT_NEAR(found[0].depth, depth, 1e-3) << i;
        EXPECT_GT(found[0].normal.y, 0.999F) << i;
    }
    world.addBody({makeShape(boxMesh({3, 3, 3})), Motion::Static, {0, 10, 0}});
    for (const float x : {2.0F, 2.9F, 3.1F}) {
        const auto found = world.overlap(ShapeDef::sphere(0.25F), {{x, 10.5F, 0}, {}});
        ASSERT_EQ(found.size(), 1);
        EXPECT_NEAR(found[0].depth, 3.25F - x, 1e-4);
        EXPECT_NEAR(found[0].normal.x, 1, 1e-4);
    }
}

}  // namespace
}  // namespace scree::test
