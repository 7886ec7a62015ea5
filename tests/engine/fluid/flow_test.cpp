// Fluids by themselves, against mechanics and experiment.

#include <numbers>
#include <numeric>

#include "tests/support/fluid_test.h"

namespace scree::test {
namespace {

using Flows = FluidTest;
SCREE_INSTANTIATE_FOR_BACKENDS(Flows);

/// Seconds, from the rising crossings of the mean of a signal that has one value a step.
float periodOfSwing(const std::vector<float>& signal) {
    const float mean = std::accumulate(signal.begin(), signal.end(), 0.0F) / static_cast<float>(signal.size());
    std::vector<float> crossings;
    for (std::size_t i = 1; i < signal.size(); ++i) {
        if (signal[i - 1] < mean && signal[i] >= mean) {
            crossings.push_back(static_cast<float>(i) + (mean - signal[i]) / (signal[i] - signal[i - 1]));
        }
    }
    return crossings.size() < 2 ? 0
                                : (crossings.back() - crossings[0]) / static_cast<float>(60 * (crossings.size() - 1));
}

TEST_P(Flows, WaterRestsAtItsLevelUnderItsPressureAtAnyScaleAndPlace) {
    for (const auto& [scale, away] : {std::pair(1.0F, 0.0F), {25.0F, 0.0F}, {1.0F, 500.0F}}) {
        std::vector<BodyDef> tank = tankOf(0.12F * scale, 0.12F * scale);
        for (BodyDef& wall : tank) {
            wall.position.x += away;
            wall.shape.halfExtents.y *= scale;
        }
        fill({waterBlock(Vec3(0.12F, 0.2F, 0.12F) * scale, {away, 0, 0}, kSpacing * scale)}, tank);
        runFor(3 * sqrt(scale));
        float pressure = 0;
        for (const ParticleState& particle : world->readParticles()) {
            pressure += particle.pressure / static_cast<float>(world->particleCount());
        }
        EXPECT_NEAR(meanOfFluids().position.y / scale, 0.1F, 0.003F) << scale << " " << away;
        EXPECT_NEAR(pressure / (1000 * kG * 0.1F * scale), 1, 0.12F) << scale << " " << away;
        EXPECT_LT(stirring(), 0.02F * sqrt(scale)) << scale << " " << away;
    }
}

TEST_P(Flows, ADeepColumnIsSqueezedByLessThanTwoPercent) {
    fill({waterBlock({0.08F, 1.9F, 0.08F})}, tankOf(0.08F, 0.08F));
    runFor(1.5F);
    for (int i = 0; i < 10; ++i) {
        world->step(3);
        EXPECT_NEAR(meanOfFluids().position.y / 0.95F, 1, 0.02F) << i;
    }
}

TEST_P(Flows, ATankSloshesAtItsFirstMode) {
    FluidDef water = waterBlock({0.5F, 0.2F, 0.08F});
    water.velocity = {0.4F, 0, 0};
    fill({water}, tankOf(0.5F, 0.08F));
    std::vector<float> centres(125);
    for (float& centre : centres) {
        world->step();
        centre = meanOfFluids().position.x;
    }
    const float k = std::numbers::pi_v<float> / 0.5F;
    EXPECT_NEAR(periodOfSwing(centres) * sqrt(kG * k * std::tanh(0.2F * k)) / kFullTurn, 1, 0.07F);
}

TEST_P(Flows, ADamBreaksAsMartinAndMoyceMeasured) {
    fill({waterBlock({0.2F, 0.4F, 0.08F})}, tankOf(1.6F, 0.08F));
    world->step(18);  // 2.97 times sqrt(base / 2 g), when their front was 3.67 bases along. Their gate held it back.
    EXPECT_NEAR((world->extent()->high.x + kSpacing / 2) / (0.2F * 3.67F), 1.1F, 0.12F);
}

TEST_P(Flows, AFloorSlowsALayerByItsViscosityAlone) {
    for (const float viscosity : {0.001F, 4.0F, 400.0F}) {
        FluidDef layer = waterBlock({0.5F, 0.08F, 0.5F}, {-0.25F, 0, -0.25F});
        layer.viscosity = viscosity;
        layer.velocity = {0.1F, 0, 0};
        fill({layer}, onGround({}), {.gravity = {0, -0.1F, 0}});
        runFor(0.4F);
        const float decay = std::exp(-square(kFullTurn / 4 / 0.08F) * viscosity / 1000 * 0.4F);
        const float kept =
            meanWhere([](const ParticleState& p) { return abs(p.position.x) + abs(p.position.z) < 0.1F; }).velocity.x /
            0.1F;
        EXPECT_NEAR(kept, viscosity < 1 ? 1 : 0.81F * decay, 0.06F) << viscosity;
    }
}

TEST_P(Flows, ViscosityLeavesASpinningDropItsSpin) {
    FluidDef drop{.points = particlesOf({.shape = ShapeDef::sphere(0.08F), .spacing = kSpacing}),
                  .spacing = kSpacing,
                  .viscosity = 100};
    for (const Float3 point : drop.points) {
        drop.velocities.push_back(toFloat3(cross(Vec3(0, 1, 0), vec(point))));
    }
    fill({drop}, {}, kWeightless);
    const auto spin = [&] {
        float sum = 0;
        for (const ParticleState& particle : world->readParticles()) {
            sum += cross(vec(particle.position), vec(particle.velocity)).y;
        }
        return sum;
    };
    const float before = spin();
    runFor(0.5F);
    EXPECT_NEAR(spin() / before, 1, 0.1F);
}

TEST_P(Flows, ADropRingsAtRayleighsPeriod) {
    FluidDef drop = waterBlock({0.024F, 0.016F, 0.016F}, {-0.012F, -0.008F, -0.008F}, 0.002F);
    drop.surfaceTension = 0.072F;
    drop.viscosity = 0.05F;
    fill({drop}, {}, kWeightless);
    std::vector<float> lengths(55);
    for (float& length : lengths) {
        world->step();
        for (const ParticleState& particle : world->readParticles()) {
            length += 2 * square(particle.position.x) - square(particle.position.y) - square(particle.position.z);
        }
    }
    const float mass = meanOfFluids().mass;
    EXPECT_NEAR(periodOfSwing(lengths) / sqrt(3 * std::numbers::pi_v<float> * mass / 8 / 0.072F), 1, 0.15F);
    EXPECT_EQ(countWhere([](Vec3 place) { return length(place) > 0.02F; }), 0);
}

TEST_P(Flows, ADropOfWaterStaysWholeAndInPlaceAloftAndOnAFloor) {
    FluidDef drop = waterBlock({0.016F, 0.012F, 0.012F}, {-0.008F, 0, -0.006F}, 0.002F);
    drop.surfaceTension = 0.072F;
    for (const bool isAloft : {true, false}) {
        fill({drop}, isAloft ? std::vector<BodyDef>{} : onGround({}), isAloft ? kWeightless : PhysicsSettings{});
        runFor(1.5F);
        const Vec3 centre = vec(meanOfFluids().position);
        EXPECT_LT(length(centre - Vec3(0, isAloft ? 0.006F : centre.y, 0)), 0.002F) << isAloft;
        EXPECT_EQ(countWhere([&](Vec3 place) { return length(place - centre) > (isAloft ? 0.012F : 0.022F); }), 0)
            << isAloft;
    }
}

TEST_P(Flows, AThreadOfHoneyThinsWhenItIsStretched) {
    FluidDef thread{.points = particlesOf(waterBlock({0.06F, 0.12F, 0.06F}, {-0.03F, -0.06F, -0.03F}, 0.01F)),
                    .spacing = 0.01F,
                    .density = 1400,
                    .viscosity = 2};
    for (const Float3 point : thread.points) {
        thread.velocities.push_back({0, 8 * point.y, 0});
    }
    fill({thread}, {}, kWeightless);
    runFor(0.5F);
    std::vector<float> heights;
    for (const ParticleState& particle : world->readParticles()) {
        heights.push_back(particle.position.y);
    }
    std::ranges::sort(heights);
    EXPECT_GT(heights.back() - heights.front(), 3 * 0.12F);
    std::adjacent_difference(heights.begin(), heights.end(), heights.begin());
    EXPECT_LT(*std::ranges::max_element(heights), 0.01F);
    EXPECT_EQ(countWhere([](Vec3 place) { return abs(place.y) < 0.05F && max(abs(place.x), abs(place.z)) > 0.022F; }),
              0);
}

TEST_P(Flows, HoneyRestsAtItsLevel) {
    FluidDef honey = waterBlock({0.12F, 0.2F, 0.12F});
    honey.density = 1400;
    for (const float viscosity : {3.0F, 10.0F}) {
        honey.viscosity = viscosity;
        fill({honey}, tankOf(0.12F, 0.12F));
        runFor(3);
        EXPECT_NEAR(meanOfFluids().position.y, 0.1F, 0.003F) << viscosity;
        EXPECT_LT(stirring(), 0.01F) << viscosity;
    }
}

TEST_P(Flows, TheLighterOfTwoFluidsComesToTheTop) {
    FluidDef oil = waterBlock({0.12F, 0.16F, 0.08F});
    oil.density = 400;
    fill({oil, waterBlock({0.12F, 0.16F, 0.08F}, {0.12F, 0, 0})}, tankOf(0.24F, 0.08F));
    runFor(3);
    const auto heightOf = [&](FluidId id) {
        return meanWhere([&](const ParticleState& particle) { return particle.fluid == id; }).position.y;
    };
    EXPECT_NEAR(heightOf(fluidIds[0]), 0.12F, 0.012F);
    EXPECT_NEAR(heightOf(fluidIds[1]), 0.04F, 0.012F);
}

TEST_P(Flows, TheStepDividesItselfAsSpeedAndDepthNeed) {
    const auto substepsOf = [&](float depth, float speed) {
        FluidDef water = waterBlock({0.08F, depth, 0.08F});
        water.velocity = {0, speed, 0};
        fill({water}, tankOf(0.08F, 0.08F));
        u32 substeps = 0;
        world->onStep([&](const StepRecord& record) { substeps = record.counts.particleSubsteps; });
        world->step();
        return substeps;
    };
    EXPECT_EQ(substepsOf(0.06F, 0), 2);
    EXPECT_GE(substepsOf(1.6F, 0), 8);
    EXPECT_GE(substepsOf(0.06F, 20), 20);
}

TEST_P(Flows, NeitherABulletThatHasPassedNorAStrayDropKeepsTheSubstepsShort) {
    FluidDef water{.points = particlesOf(waterBlock(Vec3(0.08F))), .spacing = kSpacing};
    water.points.push_back({0, 5000, 0});
    const BodyDef bullet{cube(0.002F), Motion::Kinematic, {0.04F, 0.09F, 0.04F}, {}, {0, 200, 0}};
    fill({water}, tankOf(0.08F, 0.08F, {bullet}));
    std::vector<u32> substeps;
    world->onStep([&](const StepRecord& record) { substeps.push_back(record.counts.particleSubsteps); });
    world->step(10);
    EXPECT_NEAR(substeps.front(), 100, 10);
    EXPECT_LE(substeps.back(), 8);
}

}  // namespace
}  // namespace scree::test
