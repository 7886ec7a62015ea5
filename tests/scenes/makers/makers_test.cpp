#include <gtest/gtest.h>

#include <algorithm>

#include "scenes/model/geometry_kit.h"
#include "scree/deformable_makers.h"
#include "tests/support/errors.h"
#include "tests/support/mesh_measures.h"
#include "tests/support/meshes.h"
#include "tests/support/shapes.h"

namespace scree::test {
namespace {

using testing::ElementsAre;

float lengthThrough(const std::vector<Float3>& points) {
    float sum = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        sum += length(toVec3(points[i]) - toVec3(points[i - 1]));
    }
    return sum;
}

std::size_t partsOf(WeldedMesh surface) {
    return windOutward(surface);
}

double filledVolumeOf(const ShapeDef& shape) {
    return massOf({.shape = shape, .density = 1}).mass;
}

TEST(Makers, ARopeRunsEvenlyBetweenItsEnds) {
    EXPECT_THAT(makeRope({0, 1, 0}, {1, 1, 0}, 0.45F).points,
                ElementsAre(Float3{0, 1, 0}, Float3{0.5F, 1, 0}, Float3{1, 1, 0}));
    EXPECT_EQ(makeRope({}, {0, 7, 0}).points.size(), 33);
    const std::vector<Float3> path{{}, {2, 0, 0}, {2, 0, 0}, {2, 1, 0}};
    EXPECT_THAT(makeRopeAlong(path, 1).points, ElementsAre(Float3{}, Float3{1, 0, 0}, path[1], path[3]));
    const DeformableDef taut = makeRope({}, {4, 0, 0}, 0.5F, 3);
    EXPECT_EQ(taut.points.back(), (Float3{4, 0, 0}));
    EXPECT_NEAR(lengthThrough(taut.restPoints), 3, 1e-5);
}

TEST(Makers, ASlackRopeHasItsLengthAndKeepsClearOfItself) {
    for (const Float3 end : {Float3{3, 1, 1}, Float3{0, -2, 0}, Float3{}}) {
        const DeformableDef rope = makeRope({}, end, 0.1F, 5);
        validate(rope);
        EXPECT_EQ(rope.points.back(), end);
        EXPECT_NEAR(lengthThrough(rope.points), 5, 1e-3);
        EXPECT_LT(std::ranges::min(rope.points, {}, &Float3::y).y, min(end.y, 0.0F) - 0.5F);
        for (const Float3 point : std::span(rope.points).subspan(1, rope.points.size() - 2)) {
            EXPECT_EQ(pointsInBall(rope, point, 0.03F).size(), 1);
        }
    }
}

TEST(Makers, ASheetFacesUpAndItsEdgeCanBePicked) {
    const DeformableDef sheet = makeSheet(0.9F, 0.6F, 0.3F);
    EXPECT_NEAR(skinOf(sheet).area(), 0.54, 1e-6);
    EXPECT_TRUE(std::ranges::all_of(skinOf(sheet).facets(), [](const Facet& f) { return areaNormal(f).y > 0; }));
    EXPECT_THAT(pointsInBox(sheet, {0.45F, 0, -0.3F}, {-0.45F, 0, -0.3F}), ElementsAre(0, 1, 2, 3));
    const DeformableDef hung = placed(sheet, {{0, 5, 0}, toRotation(turnAbout(kAlongX, kPi / 2))});
    EXPECT_THAT(pointsInBox(hung, {-1, 5.3F, 0}, {1, 5.3F, 0}), ElementsAre(0, 1, 2, 3));
    EXPECT_THAT(pointsInBall(sheet, sheet.points[0], 0.3F), ElementsAre(0, 1, 4));
}

TEST(Makers, PlacingMovesTheRestPointsAndTheModelToo) {
    DeformableDef ball = makeSolid(ShapeDef::sphere(0.5F), 0.5F);
    ball.restPoints = ball.points;
    const DeformableDef moved = placed(ball, {{0, 3, 0}, {}});
    EXPECT_EQ(moved.restPoints, moved.points);
    EXPECT_FLOAT_EQ(moved.points[0].y, ball.points[0].y + 3);
    EXPECT_FLOAT_EQ(moved.model->vertices[0].position.y, ball.model->vertices[0].position.y + 3);
}

TEST(Makers, EveryShapeGivesAClosedClothAndASolidOfItsVolume) {
    constexpr float kSpacing = 0.08F;
    for (const ShapeDef& shape : everyShape()) {
        SCOPED_TRACE(static_cast<int>(shape.type));
        const double volume = filledVolumeOf(shape);
        const DeformableDef cloth = makeCloth(shape, kSpacing);
        validate(cloth);
        EXPECT_TRUE(openEdgesOf(skinOf(cloth)).empty());
        EXPECT_NEAR(skinOf(cloth).volume() / volume, 1, 0.1);
        EXPECT_GT(leastHeightOf(cloth), 0.2F * kSpacing);
        const DeformableDef solid = makeSolid(shape, kSpacing);
        validate(solid);
        EXPECT_NEAR(skinOf(solid).volume() / volume, 1, 0.02);
        EXPECT_GT(leastHeightOf(solid), 0.28F * kSpacing);
        EXPECT_EQ(solid.model == nullptr, shape.type == ShapeType::Box);
        EXPECT_TRUE(solid.model == nullptr || *solid.model == *modelOf(shape));
    }
}

TEST(Makers, ABallIsRoundAtAnySpacing) {
    for (const float across : {3.0F, 4.0F, 7.0F}) {
        for (const Vec3 point : skinOf(makeSolid(ShapeDef::sphere(1), 2 / across)).points) {
            ASSERT_NEAR(length(point), 1 + 0.38F / (across * across), 0.008) << across;
        }
    }
    const DeformableDef balloon = makeCloth(ShapeDef::sphere(1), 0.2F);
    EXPECT_GT(leastHeightOf(balloon), 0.11F);
    EXPECT_NEAR(balloon.points.size(), 4 * kPi / (0.866F * 0.2F * 0.2F), 50);
    for (const Float3 point : balloon.points) {
        ASSERT_NEAR(length(toVec3(point)), 1, 0.002);
    }
}

TEST(Makers, ABoxIsAnExactLattice) {
    const DeformableDef box = makeSolid(ShapeDef::box({1, 0.5F, 0.25F}), 0.5F);
    EXPECT_EQ(box.points.size(), 5 * 3 * 2);
    EXPECT_EQ(box.elementCount(), 6 * 4 * 2);
    EXPECT_EQ(box.points[1], (Float3{-0.5F, -0.5F, -0.25F}));
    EXPECT_DOUBLE_EQ(skinOf(box).volume(), 1);
}

TEST(Makers, AClothKeepsRimsAndCornersAndMendsTheWinding) {
    EXPECT_FALSE(openEdgesOf(skinOf(makeCloth(makeShape(roundBowlMesh(16, 0)), 0.2F))).empty());
    EXPECT_NEAR(skinOf(makeCloth(makeShape(insideOut(boxMesh(Vec3(0.5F)))), 9)).volume(), 1, 1e-5);
    // One face is turned over, and another is cut in two, with a face of no area to close the gap.
    Model box = *modelOf(ShapeDef{});
    std::swap(box.triangles[30], box.triangles[31]);
    box.vertices.push_back({{-0.5F, 0.2F, -0.5F}});
    box.triangles[1] = 8;
    box.triangles.insert(box.triangles.end(), {8, 2, 3, 0, 2, 8});
    const DeformableDef cloth = makeCloth(box, 0.25F);
    EXPECT_NEAR(skinOf(cloth).volume(), 1, 1e-5);
    EXPECT_GT(leastHeightOf(cloth), 0.1F);
}

TEST(Makers, PartsThatOverlapCountOnceAndHollowsStay) {
    const ShapeDef pair = makeCompound({{ShapeDef{}}, {ShapeDef{}, {{0.5F, 0, 0}, {}}}});
    EXPECT_NEAR(skinOf(makeSolid(pair, 0.25F)).volume(), 1.5, 0.01);
    EXPECT_NEAR(skinOf(makeSolid(modelOf(pair), 0.25F)).volume(), 1.5, 0.01);
    EXPECT_NEAR(skinOf(makeCloth(pair, 0.125F)).volume(), 1.5, 0.05);
    auto hollow = std::make_shared<Model>(*modelOf(ShapeDef::box({1, 1, 1})));
    hollow->append(*modelOf(makeShape(insideOut(boxMesh(Vec3(0.5F))))), {});
    EXPECT_NEAR(skinOf(makeSolid(hollow, 0.5F)).volume(), 7, 0.01);
}

TEST(Makers, AFeatureThinnerThanTheSpacingStaysJoined) {
    const Pose lean{{}, toRotation(turnAbout(directionOr({1, 0, 2}, kAlongX), 0.9F))};
    const ShapeDef pin =
        makeCompound({{ShapeDef::box({0.3F, 0.3F, 0.3F})}, {ShapeDef::box({0.01F, 1.5F, 0.01F}), lean}});
    const DeformableDef solid = makeSolid(pin, 0.2F);
    EXPECT_FALSE(pointsInBall(solid, toFloat3(scree::turned(toQuat(lean.rotation), {0, 1.5F, 0})), 0.1F).empty());
    EXPECT_EQ(partsOf(skinOf(solid)), 1);
}

TEST(Makers, RefuseWhatCannotBeMade) {
    EXPECT_THAT([] { makeSolid(makeShape(roundBowlMesh(8, 0))); }, failsWith("closed surface", "8 edges"));
    EXPECT_THAT([] { makeCloth(ShapeDef::plane()); }, failsWith("plane"));
    EXPECT_THAT([] { makeCloth(Model{}); }, failsWith("no triangles"));
    EXPECT_THAT([] { makeCloth(makeCompound({{ShapeDef{}, {{1e5F, 0, 0}, {}}}}), 0.01F); }, failsWith("too far"));
    EXPECT_THAT([] { makeSheet(1, -1); }, failsWith("depth", "-1"));
    EXPECT_THAT([] { makeRope({}, {}); }, failsWith("length"));
    EXPECT_THAT([] { makeRope({}, {1, 0, 0}, std::nanf("")); }, failsWith("spacing"));
    EXPECT_THAT([] { makeRope({}, {100, 0, 0}, 1e-6F); }, failsWith("too fine", "2.41e-05 m would fit"));
    EXPECT_LE(makeRope({}, {100, 0, 0}, 2.41e-5F).points.size(), kMaxPointCount);
    EXPECT_THAT([] { makeSheet(10, 10, 1e-4F); }, failsWith("too fine", "0.0049"));
    EXPECT_THAT([] { makeCloth(ShapeDef{}, 1e-4F); }, failsWith("too fine"));
    EXPECT_THAT([] { makeSolid(ShapeDef{}, 1e-4F); }, failsWith("too fine", "0.007"));
}

}  // namespace
}  // namespace scree::test
