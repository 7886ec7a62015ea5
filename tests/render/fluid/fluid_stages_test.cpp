#include "render/fluid/fluid_stages.h"

#include <gtest/gtest.h>

#include "exec/cpu/cpu_executor.h"
#include "exec/cpu/host_memory.h"
#include "render/passes/viewport.h"
#include "render/transfer/fluid_scratch.h"
#include "tests/render/fluid/fluid_samples.h"

namespace scree::test {
namespace {

class FluidStages : public testing::Test {
protected:
    FluidStages() {
        viewport.camera.aim(0, 0);
        viewport.camera.frame({0, 0, 0}, 2);
    }

    /// Their positions are put back into the world.
    std::span<const FluidSprite> build(float blend = 1) {
        InstanceView view = instanceViewOf(viewport);
        view.blend = blend;
        FluidJob job = scratch_.prepare(staged.frame(), view);
        surveyFluid(executor_, job);
        counts = scratch_.counts();
        job.output = scratch_.output(counts);
        writeFluidSprites(executor_, job, counts);
        const std::span sprites(job.output, counts.sprites());
        for (FluidSprite& sprite : sprites) {
            sprite.position += view.eye;
        }
        return sprites;
    }

    Viewport viewport{.size = {500, 500}};
    StagedFluids staged;
    FluidCounts counts;

private:
    HostMemory memory_;
    FluidScratch scratch_{memory_};
    CpuExecutor executor_{1};
};

TEST_F(FluidStages, PutSplatsOnTheSideThatIsSeenAtAnyScale) {
    for (const float spacing : {0.002F, 3.0F}) {
        const Vec3 centre = Vec3(900.3F, -40.7F, 11.1F) * spacing;
        staged = {.spacing = spacing};
        staged.addBlock(centre, {24, 24, 24}, 0xFF4080C0U);
        viewport.camera.frame(centre, 20 * spacing);
        const std::span<const FluidSprite> sprites = build();
        EXPECT_LT(counts.shell, 24 * 24 * 24 - 22 * 22 * 22);
        int facing = 0;
        for (const FluidSprite& splat : sprites.first(counts.shell)) {
            const Vec3 place = (splat.position - centre) / spacing;
            if (max(abs(place.x), abs(place.y)) < 8) {
                ++facing;
                ASSERT_NEAR(place.z, 12, 0.15);
                ASSERT_GT(splat.normal.z, 0.999F);
            }
        }
        EXPECT_GE(facing, 16 * 16);
        float volume = 0;
        for (const FluidSprite& node : sprites.last(counts.nodes)) {
            volume += static_cast<float>(node.colour >> 24U) * (2 * 8 / 255.0F);
            ASSERT_TRUE(node.colour >> 24U < 20 || largest(abs(channelsOf(node.colour) - channelsOf(0x4080C0U))) < 3);
        }
        EXPECT_NEAR(volume, 24 * 24 * 24, 100);
    }
}

TEST_F(FluidStages, GiveTheSameSpritesForParticlesInAnyOrder) {
    staged.addBlock({0, 0, 0}, {9, 8, 7});
    staged.addBlock({0.1F, 0.38F, 0}, {5, 6, 7}, 0xFFFF8000U);
    const auto before = sortedWordsOf(build());
    std::ranges::reverse(staged.particles);
    EXPECT_GT(counts.shell, 100);
    EXPECT_TRUE(sortedWordsOf(build()) == before);
}

TEST_F(FluidStages, MakeSprayOfLoneWaterButNotOfHoney) {
    staged.addDrop({1, 0, 0});
    staged.particles[0].previous.x = 0;
    staged.addDrop({-1, 0, 0}, 10);
    staged.addDrop({0, 1, 0});
    staged.addDrop({0, 0, 100});
    staged.addDrop(Vec3(std::numeric_limits<float>::quiet_NaN()), 10);
    viewport.cut = CuttingPlane{{0, 1, 0}, 0.5F};
    const std::span<const FluidSprite> sprites = build(0.25F);
    ASSERT_EQ(counts.shell, 1);
    ASSERT_EQ(counts.spray, 1);
    EXPECT_NEAR(sprites[0].position.x, -1, 0.01);
    EXPECT_NEAR(sprites[1].position.x, 0.25, 1e-5);
}

TEST_F(FluidStages, ShowPressureOnOneScaleFromACupToALake) {
    staged.gauge = Gauge::Pressure;
    viewport.fullScale = usualFullScale(Gauge::Pressure);
    staged.addDrop({0, 0, 0});
    float darker = -1000;
    for (const float pressure : {0.0F, 200.0F, 1e3F, 1e4F, 1e5F}) {
        staged.particles[0].gauge = pressure;
        const float brightness = dot(channelsOf(build()[0].colour), Vec3(0.3F, 0.6F, 0.1F));
        EXPECT_GT(brightness, darker + 15) << pressure;
        darker = brightness;
    }
    EXPECT_EQ(colourOf({.colour = 0xFFFF0000U}, Gauge::Pressure, 1) & kRgb, kUngaugedColour);
}

}  // namespace
}  // namespace scree::test
