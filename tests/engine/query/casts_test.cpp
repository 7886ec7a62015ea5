#include "tests/support/caller.h"
#include "tests/support/errors.h"
#include "tests/support/exact_geometry.h"
#include "tests/support/random_bodies.h"
#include "tests/support/shapes.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

SCREE_ON_EACH_BACKEND(Casts);

/// Marches a ball up to the first body that it did not start in.
double march(const std::vector<BodyDef>& bodies, const Ray& ray, double radius) {
    const glm::dvec3 origin = vec(ray.origin);
    const glm::dvec3 direction = glm::normalize(glm::dvec3(vec(ray.direction)));
    double nearest = ray.length;
    for (const BodyDef& body : bodies) {
        double gone = 0;
        for (double gap = distanceTo(body, origin) - radius; gap > 0 && gone < nearest;) {
            gone += gap;
            gap = distanceTo(body, origin + direction * gone) - radius;
            if (gap < 1e-7) {
                nearest = std::min(nearest, gone);
                break;
            }
        }
    }
    return nearest;
}

std::vector<Ray> randomRays(std::size_t count, float halfWidth, std::uint64_t seed = 7) {
    Random random(seed);
    std::vector<Ray> rays(count);
    for (std::size_t i = 0; i < count; ++i) {
        rays[i] = {random.inCube(halfWidth), i % 8 == 0 ? Float3{0, 0, -2} : random.inCube(3), random.between(1, 30)};
    }
    return rays;
}

std::vector<ShapeCast> castsAlong(const std::vector<Ray>& rays) {
    Random random(2);
    std::vector<ShapeCast> casts(rays.size());
    std::ranges::transform(rays, casts.begin(), [&](const Ray& ray) {
        return ShapeCast{{ray.origin, random.rotation()}, ray.direction, ray.length};
    });
    return casts;
}

std::vector<BodyDef> cloudOverGround(std::uint64_t seed, std::size_t count) {
    std::vector<BodyDef> bodies = onGround(randomCloud(seed, count, 8, 4));
    bodies[0].position.y = -12;
    for (std::size_t wall = 0; wall < count % 7; ++wall) {  // These go to the tree's other half.
        bodies.push_back({ShapeDef::box({0.1F, 30, 30}), Motion::Static, {3 * static_cast<float>(wall) - 8, 0, 0}});
    }
    return bodies;
}

bool sameBits(const std::vector<RayHit>& a, const std::vector<RayHit>& b) {
    return std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)));
}

TEST_P(Casts, RaysFindWhatAMarchThroughEveryBodyFinds) {
    for (const std::size_t count : {0, 1, 2, 31, 300}) {
        const std::vector<BodyDef> bodies = cloudOverGround(count, count);
        World world(def());
        world.reset(kWeightless, bodies);
        const std::vector<Ray> rays = randomRays(400, 9);
        const std::vector<RayHit> hits = world.castRays(rays);
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const double expected = march(bodies, rays[i], 0);
            ASSERT_NEAR(hits[i].distance, expected, 2e-4) << "ray " << i << " among " << count;
            ASSERT_EQ(hits[i].body == kNoBody, expected == rays[i].length);
            if (hits[i].body != kNoBody) {
                const BodyDef& body = bodies[hits[i].body.index];
                EXPECT_NEAR(distanceTo(body, vec(hits[i].point)), 0, 1e-4);
                EXPECT_NEAR(distanceTo(body, vec(hits[i].point) + vec(hits[i].normal)), 1, 1e-3);
            }
        }
    }
}

TEST_P(Casts, BallsStopWhereAMarchDoes) {
    const std::vector<BodyDef> bodies = cloudOverGround(5, 150);
    World world(def());
    world.reset(kWeightless, bodies);
    std::vector<Ray> rays = randomRays(400, 9);
    std::erase_if(rays, [&](const Ray& ray) {
        return std::ranges::any_of(bodies,
                                   [&](const BodyDef& body) { return distanceTo(body, vec(ray.origin)) < 0.31; });
    });
    ASSERT_GT(rays.size(), 150);
    const std::vector<RayHit> hits = world.castShapes(ShapeDef::sphere(0.3F), castsAlong(rays));
    for (std::size_t i = 0; i < rays.size(); ++i) {
        ASSERT_NEAR(hits[i].distance, march(bodies, rays[i], 0.3), 5e-3) << "cast " << i;
        if (hits[i].body != kNoBody) {
            EXPECT_NEAR(distanceTo(bodies[hits[i].body.index], vec(hits[i].point)), 0, 1e-3);
        }
    }
}

TEST_P(Casts, OverlapsAreTheBodiesNearerThanTheBallsRadius) {
    const std::vector<BodyDef> bodies = cloudOverGround(6, 300);
    World world(def());
    const std::vector<BodyId> ids = world.reset(kWeightless, bodies);
    std::vector<Pose> poses;
    std::vector<ShapeOverlap> expected;
    for (const Ray& ray : randomRays(1200, 12)) {
        if (std::ranges::any_of(
                bodies, [&](const auto& body) { return std::abs(distanceTo(body, vec(ray.origin)) - 4) < 1e-3; })) {
            continue;
        }
        for (const BodyId id : ids) {
            if (distanceTo(bodies[id.index], vec(ray.origin)) < 4) {
                expected.push_back({static_cast<std::uint32_t>(poses.size()), id});
            }
        }
        poses.push_back({ray.origin, {}});
    }
    EXPECT_GT(expected.size(), 6000);  // More than the list's first room.
    EXPECT_EQ(world.overlaps(ShapeDef::sphere(4), poses), expected);
}

TEST_P(Casts, EveryShapeStopsJustShortOfOverlappingEveryOther) {
    const Scene scene = menagerie();
    World world(def());
    world.reset(scene.physics, scene.bodies, scene.jointDefs());
    world.step(30);
    Random random(4);
    for (const ShapeDef& shape : everyShape()) {
        std::vector<ShapeCast> casts(30);
        std::ranges::generate(casts, [&] {
            return ShapeCast{{{random.between(-4, 4), 9, random.between(-4, 4)}, random.rotation()}, {0, -1, 0}};
        });
        const std::vector<RayHit> hits = world.castShapes(shape, casts);
        for (std::size_t i = 0; i < casts.size(); ++i) {
            ASSERT_NE(hits[i].body, kNoBody);
            Pose pose = casts[i].from;
            pose.position.y -= hits[i].distance - 0.003F;
            EXPECT_THAT(world.overlaps(shape, {&pose, 1}), testing::IsEmpty());
            pose.position.y -= 0.003F + 0.003F / std::max(hits[i].normal.y, 0.1F);
            EXPECT_THAT(world.overlaps(shape, {&pose, 1}), testing::Contains(ShapeOverlap{0, hits[i].body}));
        }
    }
}

TEST_P(Casts, RaysAgreeWithTinyBallsOnEveryShapeAndWithTheCpu) {
    const Scene scene = menagerie();
    World world(def());
    World cpu({.backend = BackendChoice::Cpu, .threads = 1});
    std::vector<Ray> rays = randomRays(600, 3);
    for (Ray& ray : rays) {
        ray = {{ray.origin.x, 9, ray.origin.z}, {ray.direction.x, -12, ray.direction.z}};
    }
    for (World* each : {&world, &cpu}) {
        each->reset(scene.physics, scene.bodies, scene.jointDefs());
        each->step(20);
    }
    const std::vector<RayHit> hits = world.castRays(rays);
    const std::vector<RayHit> balls = world.castShapes(ShapeDef::sphere(1e-4F), castsAlong(rays));
    EXPECT_TRUE(sameBits(hits, cpu.castRays(rays)));
    EXPECT_TRUE(sameBits(balls, cpu.castShapes(ShapeDef::sphere(1e-4F), castsAlong(rays))));
    std::size_t grazes = 0;
    for (std::size_t i = 0; i < rays.size(); ++i) {
        grazes += hits[i].body != balls[i].body || std::abs(hits[i].distance - balls[i].distance) > 0.005F ? 1 : 0;
    }
    EXPECT_LE(grazes, 3);
}

TEST_P(Casts, NoRaySlipsBetweenTriangles) {
    World world(def());
    world.addBody(flatField(16, 0.3F));
    std::vector<Ray> rays;
    for (const Ray& ray : randomRays(500, 40)) {
        const float onEdge = 0.3F * std::round(ray.direction.x * 2);
        rays.push_back({ray.origin, {onEdge - ray.origin.x, -ray.origin.y, onEdge - ray.origin.z}});
    }
    EXPECT_EQ(std::ranges::count(world.castRays(rays), kNoBody, &RayHit::body), 0);
}

TEST_P(Casts, AShapeAtRestSlidesAlongItsFloorButNotIntoIt) {
    World world(def());
    const BodyId floor = world.addBody({ShapeDef::box({20, 1, 20}), Motion::Static, {0, -1, 0}});
    const BodyId wall = world.addBody({cube(1), Motion::Static, {5, 1, 0}});
    const Pose resting{{0, 0.4999F, 0}, {}};
    const auto hits =
        world.castShapes(cube(0.5F), std::vector<ShapeCast>{{resting, {1, 0, 0}}, {resting}, {resting, {0, 1, 0}}});
    EXPECT_EQ(hits[0].body, wall);
    EXPECT_NEAR(hits[0].distance, 3.5, 1e-4);
    EXPECT_NEAR(hits[0].normal.x, -1, 1e-4);
    EXPECT_EQ(hits[1].body, floor);
    EXPECT_EQ(hits[1].distance, 0);
    EXPECT_EQ(hits[2].body, kNoBody);
}

TEST_P(Casts, GroupsChooseSurfacesAndTriggersAreNotSeen) {
    World world(def());
    const auto ids = world.addBodies(std::vector<BodyDef>{{.position = {0, 6, 0}, .trigger = true},
                                                          {.position = {0, 4, 0}},
                                                          {.position = {0, 2, 0}, .filter = {.groups = 4}}});
    const std::vector<Ray> down{{{0, 9, 0}}};
    EXPECT_EQ(world.castRays(down)[0].body, ids[1]);
    EXPECT_EQ(world.castRays(down, 4)[0].body, ids[2]);
    EXPECT_EQ(world.castRays(down, 2)[0].body, kNoBody);
    EXPECT_EQ(world.castShapes(cube(0.1F), castsAlong(down), 4)[0].body, ids[2]);
    EXPECT_THAT(world.overlaps(cube(9), std::vector<Pose>(1), 1), testing::ElementsAre(ShapeOverlap{0, ids[1]}));
}

TEST_P(Casts, QueriesFollowStepsAndEditsAndChangeNothing) {
    const Scene scene = smallHeap();
    World world({.backend = GetParam(), .bufferScale = 0});
    world.reset(scene.physics, scene.bodies);
    const std::vector<Ray> rays = randomRays(50, 4);
    for (int step = 0; step < 40; ++step) {
        world.enqueueStep();
        const std::vector<RayHit> hits = world.castRays(rays);
        const std::vector<BodyDef> bodies = world.describeBodies();
        ASSERT_NEAR(hits[step].distance, march(bodies, rays[step], 0), 2e-4);
    }
    EXPECT_EQ(world.hash(), hashAfter(def(), scene, 40));

    const std::vector<Ray> down{{{0, 99, 0}}};
    const BodyId first = world.addBody({.position = {0, 90, 0}});
    EXPECT_EQ(world.castRays(down)[0].body, first);
    world.removeBodies({&first, 1});
    EXPECT_LT(world.castRays(down)[0].point.y, 50);
    const BodyId second = world.addBody({.position = {0, 80, 0}});
    EXPECT_EQ(second.index, first.index);
    EXPECT_EQ(world.castRays(down)[0].body, second);
}

TEST_P(Casts, ArraysOnTheDeviceGiveTheSameAndBadQueriesThereMiss) {
    World world(def());
    world.reset(kWeightless, cloudOverGround(1, 100));
    std::vector<Ray> rays = randomRays(300, 9);
    const std::vector<ShapeCast> casts = castsAlong(rays);
    std::vector<RayHit> expected = world.castRays(rays);
    rays[0].direction = {};
    rays[1].origin.x = NAN;
    rays[2].length = NAN;
    Caller caller(world);
    const Buffer<Ray> deviceRays(caller.memory(), rays);
    const Buffer<ShapeCast> deviceCasts(caller.memory(), casts);
    const Buffer<RayHit> deviceHits(caller.memory(), std::vector<RayHit>(300));

    caller.waitFor(world.enqueueRays({deviceRays.data(), 300}, {deviceHits.data(), 300}));
    const std::vector<RayHit> hits = caller.memory().read(deviceHits.data(), 300);
    for (std::size_t i = 0; i < 3; ++i) {
        EXPECT_EQ(hits[i].body, kNoBody);
        expected[i] = hits[i];
    }
    EXPECT_TRUE(sameBits(hits, expected));
    caller.waitFor(world.enqueueShapeCasts(cube(0.2F), {deviceCasts.data(), 300}, {deviceHits.data(), 300}));
    EXPECT_TRUE(sameBits(caller.memory().read(deviceHits.data(), 300), world.castShapes(cube(0.2F), casts)));

    EXPECT_THAT(
        [&] {
            world.enqueueRays({deviceRays.data(), 300}, {deviceHits.data(), 2});
        },
        failsWith("as many hits"));
    if (world.onGpu()) {
        EXPECT_THAT([&] { world.enqueueRays(rays, expected); }, failsWith("GPU can reach"));
    }
}

TEST_P(Casts, BadQueriesAreNamed) {
    World world(def());
    EXPECT_THAT(world.castRays({}), testing::IsEmpty());
    EXPECT_EQ(world.castRays(std::vector<Ray>(1))[0].body, kNoBody);
    EXPECT_THAT([&] { world.castRays(std::vector<Ray>{{}, {{}, {}}}); }, failsWith("ray 1", "direction"));
    EXPECT_THAT(
        [&] {
            world.overlaps(cube(1), std::vector<Pose>{{{NAN, 0, 0}, {}}});
        },
        failsWith("pose 0", "position"));
    EXPECT_THAT([&] { world.castShapes(ShapeDef::plane(), {}); }, failsWith("plane"));
    EXPECT_THAT([&] { world.castShapes(cube(-1), {}); }, failsWith("half_extents"));
}

}  // namespace
}  // namespace scree::test
