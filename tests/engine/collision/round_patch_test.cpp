#include "scree/shapes.h"
#include "tests/support/random_parts.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

constexpr Quat kUpright{1, 0, 0, 0};
constexpr float kCoinRadius = 0.012F;
constexpr float kCoinHalfHeight = 0.001F;

/// A plane, a slab, a large triangle or another coin, with the depth of its centre below its top.
std::pair<LonePart, float> coinSupport(int kind) {
    switch (kind) {
        case 0:
            return {lonePart(PartKind::Plane, Vec3(0)), 0};
        case 1:
            return {lonePart(PartKind::Box, {50, 0.01F, 50}), 0.01F};
        case 2:
            return {lonePart({{-50, 0, -50}, {0, 0, 50}, {50, 0, -50}}), 0};
        default:
            return {lonePart(PartKind::Frustum, {kCoinRadius, kCoinHalfHeight, kCoinRadius}), kCoinHalfHeight};
    }
}

TEST(DiscPatch, IsASquareOnTheRimThatFollowsNeitherSpinNorNoise) {
    const LonePart coin = coinSupport(3).first;
    Random random(7);
    for (int kind = 0; kind < 4; ++kind) {
        const auto [support, depth] = coinSupport(kind);
        PreviousPoints previous;
        for (int step = 0; step < 100; ++step) {
            const Quat pose = quat(turned(random.between(0, 0.002F), vec(random.inCube(1)))) *
                              quat(turned(random.between(0, 360), {0, 1, 0}));
            const Vec3 offset = toVec3(random.inCube(1e-5F)) * Vec3(1, 0, 1) - Vec3(0, depth + kCoinHalfHeight, 0);
            const ContactPoints points =
                manifoldOf(support.place(offset, kUpright), coin.place(Vec3(0), pose), coin.slop(), Vec3(0), previous)
                    .points;
            Vec3 sum(0);
            for (u32 i = 0; i < kMaxPoints; ++i) {
                const Vec3 point = points.position.at(i);
                ASSERT_NEAR(points.separation.at(i), 0, 0.1F * coin.slop()) << "support " << kind;
                ASSERT_NEAR(std::hypot(point.x, point.z), kCoinRadius, 2e-5) << "support " << kind;
                const auto isHere = [&](Vec3 old) { return glm::distance(old, point) < 2e-5F; };
                ASSERT_TRUE(step == 0 || std::ranges::any_of(previous.position, isHere)) << "support " << kind;
                sum += point;
            }
            ASSERT_LT(std::hypot(sum.x, sum.z), 4e-5) << "support " << kind;
            previous.position = points.position;
        }
    }
}

TEST(DiscPatch, HoldsTheLowestPointOfATiltedRim) {
    const LonePart coin = coinSupport(3).first;
    Random random(8);
    for (int trial = 0; trial < 600; ++trial) {
        const auto [support, depth] = coinSupport(trial % 3);
        const Quat pose = quat(turned(random.between(0, 360), {0, 1, 0})) *
                          quat(turned(0.1F * std::pow(850.0F, random.between(0, 1)), {1, 0, 0})) *
                          quat(turned(random.between(0, 360), {0, 1, 0}));
        const Convex b = coin.place(Vec3(0), pose);
        const Vec3 lowest = b.support({0, -1, 0});
        const ContactPoints points =
            manifoldOf(support.place({0, lowest.y - depth, 0}, kUpright), b, coin.slop()).points;
        const auto deepest = std::ranges::min_element(points.separation) - points.separation.begin();
        ASSERT_NEAR(points.separation.at(deepest), 0, 0.02F * coin.slop()) << "trial " << trial;
        ASSERT_LT(glm::distance(points.position.at(deepest), lowest), coin.slop()) << "trial " << trial;
    }
}

TEST(DiscPatch, CarriesABoxUpToItsRim) {
    const LonePart table = lonePart(PartKind::Frustum, {1, 0.1F, 1});
    const LonePart die = lonePart(PartKind::Box, Vec3(0.01F));
    for (int degrees = 0; degrees < 90; degrees += 5) {
        const Vec3 centre = quat(turned(static_cast<float>(degrees), {0, 1, 0})) * Vec3(0.98F, -0.11F, 0);
        const ContactPoints points =
            manifoldOf(table.place(centre, kUpright), die.place(Vec3(0), kUpright), die.slop()).points;
        EXPECT_LT(*std::ranges::max_element(points.separation), 0.1F * die.slop()) << degrees << " degrees";
    }
}

SCREE_ON_EACH_BACKEND(DomePatch);

TEST_P(DomePatch, LetsSmallBodiesRestOnAGlobeOfAnySize) {
    constexpr float kHalf = 0.05F;
    const Rotation lying = turned(90, {0, 0, 1});
    const std::array<BodyDef, 3> riders{BodyDef{.shape = cube(kHalf)}, BodyDef{.shape = makeCylinder(2 * kHalf, kHalf)},
                                        BodyDef{.shape = ShapeDef::capsule(kHalf, 2 * kHalf), .rotation = lying}};
    for (const float radius : {1.0F, 5.0F, 20.0F, 100.0F}) {
        for (BodyDef rider : riders) {
            rider.position = {0.2F * kHalf, kHalf, 0};
            const BodyState end =
                simulate({rider, {ShapeDef::sphere(radius), Motion::Static, {0, -radius, 0}}}, 180).front();
            const float spin = kHalf * glm::length(vec(end.angularVelocity));
            const float gained = end.position.y - kHalf + (speedOf(end) * speedOf(end) + spin * spin) / (2 * kG);
            EXPECT_NEAR(gained / kHalf, -0.005, 0.007) << "radius " << radius;
        }
    }
}

}  // namespace
}  // namespace scree::test
