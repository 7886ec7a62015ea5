#include <gtest/gtest.h>

#include "render/gl/headless_context.h"
#include "render/gl/screenshot.h"
#include "render/passes/renderer.h"
#include "tests/render/fluid/fluid_samples.h"
#include "tests/render/passes/transfer_paths.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

/// The eye looks along -z. In the plane z = 0 the picture reaches from -1 to 1.
class FluidDrawing : public testing::Test {
protected:
    FluidDrawing() {
        viewport.camera.aim(0, 0);
        viewport.camera.frame({0, 0, 0}, 1);
    }

    InstanceSet fetch(InstanceTransfer& from, FrameExchange& frames, TransferPath path = TransferPath::Cpu) const {
        return from.transfer(
            frames, instanceViewOf(viewport), [](const Frame&) { return 0.5F; }, path);
    }

    scree::Picture pictureOf(const InstanceSet& set) {
        renderer.draw(viewport, set);
        EXPECT_EQ(glGetError(), GL_NO_ERROR);
        return readBackBuffer(viewport.size);
    }

    scree::Picture picture() {
        FrameExchange frames;
        EXPECT_TRUE(frames.claim());
        frames.commit(staged.frame());
        return pictureOf(fetch(*transfer, frames));
    }

    void addBox(Vec3 centre, Vec3 half, u32 colour = 0xFFFFFFFFU, Finish finish = Finish::Matte) {
        const Transform pose{toFloat3(centre)};
        staged.bodies.push_back({pose, pose, toFloat3(half), 0, colour, ShapeType::Box, Motion::Static, finish});
    }

    /// The pixel that shows a point of the world.
    [[nodiscard]] Vec3 colourAt(const scree::Picture& shown, Vec3 point) const {
        const glm::vec4 clip = viewport.camera.viewProjection(1) * glm::vec4(point - viewport.camera.eye(), 1);
        const glm::ivec2 pixel((glm::vec2(clip) / clip.w + 1.0F) * glm::vec2(shown.size) / 2.0F);
        const std::size_t first = 3 * static_cast<std::size_t>(pixel.y * shown.size.x + pixel.x);
        return {shown.pixels.at(first), shown.pixels.at(first + 1), shown.pixels.at(first + 2)};
    }

    /// The pixels' channels that differ by more than rounding can explain.
    static int changesBetween(const scree::Picture& a, const scree::Picture& b) {
        int count = 0;
        for (std::size_t i = 0; i < a.pixels.size(); ++i) {
            count += std::abs(a.pixels[i] - b.pixels[i]) > 3 ? 1 : 0;
        }
        return count;
    }

    /// The largest step in green from one pixel to the next, on a line across the middle.
    [[nodiscard]] float roughnessOf(const scree::Picture& shown) const {
        float most = 0;
        for (int i = -20; i < 20; ++i) {
            const Vec3 point(0.0125F * static_cast<float>(i), 0.02F, 0);
            most = max(most, abs(colourAt(shown, point).y - colourAt(shown, point + Vec3(0.0125F, 0, 0)).y));
        }
        return most;
    }

    Viewport viewport{.size = {160, 160}, .quality = Quality::Low, .sceneRadius = 1};
    HeadlessContext context{viewport.size};
    Renderer renderer;
    std::unique_ptr<InstanceTransfer> transfer = makeCpuTransfer();
    StagedFluids staged;
};

TEST_F(FluidDrawing, TheSurfaceIsSmoothWhereTheParticlesAreBalls) {
    addBox({0, 0, -1}, {3, 3, 0.1F});
    const scree::Picture dry = picture();
    staged.addBlock({0, 0, -0.2F}, {20, 20, 8}, 0xFF3070E0U);
    for (u32 i = 0; i < staged.particles.size(); ++i) {
        FrameParticle& particle = staged.particles[i];
        particle.previous = particle.current = toFloat3(toVec3(particle.current) + 0.02F * (scatterOf(i) - 0.5F));
    }
    const scree::Picture wet = picture();
    EXPECT_LT(roughnessOf(wet), 5);
    EXPECT_LT(colourAt(wet, {0.42F, 0, 0}).x, colourAt(dry, {0.42F, 0, 0}).x - 30);
    EXPECT_EQ(colourAt(wet, {0.56F, 0, 0}), colourAt(dry, {0.56F, 0, 0}));

    viewport.fluidLook = FluidLook::Particles;
    const scree::Picture balls = picture();
    EXPECT_GT(roughnessOf(balls), 15);
    EXPECT_GT(colourAt(balls, Vec3(0)).z, colourAt(balls, Vec3(0)).x + 50);

    staged.particles.clear();
    EXPECT_EQ(picture().pixels, dry.pixels);
}

TEST_F(FluidDrawing, EachFluidTintsByItsDepthBehindAnOutlineButNotThroughAWall) {
    addBox({0, 0, -1.2F}, {3, 3, 0.1F});
    addBox({0, 0, 0}, {0.9F, 0.9F, 0.2F}, 0, Finish::Outline);
    addBox({0.4F, -0.4F, 0.003F}, {0.15F, 0.15F, 0.003F});
    staged.addBlock({-0.4F, 0.4F, -0.05F}, {12, 12, 2});
    staged.addBlock({-0.4F, -0.4F, -0.5F}, {14, 14, 20});
    staged.addBlock({0.4F, 0, -0.2F}, {12, 28, 8}, 0, 10);
    staged.fluids[1].definition = staged.fluids[0].definition =
        std::make_shared<FluidDef>(FluidDef{.colour = 0xFF60B0F0U});
    for (const Quality quality : {Quality::Low, Quality::High}) {
        viewport.quality = quality;
        const scree::Picture shown = picture();
        const Vec3 shallow = colourAt(shown, {-0.4F, 0.4F, 0});
        const Vec3 deep = colourAt(shown, {-0.35F, -0.35F, 0});
        const Vec3 honey = colourAt(shown, {0.4F, 0.3F, 0});
        const Vec3 wall = colourAt(shown, {0.4F, -0.4F, 0});
        EXPECT_GT(shallow.z, shallow.x + 15);
        EXPECT_LT(deep.x, shallow.x - 50);
        EXPECT_GT(honey.x, honey.z + 80);
        EXPECT_LT(largest(wall) - smallest(wall), 15);
    }
}

TEST_F(FluidDrawing, ItBendsTheViewCastsAShadowAndSurroundsAnEyeInside) {
    viewport.quality = Quality::Medium;
    viewport.camera.aim(0, 0.6F);
    addBox({0, -0.4F, 0}, {3, 0.1F, 3});
    addBox({0, -0.3F, 0}, {0.2F, 0.002F, 0.04F}, 0xFF000000U);
    const scree::Picture dry = picture();
    staged.addBlock({0, -0.15F, 0.1F}, {16, 6, 28}, 0xFFC0F0F0U);
    const scree::Picture wet = picture();
    // The floor of a pool looks nearer to the surface than it is.
    const auto darkestZ = [&](const scree::Picture& shown) {
        float darkest = 0;
        for (int i = -30; i < 30; ++i) {
            const float z = 0.02F * static_cast<float>(i);
            darkest = colourAt(shown, {0, -0.3F, z}).y < colourAt(shown, {0, -0.3F, darkest}).y ? z : darkest;
        }
        return darkest;
    };
    EXPECT_LT(darkestZ(wet), darkestZ(dry) - 0.05F);
    EXPECT_LT(colourAt(wet, {0.5F, -0.3F, -0.3F}).x, colourAt(dry, {0.5F, -0.3F, -0.3F}).x - 8);
    EXPECT_EQ(colourAt(wet, {-0.7F, -0.3F, -0.3F}), colourAt(dry, {-0.7F, -0.3F, -0.3F}));

    viewport.camera.aim(0, 0);
    viewport.camera.standAt({0, -0.15F, 0.6F}, 1);
    const scree::Picture inside = picture();
    staged.particles.clear();
    EXPECT_GT(changesBetween(inside, picture()), inside.pixels.size() / 2);
    EXPECT_GT(colourAt(inside, {0, -0.15F, 0}).y, colourAt(inside, {0, -0.15F, 0}).x + 20);
}

class FluidTransfer : public FluidDrawing, public testing::WithParamInterface<TransferPath> {
protected:
    static auto wordsOf(const FluidSet& fluid) {
        std::vector<FluidSprite> sprites(fluid.counts.sprites());
        if (!sprites.empty()) {
            glGetNamedBufferSubData(fluid.buffer, 0, static_cast<GLsizeiptr>(std::span(sprites).size_bytes()),
                                    sprites.data());
        }
        return sortedWordsOf(sprites);
    }
};

TEST_P(FluidTransfer, WritesWhatTheCpuDoesAsFluidComesAndGoes) {
    if (GetParam() != TransferPath::Cpu) {
        SCREE_SKIP_WITHOUT_GPU();
    }
    World world({.backend = GetParam() == TransferPath::Cpu ? BackendChoice::Cpu : BackendChoice::Cuda});
    const std::unique_ptr<InstanceTransfer> lasting = makeTransfer(world.device());
    if (lasting->pathFor(GetParam()) != GetParam()) {
        GTEST_SKIP() << lasting->whyNoInterop();
    }
    World onCpu({.backend = BackendChoice::Cpu});
    const auto compareAfter = [&](u32 leastShell, const std::function<void(World&)>& edit) {
        const auto advance = [&](World& each) -> FrameExchange& {
            edit(each);
            each.step();
            each.publishNow();
            return each.frames();
        };
        const std::unique_ptr<InstanceTransfer> fresh = makeCpuTransfer();
        const InstanceSet expected = fetch(*fresh, advance(onCpu));
        const InstanceSet found = fetch(*lasting, advance(world), GetParam());
        EXPECT_GE(found.fluid.counts.shell, leastShell);
        EXPECT_TRUE(wordsOf(found.fluid) == wordsOf(expected.fluid));
        EXPECT_LT(changesBetween(pictureOf(found), pictureOf(expected)), 20);
        return found.fluid;
    };
    EXPECT_EQ(compareAfter(0, [](World& each) { each.addFluid({.points = {{0, 0.9F, 0}}}); }).counts.spray, 1);
    compareAfter(200, [](World& each) { each.addFluid({.shape = ShapeDef::sphere(0.5F), .colour = 0xFFFF8000U}); });
    EXPECT_EQ(compareAfter(200, [](World& each) { each.setGauge(Gauge::Speed); }).look, FluidLook::Particles);
    EXPECT_EQ(compareAfter(0, [](World& each) { each.removeFluids(each.fluidIds()); }).buffer, 0);
}

INSTANTIATE_TEST_SUITE_P(, FluidTransfer, everyTransferPath(), nameOfTransferPath);

}  // namespace
}  // namespace scree::test
