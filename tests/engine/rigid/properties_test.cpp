// Laws that any scene must obey, tried on small random ones of every shape and joint.

#include <cstring>

#include "tests/support/built_scene.h"

namespace scree::test {
namespace {

constexpr u64 kScenes = 48;
constexpr u64 kHalfSecond = 30;
/// Of a body, before it is scaled. Differences are measured in these.
constexpr float kSize = 0.4F;

/// Under one gravity, lengths times s go with times and speeds times the root of s.
struct Similarity {
    float rootOfScale = 1;
    Quat turn{1, 0, 0, 0};
    Vec3 shift{0};

    [[nodiscard]] float scale() const { return rootOfScale * rootOfScale; }
    [[nodiscard]] Vec3 place(Vec3 point) const { return turn * point * scale() + shift; }
    [[nodiscard]] Vec3 unplace(Vec3 point) const { return glm::inverse(turn) * (point - shift) / scale(); }
};

/// It reaches no farther than `size` from its origin.
ShapeDef anyShape(Random& random, float size) {
    const auto part = [&](float least) { return size * random.between(least, 0.55F); };
    switch (random.below(8)) {
        case 0:
            return boxOf({part(0.02F), part(0.2F), part(0.2F)});
        case 1:
            return ShapeDef::sphere(part(0.2F));
        case 2:
            return ShapeDef::capsule(0.8F * part(0.05F), 0.5F * size);
        case 3:
            return makeCylinder(0.5F * size, part(0.03F));
        case 4:
            return makeCone(part(0.2F), 0.5F * size);
        case 5:
            return makeTaperedCapsule(0.4F * size, 0.5F * part(0.2F), 0.5F * size);
        case 6:
            return makeRocks(1, 0.9F * size, random)[0];
        default:
            return makeCompound({{boxOf(Vec3{0.7F, 0.1F, 0.1F} * size)},
                                 {ShapeDef::sphere(0.6F * part(0.3F)), {{0.5F * size, 0.2F * size, 0}, {}}}});
    }
}

std::vector<JointLimit> anyJoint(Random& random, float size) {
    const std::array kinds{joints::fixed(),
                           joints::ball(),
                           joints::hinge(),
                           joints::hinge(-0.5F, 0.5F),
                           joints::slider(-size / 2, size / 2),
                           joints::distance(0, size),
                           joints::coneTwist(0.5F, 0.3F)};
    return kinds.at(random.below(kinds.size()));
}

/// Four bodies that are thrown at a floor, apart at first. Some are jointed, and those start at rest.
Scene anyScene(u64 seed, const Similarity& similar = {}) {
    Random random(seed);
    const float size = kSize * similar.scale();
    Scene scene;
    scene.physics = {.gravity = toFloat3(similar.turn * Vec3{0, -kG, 0}), .sleep = false};
    const std::array floors{ShapeDef::plane(), boxOf(Vec3{12, 0.02F, 12} * size), flatField(12, 3 * size).shape};
    addStaticBody(scene, floors.at(seed % floors.size()), similar.place(Vec3(0)), 0, similar.turn);
    for (u32 i = 0; i < 4; ++i) {
        const Vec3 at = Vec3{inRow(static_cast<int>(i % 2), 2, 2.1F), random.between(1.1F, 2),
                             inRow(static_cast<int>(i / 2), 2, 2.1F)} *
                        kSize;
        BodyDef& body = addBody(scene, anyShape(random, size), similar.place(at));
        body.rotation = toRotation(similar.turn * toQuat(random.rotation()));
        body.restitution = random.below(3) == 0 ? random.between(0, 1) : 0;
        body.friction = random.between(0, 0.8F);
        body.velocity = toFloat3(similar.turn * toVec3(random.inCube(1)) * similar.rootOfScale);
        body.angularVelocity = toFloat3(similar.turn * toVec3(random.inCube(5)) / similar.rootOfScale);
        if (random.below(3) == 0) {
            const std::optional<BodyId> other = i > 0 ? std::optional(BodyId{i, 0}) : std::nullopt;
            addJoint(scene, other, lastBody(scene), similar.place(at + toVec3(random.inCube(kSize))),
                     anyJoint(random, size), similar.turn * kAlongX)
                .collide = false;
        }
    }
    for (const JointDef& joint : scene.jointDefs()) {
        for (const std::optional<BodyId> id : {joint.bodyA, joint.bodyB}) {
            BodyDef& body = scene.bodies[id.value_or(BodyId{0, 0}).index];
            body.velocity = body.angularVelocity = {};
        }
    }
    return scene;
}

class Properties : public BuiltScene {
protected:
    std::vector<BodyState> play(Scene played, u64 steps) {
        scene = std::move(played);
        start(scene.physics);
        return allAfter(steps);
    }

    /// Impacts magnify any difference, so this bounds most of them closely and the worst loosely.
    template <class Other>
    void expectAgreement(const Other& other) {
        std::vector<float> differences;
        for (u64 seed = 0; seed < kScenes; ++seed) {
            const std::vector<BodyState> usual = play(anyScene(seed), kHalfSecond);
            const std::vector<Vec3> places = other(seed);
            for (std::size_t i = 1; i < usual.size(); ++i) {
                differences.push_back(glm::distance(vec(usual[i].position), places[i]) / kSize);
            }
        }
        std::ranges::sort(differences);
        EXPECT_LT(differences[differences.size() / 2], 0.02F);
        EXPECT_LT(differences[differences.size() * 9 / 10], 0.1F);
        EXPECT_LT(differences.back(), 0.5F);
    }

    std::vector<Vec3> placesOf(Scene played, u64 steps, const Similarity& similar = {}) {
        std::vector<Vec3> places;
        for (const BodyState& body : play(std::move(played), steps)) {
            places.push_back(similar.unplace(vec(body.position)));
        }
        return places;
    }

    void expectSimilar(const Similarity& similar) {
        const auto steps = static_cast<u64>(std::lround(kHalfSecond * similar.rootOfScale));
        expectAgreement([&](u64 seed) { return placesOf(anyScene(seed, similar), steps, similar); });
    }
};
SCREE_INSTANTIATE_FOR_BACKENDS(Properties);

TEST_P(Properties, AStepThirtyTwoTimesShorterAgrees) {
    expectAgreement([&](u64 seed) {
        Scene finer = anyScene(seed);
        finer.physics.timestep /= 32;
        return placesOf(std::move(finer), 32 * kHalfSecond);
    });
}

TEST_P(Properties, ASmallerSceneAgrees) {
    expectSimilar({.rootOfScale = 0.2F});
}

TEST_P(Properties, ALargerSceneAgrees) {
    expectSimilar({.rootOfScale = 8});
}

TEST_P(Properties, ATurnedAndMovedSceneAgrees) {
    expectSimilar({.turn = quat(turned(130, {1, 2, 3})), .shift = {300, -200, 100}});
}

TEST_P(Properties, AFarIslandChangesNoBit) {
    for (u64 seed = 0; seed < kScenes; ++seed) {
        const std::vector<BodyState> alone = play(anyScene(seed), kHalfSecond);
        Scene both = anyScene(seed);
        const Scene far = anyScene(3 * seed + 1, {.rootOfScale = seed % 2 == 0 ? 0.3F : 1, .shift = {500, 100, 0}});
        std::vector<JointDef> joints = far.jointDefs();
        renameBodies(joints, [&](BodyId id) { return BodyId{id.index + static_cast<u32>(both.bodies.size()), 0}; });
        std::ranges::transform(joints, std::back_inserter(both.joints),
                               [](const JointDef& joint) { return toSceneJoint(joint); });
        both.bodies.insert(both.bodies.end(), far.bodies.begin(), far.bodies.end());
        const std::vector<BodyState> together = play(std::move(both), kHalfSecond);
        EXPECT_TRUE(std::memcmp(together.data(), alone.data(), alone.size() * sizeof(BodyState)) == 0)
            << "seed " << seed;
    }
}

TEST_P(Properties, EnergyDoesNotGrowAndNoCentreCrossesTheFloor) {
    for (const float rootOfScale : {0.15F, 1.0F, 4.0F}) {
        for (u64 seed = 0; seed < kScenes; ++seed) {
            play(anyScene(seed, {rootOfScale}), 0);
            const double atFirst = energy();
            double least = atFirst;
            for (int step = 1; step <= static_cast<int>(60 * rootOfScale); ++step) {
                SCOPED_TRACE(testing::Message()
                             << "seed " << seed << ", root of scale " << rootOfScale << ", step " << step);
                const std::vector<BodyState> bodies = allAfter(1);
                for (std::size_t i = 1; i < bodies.size(); ++i) {
                    ASSERT_GT(
                        bodies[i].position.y + (quat(bodies[i].rotation) * vec(massOf(scene.bodies[i]).centreOfMass)).y,
                        0);
                }
                // A soft contact gives back a little of what it took in the step before.
                ASSERT_LT(energy(), std::min(1.002 * atFirst, least + 0.01 * atFirst));
                least = std::min(least, energy());
            }
        }
    }
}

}  // namespace
}  // namespace scree::test
