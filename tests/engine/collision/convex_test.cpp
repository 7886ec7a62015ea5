#include "collision/part_sweep.h"
#include "scenes/model/random.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

struct Posed {
    Primitive solid;
    Convex convex;
};

Posed randomSolid(Random& random, ShapeType shape) {
    const bool isBox = shape == ShapeType::Box;
    const Vec3 core = isBox ? toVec3(random.inCube(0.4F)) + 0.5F : Vec3{0, random.between(0, 1), 0};
    const Primitive solid{toVec3(random.inCube(1.2F)), axesOf(toQuat(random.rotation())), core, isBox ? 0 : 0.3F,
                          shape};
    return {solid,
            {solid.centre, solid.axes, core, solid.radius, isBox ? PartKind::Box : PartKind::Round, 0, 0, nullptr,
             nullptr}};
}

/// The routines for plain solids are exact, and share nothing with the search.
TEST(ConvexDistance, AgreesWithTheExactRoutinesNearTouching) {
    constexpr float kSlop = 0.005F;
    Random random(1);
    int inexact = 0;
    for (int trial = 0; trial < 3000; ++trial) {
        const Posed a = randomSolid(random, trial % 3 == 0 ? ShapeType::Capsule : ShapeType::Box);
        Posed b = randomSolid(random, trial % 3 == 2 ? ShapeType::Box : ShapeType::Capsule);
        const float wanted = random.between(-0.004F, 0.004F);
        for (int pass = 0; pass < 4; ++pass) {
            const Separation apart = PrimitivePair{a.solid, b.solid}.separation(1e-5F, kFar);
            b.solid.centre += apart.normal * (wanted - apart.distance);
        }
        b.convex.centre = b.solid.centre;
        const float exact = PrimitivePair{a.solid, b.solid}.separation(1e-5F, kFar).distance;
        const Separation found = ConvexPair(a.convex, b.convex, a.convex.centre, Vec3(0)).separation(kSlop, kFar);
        // Between boxes that are apart, the separating axes give only a lower bound.
        if (trial % 3 != 2 || exact < 0) {
            ASSERT_LT(found.distance, exact + 1e-4F) << "trial " << trial;
        }
        ASSERT_GT(found.distance, exact - kSlop / 2) << "trial " << trial;
        inexact += found.distance < exact - 2e-4F ? 1 : 0;
    }
    EXPECT_LT(inexact, 30) << "too many searches ended at a way out that is only the nearest locally";
}

TEST(Arithmetic, AngleOfIsTheArctangent) {
    Random random(2);
    for (int trial = 0; trial < 1000; ++trial) {
        const Float3 point = random.inCube(5);
        ASSERT_NEAR(angleOf(point.y, point.x), std::atan2(point.y, point.x), 1e-6F);
    }
}

}  // namespace
}  // namespace scree::test
