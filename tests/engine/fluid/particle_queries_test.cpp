// Rays and balls against the particles.

#include "tests/support/errors.h"
#include "tests/support/fluid_test.h"

namespace scree::test {
namespace {

using testing::ElementsAre;

class FluidQueries : public FluidTest {
protected:
    /// Two cubes of 0.1 m with a gap of 0.1 m between them. The second is above the first, and in a group of its own.
    void stackBlocks(Vec3 corner = Vec3(0)) {
        FluidDef upper = waterBlock(Vec3(0.1F), corner + Vec3(0, 0.2F, 0));
        upper.filter.groups = 2;
        fill({waterBlock(Vec3(0.1F), corner), upper}, {}, kWeightless);
    }

    [[nodiscard]] std::optional<FluidHit> cast(const Ray& ray, u64 groups = kAllGroups) const {
        return world->castRaysAtFluids({&ray, 1}, groups).at(0);
    }
};
SCREE_INSTANTIATE_FOR_BACKENDS(FluidQueries);

TEST_P(FluidQueries, ARayStopsAtTheFirstSurfaceOfItsGroupsWithinItsLength) {
    for (const Vec3 corner : {Vec3(0), Vec3(100, 50, -20)}) {
        stackBlocks(corner);
        // It runs between four columns of particles, where a lattice has its widest gap.
        const auto from = [&](float height) { return toFloat3(corner + Vec3(0.04F, height, 0.04F)); };
        const FluidHit top = cast({from(1), {0, -7, 0}}).value_or(FluidHit{});
        EXPECT_EQ(top.fluid, fluidIds[1]);
        EXPECT_NEAR(top.distance, 0.7F, 1e-4F);
        EXPECT_LT(length(vec(top.point) - vec(from(0.3F))), 1e-4F);
        const FluidHit lower = cast({from(1)}, 1).value_or(FluidHit{fluidIds[1]});
        EXPECT_EQ(lower.fluid, fluidIds[0]);
        EXPECT_NEAR(lower.distance, 0.9F, 1e-4F);
        EXPECT_NEAR(cast({from(0.15F)}).value_or(FluidHit{}).distance, 0.05F, 1e-4F) << "nothing behind it counts";
        EXPECT_EQ(cast({from(0.055F)}).value_or(top).distance, 0);
        EXPECT_TRUE(cast({from(1), {0, -1, 0}, 0.701F}));
        EXPECT_FALSE(cast({from(1), {0, -1, 0}, 0.699F}));
        EXPECT_FALSE(cast({from(1), {0, 1, 0}}));
        EXPECT_FALSE(cast({from(1)}, 4));
    }
}

TEST_P(FluidQueries, ABatchOfRaysSeesWhatTheQueuedStepsLeave) {
    fill({waterBlock({0.1F, 0.2F, 0.2F})}, tankOf(0.3F, 0.2F));
    std::vector<Ray> rays(100);
    for (std::size_t i = 0; i < rays.size(); ++i) {
        rays[i] = {{0.005F * static_cast<float>(i) - 0.1F, 1, 0.1F}, {0, -0.8F, 0.002F}};
    }
    for (int step = 0; step < 10; ++step) {
        world->enqueueStep();
    }
    const std::vector<std::optional<FluidHit>> hits = world->castRaysAtFluids(rays);
    const std::vector<ParticleState> particles = world->readParticles();
    for (std::size_t i = 0; i < rays.size(); ++i) {
        const Vec3 direction = glm::normalize(vec(rays[i].direction));
        float nearest = kFar;
        for (const ParticleState& particle : particles) {
            const Vec3 offset = vec(particle.position) - vec(rays[i].origin);
            if (length(cross(offset, direction)) < 0.75F * kSpacing) {
                nearest = min(nearest, dot(offset, direction) - 0.5F * kSpacing);
            }
        }
        EXPECT_NEAR(hits.at(i).value_or(FluidHit{.distance = kFar}).distance, nearest, 1e-5F) << i;
    }
    EXPECT_FALSE(hits.front());
    EXPECT_TRUE(hits[50]) << "the water has flowed there";
}

TEST_P(FluidQueries, ABallFindsTheFluidsThatHaveAParticleInIt) {
    stackBlocks();
    EXPECT_THAT(world->fluidsWithin({{0.05F, 0.15F, 0.05F}, 0.059F}), ElementsAre());
    EXPECT_EQ(world->fluidsWithin({{0.05F, 0.15F, 0.05F}, 0.061F}), fluidIds);
    world->removeFluids({&fluidIds[0], 1});
    EXPECT_THAT(world->fluidsWithin({{}, 10}), ElementsAre(fluidIds[1]));
    EXPECT_EQ(cast({{0.05F, 1, 0.05F}}).value_or(FluidHit{}).fluid, fluidIds[1]);
}

TEST_P(FluidQueries, ADryWorldHasNoAnswersAndBadInputIsRefused) {
    for (const std::vector<FluidDef>& fluids : {std::vector<FluidDef>(), std::vector<FluidDef>(1)}) {
        fill(fluids);
        EXPECT_FALSE(cast({}));
        EXPECT_THAT(world->fluidsWithin({{}, 10}), ElementsAre());
    }
    stackBlocks();
    EXPECT_TRUE(world->castRaysAtFluids({}).empty());
    EXPECT_THAT([&] { world->castRaysAtFluids(std::array{Ray{}, Ray{{}, {}}}); }, failsWith("ray 1", "direction"));
    EXPECT_THAT([&] { world->fluidsWithin({{}, -1}); }, failsWith("radius"));
}

}  // namespace
}  // namespace scree::test
