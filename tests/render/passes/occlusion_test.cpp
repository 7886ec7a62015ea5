#include <gtest/gtest.h>

#include "exec/cpu/cpu_executor.h"
#include "exec/cpu/host_memory.h"
#include "render/gl/headless_context.h"
#include "render/gl/screenshot.h"
#include "render/passes/renderer.h"
#include "render/transfer/instance_scratch.h"
#include "render/transfer/instance_stages.h"
#include "scenes/model/random.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

class Occlusion : public testing::Test {
protected:
    struct Picture {
        std::vector<unsigned char> pixels;
        u32 culled, shadowsOnly, inShade;
    };

    /// A dense block of turned boxes, with some balls, capsules, hulls and glass among them.
    Occlusion() {
        constexpr int kSide = 20;
        const std::array others{ShapeDef::sphere(0.5F), ShapeDef::capsule(0.3F, 0.4F), makeCylinder(0.5F, 0.3F)};
        Random random(3);
        std::vector<BodyDef> bodies{groundPlane()};
        for (int i = 0; i < kSide * kSide * kSide; ++i) {
            const glm::vec3 place =
                glm::vec3(i % kSide - kSide / 2, i / kSide / kSide + 1, i / kSide % kSide - kSide / 2) * 1.1F;
            bodies.push_back({.shape = i % 11 < 3 ? others.at(i % 11) : cube(0.5F),
                              .position = toFloat3(place),
                              .rotation = random.rotation(),
                              .colour = i % 97 == 0 ? 0x60FFFFFFU : 0});
        }
        world_.reset({}, bodies);
        world_.publishNow();
    }

    Picture pictureOf(bool occludes) {
        const FrameExchange::Lease frame = world_.frames().newest();
        InstanceScratch scratch(memory_, occludes ? 0 : kNone);
        const InstanceJob job = scratch.prepare(*frame, instanceViewOf(viewport), true);
        buildInstances(executor_, job);
        const InstanceSet set{buffer_, {job.ranges, job.ranges + job.rangeCount}, frame->models};
        renderer_.draw(viewport, uploadInstances(set, job.instances));
        const auto sizeOf = [&](Batch batch) { return set.rangeOf(batch).end - set.rangeOf(batch).begin; };
        return {readBackBuffer(viewport.size).pixels, sizeOf(Batch::Culled), sizeOf(Batch::PointShadowOnly),
                sizeOf(Batch::PointInShade)};
    }

    /// Returns how many more bodies it leaves out.
    u32 expectSamePicture() {
        const Picture all = pictureOf(false);
        const Picture some = pictureOf(true);
        EXPECT_TRUE(some.pixels == all.pixels);
        return some.culled - all.culled;
    }

    Viewport viewport{.size = {241, 183}, .quality = Quality::Low, .sceneRadius = 20};

private:
    HeadlessContext context_{viewport.size};
    Renderer renderer_;
    GlBuffer buffer_;
    World world_{{.backend = BackendChoice::Cpu}};
    HostMemory memory_;
    CpuExecutor executor_{1};
};

TEST_F(Occlusion, LeavesOutMostOfAHeapAndChangesNoPixel) {
    // From afar the bodies are points.
    for (const float radius : {22.0F, 60.0F}) {
        viewport.camera.frame({0, 10, 0}, radius);
        EXPECT_GT(expectSamePicture(), 1000) << radius;
    }
}

TEST_F(Occlusion, DrawsAPointOnlyForTheEyeOrTheSunIfTheOtherCannotSeeIt) {
    viewport.camera.frame({0, 10, 0}, 60);
    const Picture picture = pictureOf(true);
    EXPECT_GT(picture.shadowsOnly, 100);
    EXPECT_GT(picture.inShade, 100);
}

TEST_F(Occlusion, ChangesNoPixelFromWithinOrThroughACutOrWithManySamples) {
    viewport.camera.frame({0, 10, 0}, 3);
    expectSamePicture();
    viewport.camera.frame({0, 10, 0}, 30);
    viewport.cut = CuttingPlane{};
    expectSamePicture();
    viewport.quality = Quality::High;
    expectSamePicture();
}

}  // namespace
}  // namespace scree::test
