#include "render/passes/renderer.h"

#include <gmock/gmock.h>

#include "render/gl/allocation.h"
#include "render/gl/headless_context.h"
#include "render/gl/screenshot.h"
#include "tests/support/shapes.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

class Drawing : public testing::Test {
protected:
    Drawing() { viewport.camera.frame({0, 0, 0}, 0.7F); }

    std::vector<unsigned char> pixelsOf(const std::vector<BodyDef>& bodies) {
        World world({.backend = BackendChoice::Cpu});
        world.reset({}, bodies);
        world.publishNow();
        const auto atTheEnd = [](const Frame&) { return 1.0F; };
        renderer.draw(viewport,
                      transfer->transfer(world.frames(), instanceViewOf(viewport), atTheEnd, TransferPath::Cpu));
        return readBackBuffer(viewport.size).pixels;
    }

    /// The number of pixels that the body changes.
    int coverageOf(const BodyDef& body) {
        const std::vector<unsigned char> without = pixelsOf({});
        const std::vector<unsigned char> with = pixelsOf({body});
        int changed = 0;
        for (std::size_t i = 0; i < with.size(); i += 3) {
            changed += std::equal(&with[i], &with[i] + 3, &without[i]) ? 0 : 1;
        }
        return changed;
    }

    Viewport viewport{.size = {400, 400}, .quality = Quality::Low};
    HeadlessContext context{viewport.size};
    Renderer renderer;
    std::unique_ptr<InstanceTransfer> transfer = makeCpuTransfer();
};

TEST_F(Drawing, AnOutlineOfAnyShapeAndMotionShowsButHidesLittle) {
    std::vector<BodyDef> bodies{{ShapeDef::plane(), Motion::Static}, flatField(2, 0.3F)};
    for (const ShapeDef& shape : everyShape()) {
        bodies.push_back({shape, static_cast<Motion>(bodies.size() % 3)});
    }
    for (BodyDef& body : bodies) {
        const int solid = coverageOf(body);
        body.finish = Finish::Outline;
        const int outlined = coverageOf(body);
        EXPECT_GT(outlined, 200) << static_cast<int>(body.shape.type);
        EXPECT_LT(outlined, solid / 2) << static_cast<int>(body.shape.type);
    }
}

TEST_F(Drawing, ARefusedAllocationNamesItsSizeAndDrawingGoesOn) {
    using testing::HasSubstr;
    using testing::ThrowsMessage;
    const int before = coverageOf({});
    const GlBuffer buffer;
    constexpr std::size_t kPetabyte = 1'000'000'000'000'000;
    EXPECT_THAT([&] { allocateBuffer(buffer, "a test", kPetabyte, nullptr, GL_STREAM_DRAW); },
                ThrowsMessage<OutOfMemory>(HasSubstr("1000000000.0 MB for a test")));
    EXPECT_THAT([&] { allocateShaderBuffer(buffer, "a test", kPetabyte, nullptr, GL_STREAM_DRAW); },
                ThrowsMessage<OutOfMemory>(HasSubstr("a shader can read at most")));
    const Viewport tooWide{.size = {1'000'000, 10}};
    EXPECT_THAT([&] { renderer.draw(tooWide, {}); },
                ThrowsMessage<OutOfMemory>(HasSubstr("40.0 MB for an image of 1000000x10")));
    EXPECT_GT(before, 0);
    EXPECT_EQ(coverageOf({}), before);
}

}  // namespace
}  // namespace scree::test
