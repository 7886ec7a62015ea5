#include <gtest/gtest.h>

#include "render/gl/headless_context.h"
#include "render/gl/screenshot.h"
#include "render/passes/renderer.h"
#include "tests/render/passes/transfer_paths.h"
#include "tests/render/skin/skin_samples.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

using SkinPixels = std::vector<unsigned char>;

int pixelsThatDiffer(const SkinPixels& a, const SkinPixels& b) {
    int count = 0;
    for (std::size_t i = 0; i < a.size(); i += 3) {
        count += std::equal(&a[i], &a[i] + 3, &b[i]) ? 0 : 1;
    }
    return count;
}

class SkinDrawing : public testing::Test {
protected:
    SkinDrawing() {
        viewport.camera.frame({0, 0, 0}, 1);
        viewport.camera.aim(0, 0);
    }

    InstanceSet fetch(InstanceTransfer& from, FrameExchange& frames, TransferPath path = TransferPath::Cpu) const {
        return from.transfer(
            frames, instanceViewOf(viewport), [](const Frame&) { return 0.75F; }, path);
    }

    SkinPixels pixelsOf(const InstanceSet& set) {
        renderer.draw(viewport, set);
        return readBackBuffer(viewport.size).pixels;
    }

    SkinPixels pixelsOf(const std::vector<DeformableDef>& deformables) {
        const StagedFrame staged(deformables);
        FrameExchange frames;
        EXPECT_TRUE(frames.claim());
        frames.commit(staged.frame());
        return pixelsOf(fetch(*transfer, frames));
    }

    int coverageOf(const DeformableDef& deformable) {
        return pixelsThatDiffer(pixelsOf({deformable}), pixelsOf(std::vector<DeformableDef>{}));
    }

    /// The red at a place in the plane z = 0.
    static int redAt(const SkinPixels& pixels, float x, float y) {
        return pixels.at(3 * static_cast<std::size_t>(200 * std::lround(100 + 100 * y) + std::lround(100 + 100 * x)));
    }

    Viewport viewport{.size = {200, 200}, .quality = Quality::Low, .sceneRadius = 1};
    HeadlessContext context{viewport.size};
    Renderer renderer;
    std::unique_ptr<InstanceTransfer> transfer = makeCpuTransfer();
};

TEST_F(SkinDrawing, ShowsEveryKindWithoutABodyAndInEveryLook) {
    DeformableDef cloth = squareCloth(4);
    EXPECT_NEAR(coverageOf(cloth), 100 * 100, 200);
    EXPECT_EQ(pixelsOf({cloth}), pixelsOf({deformed(cloth, [](Vec3 p) { return Vec3(-p.x, p.y, 0); })}));
    EXPECT_NEAR(coverageOf({.points = {{-0.5F, 0, 0}, {0.5F, 0, 0}}, .radius = 0.05F}), 105 * 10, 60);
    EXPECT_GT(coverageOf(springTriangle()), 500);
    EXPECT_NEAR(coverageOf(cubeSolid(2)), 123 * 123, 300);

    cloth.colour = 0x80FF0000U;
    EXPECT_NEAR(coverageOf(cloth), 100 * 100, 200);
    cloth.finish = Finish::Outline;
    EXPECT_NEAR(coverageOf(cloth), 1400, 200);
    viewport.cut = CuttingPlane{{1, 0, 0}, 0.25F};
    EXPECT_NEAR(coverageOf(squareCloth(1)), 75 * 100, 200);
}

TEST_F(SkinDrawing, ClothTakesTheShadowOfAnotherButNotItsOwn) {
    DeformableDef cloth = squareCloth(8);
    cloth.colour = 0xFFC0C0C0U;
    cloth.finish = Finish::Matte;
    const SkinPixels alone = pixelsOf({cloth});
    const int lit = redAt(alone, 0, 0);
    for (u32 i = 0; i < 500; ++i) {
        const Vec3 place = 0.9F * (scatterOf(i) - 0.5F);
        ASSERT_NEAR(redAt(alone, place.x, place.y), lit, 1);
    }
    const Vec3 toSun = instanceViewOf(viewport).sun.z;
    const SkinPixels shaded = pixelsOf({cloth, deformed(cloth, [&](Vec3 p) { return 0.2F * p + toSun; })});
    EXPECT_LT(redAt(shaded, 0, 0), lit - 30);
    EXPECT_NEAR(redAt(shaded, 0.3F, -0.3F), lit, 1);
}

/// A transfer that lives through a world's edits is compared with a new one that reads a world on the CPU.
class SkinTransfer : public SkinDrawing, public testing::WithParamInterface<TransferPath> {
protected:
    static std::vector<DeformableDef> everyKind() {
        std::vector<DeformableDef> all{squareCloth(12), cubeSolid(2), cubeSolid(2), coiledRope(24), springTriangle()};
        all[0].tearStrain = 10.0F;
        all[0].torn = {5, 6, 40};
        all[0].pins = {156, 168};
        all[2].model = modelOf(ShapeDef::sphere(0.5F));
        all[3].tearStrain = 10.0F;
        all[3].torn = {7};
        for (std::size_t i = 0; i < all.size(); ++i) {
            const Vec3 shift(1.5F * (static_cast<float>(i) - 2), 0, 0);
            all[i] = deformed(all[i], [&](Vec3 p) { return p + shift; });
        }
        return all;
    }

    static std::vector<u32> wordsOf(const SkinSet& skins) {
        std::vector<u32> words(8 * std::size_t{skins.counts.vertices} + 3 * std::size_t{skins.counts.triangles});
        if (!words.empty()) {
            glGetNamedBufferSubData(skins.buffer, 0, static_cast<GLsizeiptr>(4 * words.size()), words.data());
        }
        return words;
    }
};

TEST_P(SkinTransfer, WritesWhatTheCpuDoesThroughEveryEdit) {
    const bool onGpu = GetParam() != TransferPath::Cpu;
    if (onGpu) {
        SCREE_SKIP_WITHOUT_GPU();
    }
    World world({.backend = onGpu ? BackendChoice::Cuda : BackendChoice::Cpu});
    World reference({.backend = BackendChoice::Cpu});
    const std::unique_ptr<InstanceTransfer> tested = makeTransfer(world.device());
    if (tested->pathFor(GetParam()) != GetParam()) {
        GTEST_SKIP() << tested->whyNoInterop();
    }
    viewport.camera.frame({0, 0, 0}, 4);
    const auto compareAfter = [&](bool hasSkins, const std::function<void(World&)>& edit) {
        for (World* each : {&world, &reference}) {
            edit(*each);
            each->step(2);
            each->publishNow();
        }
        const std::unique_ptr<InstanceTransfer> fresh = makeCpuTransfer();
        const InstanceSet expected = fetch(*fresh, reference.frames());
        const InstanceSet found = fetch(*tested, world.frames(), GetParam());
        EXPECT_EQ(found.skins.counts.triangles > 0, hasSkins);
        EXPECT_TRUE(wordsOf(found.skins) == wordsOf(expected.skins));
        EXPECT_EQ(pixelsThatDiffer(pixelsOf(found), pixelsOf(expected)), 0);
    };
    compareAfter(true, [](World& each) { each.addDeformable(coiledRope(4)); });
    compareAfter(false, [](World& each) { each.reset({}, std::vector{BodyDef{.position = {0, 2, 0}}}); });
    compareAfter(true, [](World& each) { each.addDeformables(everyKind()); });
    compareAfter(true, [](World& each) { each.setGauge(Gauge::Strain); });
    compareAfter(true, [](World& each) { each.removeDeformables(std::vector{each.deformableIds().front()}); });
    compareAfter(false, [](World& each) { each.removeDeformables(each.deformableIds()); });
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

INSTANTIATE_TEST_SUITE_P(, SkinTransfer, everyTransferPath(), nameOfTransferPath);

}  // namespace
}  // namespace scree::test
