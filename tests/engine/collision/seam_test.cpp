#include "tests/support/random_parts.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

constexpr Quat kUnturned{1, 0, 0, 0};

/// The parts of a floor tile that begins at x = 0, and whose top is at y = 0.
enum class Tile { Box, Hull, Sheet, ClosedMesh };

PartSet tileOf(Tile tile, float half) {
    std::vector<Float3> corners;
    for (u32 i = 0; i < 8; ++i) {
        corners.push_back(toFloat3((cubeCorner(i) + Vec3{1, -1, 0}) * half));
    }
    PartSet set;
    if (tile == Tile::Box) {
        set = lonePart(PartKind::Box, Vec3(half)).set;
        set.parts[0].centre = {half, -half, 0};
    } else if (tile == Tile::Hull) {
        set.addHull(hullOf(corners));
    } else if (tile == Tile::Sheet) {
        set.addTriangles(corners, std::vector<u32>{2, 6, 3, 3, 6, 7}, false);
    } else {
        set.addTriangles(corners, std::vector<u32>{2, 6, 3, 3, 6, 7, 0, 1, 4, 1, 5, 4, 0, 4, 2, 2, 4, 6,
                                                   1, 3, 5, 3, 7, 5, 0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6},
                         true);
    }
    return set;
}

struct Slider {
    LonePart part;
    Quat rotation;
};

/// A ball, a capsule or a cylinder on its side, a puck, a box, or a hull whose sides lean in or out.
Slider randomSlider(Random& random, float size) {
    const Quat yaw = quat(turned(random.below(2) == 0 ? 0 : random.between(0, 360), {0, 1, 0}));
    const Quat lying = yaw * quat(turned(90, {1, 0, 0}));
    switch (random.below(6)) {
        case 0:
            return {lonePart(PartKind::Round, Vec3(0), size), yaw};
        case 1:
            return {lonePart(PartKind::Round, {0, size, 0}, size), lying};
        case 2:
            return {lonePart(PartKind::Frustum, Vec3(size)), lying};
        case 3:
            return {lonePart(PartKind::Frustum, Vec3(size)), yaw};
        case 4:
            return {lonePart(PartKind::Box, Vec3(size)), yaw};
        default:
            break;
    }
    const float flare = random.between(0.3F, 2);
    std::vector<Float3> corners;
    for (u32 i = 0; i < 8; ++i) {
        const Vec3 corner = cubeCorner(i) * size;
        corners.push_back(toFloat3(corner.y < 0 ? corner : corner * Vec3{flare, 1, flare}));
    }
    return {lonePart(corners), yaw};
}

/// The most that any contact with a tile takes from a slider's travel in a step, as a share of that travel. The slider
/// is `sunk` slops below the tile's top, and comes over its edge within the step.
float brakingAtEdge(Random& random, Tile tile, float sunk) {
    const float size = 0.01F * std::pow(200.0F, random.between(0, 1));
    const Slider slider = randomSlider(random, size);
    const float slop = slider.part.slop();
    const float half = 6 * size;
    const PartSet set = tileOf(tile, half);
    const bool isStep = sunk > 1;
    const float travel = size * (isStep ? random.between(5, 10) : random.between(0.02F, 1));
    const Quat world = toQuat(random.rotation());
    const Convex b = slider.part.place(Vec3(0), world * slider.rotation);
    const Vec3 ahead = world * Vec3(1, 0, 0);
    // At a seam the front of its underside starts near the edge. At a step all of it starts short of the edge.
    const Vec3 leading = glm::normalize(world * (isStep ? Vec3(1, 0, 0) : Vec3(0.01F, -1, 0)));
    const float front = dot(mad(leading, b.radius, b.support(leading)), ahead);
    // Half of the seams also have the side of the tile under the slider.
    const float side = isStep || random.below(2) == 0 ? 0 : half;
    const Vec3 edge{front + travel * random.between(0, 0.5F), sunk * slop - size, side + size * random.between(-1, 1)};
    float most = 0;
    for (const Part& part : set.parts) {
        const Convex a{world * (edge + part.centre),
                       axesOf(world),
                       part.core,
                       0,
                       part.kind,
                       part.pointCount,
                       part.faceCount,
                       set.points.data() + part.firstPoint,
                       set.faces.data()};
        const Manifold manifold = manifoldOf(a, b, slop, ahead * travel);
        const float approach = -dot(manifold.normal, ahead);
        most = leastOf(manifold.points.separation) < approach * travel ? std::max(most, approach) : most;
    }
    return most;
}

using Seam = testing::TestWithParam<Tile>;

TEST_P(Seam, DoesNotCatchABodyThatHasSunkByLessThanTheSlop) {
    Random random(5);
    for (int trial = 0; trial < 1000; ++trial) {
        ASSERT_LT(brakingAtEdge(random, GetParam(), random.between(0, 0.8F)), 1e-3F) << "trial " << trial;
    }
}

TEST_P(Seam, IsAStepIfItIsHigher) {
    Random random(6);
    for (int trial = 0; trial < 1000; ++trial) {
        ASSERT_GT(brakingAtEdge(random, GetParam(), random.between(3, 30)), 0.05F) << "trial " << trial;
    }
}

INSTANTIATE_TEST_SUITE_P(, Seam, testing::Values(Tile::Box, Tile::Hull, Tile::Sheet, Tile::ClosedMesh));

TEST(SeamOfBoxes, TurnsTheNormalOfARollingBallButNotOfOneAtRest) {
    const auto normalAt = [](float travel) {
        const Collider box{{1, -1, 0}, static_cast<u32>(ShapeType::Box) << kSlotBits, kUnturned, Vec3(1)};
        const Collider ball{
            {-0.02F, 0.2992F, 0}, static_cast<u32>(ShapeType::Sphere) << kSlotBits, kUnturned, Vec3(0), 0.3F,
            {travel, 0, 0}};
        return PrimitiveSweep(box, ball).collide().normal;
    };
    EXPECT_EQ(normalAt(0.002F), Vec3(0, 1, 0));
    EXPECT_NEAR(normalAt(0).x, -0.02F / 0.3F, 1e-3);
}

}  // namespace
}  // namespace scree::test
