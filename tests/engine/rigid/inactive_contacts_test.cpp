#include "tests/support/built_scene.h"
#include "tests/support/deformables.h"

namespace scree::test {
namespace {

class InactiveContacts : public BuiltScene {
protected:
    static constexpr int kLength = 36, kWidth = 3, kCubes = kLength * kWidth;

    /// Cubes that stand within each other's margins. Beside a deformable, however far off, no contact is inactive.
    void startCubes(float gap, bool solvesAll, const BodyDef& floor = groundPlane()) {
        scene = {};
        scene.bodies.push_back(floor);
        for (int i = 0; i < kCubes; ++i) {
            addBody(scene, cube(0.5F),
                    {static_cast<float>(i % kLength) * (1 + gap), 0.5F, inRow(i / kLength, kWidth, 1 + gap)});
        }
        start();
        if (solvesAll) {
            const DeformableDef far = jelly(Vec3(0.1F), 0.2F, 1e4F, {100, 0.1F, 0});
            world->addDeformables({&far, 1});
        }
        world->onStep([this](const StepRecord& record) { solved = record.counts.contacts; });
        world->step(10);
    }

    /// The deepest overlap in the middle row, after a box has struck its end.
    float overlapAfterBlow(float speed, float density) {
        world->addBody(
            {.shape = cube(0.4F), .position = {-0.901F, 0.5F, 0}, .velocity = {speed, 0, 0}, .density = density});
        float deepest = 0;
        for (int step = 0; step < 5; ++step) {
            const std::vector<BodyState> bodies = allAfter(1);
            for (int i = 1 + kLength; i < 2 * kLength; ++i) {
                deepest = max(deepest, 1 - (bodies.at(i + 1).position.x - bodies.at(i).position.x));
            }
        }
        return deepest;
    }

    u32 solved = 0;
};
SCREE_INSTANTIATE_FOR_BACKENDS(InactiveContacts);

TEST_P(InactiveContacts, AreLeftOutOfACrowdAtRestWhichStaysAsItIs) {
    startCubes(0.005F, true);
    EXPECT_GT(solved, 2.5 * kCubes);
    const std::vector<BodyState> expected = allAfter(20);
    startCubes(0.005F, false);
    EXPECT_LT(solved, 1.7 * kCubes);
    const std::vector<BodyState> bodies = allAfter(20);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        ASSERT_LT(glm::distance(vec(bodies[i].position), vec(expected[i].position)), 1e-6F) << i;
        ASSERT_LT(speedOf(bodies[i]), 1e-4F) << i;
    }
}

TEST_P(InactiveContacts, AreLeftOutOnAFlatMeshAwayFromTheOrigin) {
    const ShapeDef square = makeMesh({{-99, 0, -99}, {-99, 0, 99}, {99, 0, 99}, {99, 0, -99}}, {0, 1, 2, 0, 2, 3});
    startCubes(0.005F, false, {.shape = square, .motion = Motion::Static, .position = {80, 0, 0}});
    EXPECT_LT(solved, 1.7 * kCubes);
}

TEST_P(InactiveContacts, CatchABlowThatCrossesTheirGaps) {
    for (const float gap : {0.002F, 0.008F}) {
        for (const float speed : {0.25F, 1.0F, 4.0F, 20.0F, 100.0F}) {
            for (const float density : {2e3F, 1e5F}) {
                startCubes(gap, true);
                const float expected = overlapAfterBlow(speed, density);
                startCubes(gap, false);
                EXPECT_LT(overlapAfterBlow(speed, density), 1.1F * expected + 1e-3F)
                    << gap << " m apart, " << speed << " m/s, " << density << " kg/m3";
            }
        }
    }
}

}  // namespace
}  // namespace scree::test
