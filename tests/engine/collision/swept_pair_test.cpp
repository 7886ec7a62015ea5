#include "collision/swept_pair.h"

#include "rigid/step/step_settings.h"
#include "rigid/store/bodies/body_record.h"
#include "tests/support/random_bodies.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

Collider colliderOf(const BodyDef& body, u32 id) {
    const BodyRecord record = makeRecord(body, id);
    return makeCollider(record.transform, record.velocity, record.shapeData, {Vec3(0), 1.0F / 60, 0, 0});
}

float signedDistance(const Collider& shape, Vec3 point) {
    const Vec3 local = glm::inverse(shape.rotation) * (point - shape.position);
    const Vec3 beyond = glm::abs(local) - shape.core;
    return shape.shape() == ShapeType::Plane
               ? local.y
               : glm::length(glm::max(beyond, 0.0F)) + std::min(largest(beyond), 0.0F) - shape.radius;
}

/// The gap between two shapes' shadows on an axis.
float gapAlong(const Collider& a, const Collider& b, Vec3 axis) {
    const auto reach = [&](const Collider& c) {
        return glm::dot(glm::abs(glm::inverse(c.rotation) * axis), c.core) + c.radius;
    };
    return glm::dot(b.position - a.position, axis) - reach(a) - reach(b);
}

/// The separation is the greatest gap along any axis. Searches for it at random, and then ever nearer the best.
float searchSeparation(const Collider& a, const Collider& b, Random& random) {
    Vec3 best = a.rotation * Vec3(0, 1, 0);
    for (int i = 0; i < 3000 && a.shape() != ShapeType::Plane; ++i) {
        const float stride = i < 500 ? 100 : std::exp2(static_cast<float>(500 - i) / 250);
        const Vec3 axis = glm::normalize(best + toVec3(random.inCube(stride)));
        best = gapAlong(a, b, axis) > gapAlong(a, b, best) ? axis : best;
    }
    return gapAlong(a, b, best);
}

using Pairing = testing::TestWithParam<std::pair<ShapeType, ShapeType>>;

TEST_P(Pairing, AgreesWithASearchOverAllAxes) {
    Random random(11);
    int touching = 0;
    for (int trial = 0; trial < 120; ++trial) {
        const Collider a =
            colliderOf({randomShape(random, GetParam().first, 1), Motion::Static, {}, random.rotation()}, 0);
        Collider b = colliderOf(
            {randomShape(random, GetParam().second, 1), Motion::Static, random.inCube(1.5F), random.rotation()}, 1);
        const Separation first = PrimitiveSweep(a, b).separation();
        EXPECT_NEAR(gapAlong(a, b, first.normal), first.distance, 1e-4);

        // Brought to a shallow overlap, which is where the solver works.
        b.position -= first.normal * (first.distance + 0.004F);
        const float distance = PrimitiveSweep(a, b).separation().distance;
        if (distance > 0) {
            continue;
        }
        ++touching;
        EXPECT_GE(distance, searchSeparation(a, b, random) - 1e-3F);
        const Manifold manifold = PrimitiveSweep(a, b).collide();
        const PerPoint& gaps = manifold.points.separation;
        const auto deepest = std::min_element(gaps.begin(), gaps.end()) - gaps.begin();
        if (gaps.at(deepest) == kFar) {
            EXPECT_EQ(GetParam().second, ShapeType::Box) << "only a box can graze a face's edge without a contact";
            --touching;
            continue;
        }
        EXPECT_NEAR(gaps.at(deepest), distance, 1.5e-3);
        for (u32 i = 0; i < kMaxPoints; ++i) {
            const Vec3 point = b.position + manifold.points.position.at(i);
            const float offSurfaces = std::max(std::abs(signedDistance(a, point)), std::abs(signedDistance(b, point)));
            EXPECT_TRUE(gaps.at(i) > 0 || offSurfaces < 0.008F) << "a point that pushes is " << offSurfaces << " m off";
        }
    }
    EXPECT_GT(touching, 40);
}

using enum ShapeType;
INSTANTIATE_TEST_SUITE_P(, Pairing,
                         testing::Values(std::pair(Plane, Box), std::pair(Plane, Sphere), std::pair(Plane, Capsule),
                                         std::pair(Box, Box), std::pair(Box, Sphere), std::pair(Box, Capsule),
                                         std::pair(Sphere, Sphere), std::pair(Sphere, Capsule),
                                         std::pair(Capsule, Capsule)));

TEST(Manifold, HoldsBothEndsOfTheEdgeThatATwistedBoxLeansOn) {
    const glm::quat pose = quat(turned(0.5F, {1, 0, 0})) * quat(turned(40, {0, 1, 0}));
    const Manifold manifold =
        PrimitiveSweep(colliderOf({}, 0), colliderOf({.position = {0, 1.004F, 0}, .rotation = toRotation(pose)}, 1))
            .collide();
    EXPECT_EQ(std::ranges::count_if(manifold.points.separation, [](float gap) { return gap < 1e-4F; }), 2);
}

TEST(Manifold, OfNearlyParallelFacesSpansTheirOverlap) {
    Random random(2);
    for (int trial = 0; trial < 500; ++trial) {
        const Rotation tilt = turned(random.between(0, 0.02F), vec(random.inCube(1)));
        const Manifold manifold =
            PrimitiveSweep(colliderOf({}, 0), colliderOf({.position = {0, 0.9999F, 0}, .rotation = tilt}, 1)).collide();
        ASSERT_GT(manifold.normal.y, 0.9999F);
        Vec3 sum(0);
        for (u32 i = 0; i < kMaxPoints; ++i) {
            ASSERT_LT(manifold.points.separation.at(i), 1e-3);
            EXPECT_GT(glm::length(manifold.points.position.at(i) - Vec3(0, -0.5F, 0)), 0.69F);
            sum += manifold.points.position.at(i);
        }
        EXPECT_NEAR(std::hypot(sum.x, sum.z), 0, 0.02);
    }
}

}  // namespace
}  // namespace scree::test
