#include <gtest/gtest.h>

#include "exec/cpu/cpu_executor.h"
#include "exec/cpu/host_memory.h"
#include "render/passes/renderer.h"
#include "render/transfer/instance_scratch.h"
#include "render/transfer/instance_stages.h"

namespace scree::test {
namespace {

class Instances : public testing::Test {
protected:
    /// A body at a place given along the camera's right, up and forward.
    void add(ShapeType shape, Vec3 seen, Finish finish = Finish::Satin, u32 colour = 0) {
        const Transform transform{toFloat3(view.eye + view.camera.toWorld(seen))};
        const bool isBox = shape == ShapeType::Box;
        bodies.push_back({transform, transform, toFloat3(Vec3(isBox ? 0.5F : 0)), isBox ? 0 : 0.5F, colour, shape,
                          Motion::Dynamic, finish});
    }

    std::span<const Instance> batch(Batch which) {
        const InstanceJob job = scratch_.prepare({bodies.data(), static_cast<u32>(bodies.size())}, view, true);
        buildInstances(executor_, job);
        const BatchRange range = job.ranges[static_cast<u32>(which)];
        return {job.instances + range.begin, range.end - range.begin};
    }

    InstanceView view = instanceViewOf({.size = {1000, 1000}});
    std::vector<FrameBody> bodies;

private:
    HostMemory memory_;
    InstanceScratch scratch_{memory_};
    CpuExecutor executor_{1};
};

TEST_F(Instances, LeaveOutTheBodyThatTheEyeIsIn) {
    add(ShapeType::Box, {0, 0, 0.2F});
    EXPECT_EQ(batch(Batch::Box).size(), 1);
    view.viewerIndex = bodies[0].current.idIndex;
    EXPECT_EQ(batch(Batch::Box).size() + batch(Batch::BoxShadowOnly).size(), 0);
}

TEST_F(Instances, AreCulledAndGivenDetailByDistance) {
    add(ShapeType::Sphere, {0, 0, 10});
    add(ShapeType::Sphere, {0, 0, 60});
    add(ShapeType::Capsule, {0, 0, 150});
    add(ShapeType::Box, {0, 0, 500});
    add(ShapeType::Sphere, {15, 0, 30});
    add(ShapeType::Box, {11.8F, 0, 30});  // Its centre is out of view, but not all of it.
    add(ShapeType::Box, {-15, 0, 30});
    add(ShapeType::Box, {0, 0, -500});
    for (const ShapeType shape : {ShapeType::Box, ShapeType::Capsule, ShapeType::Plane}) {
        add(shape, {0, 0, 30}, Finish::Outline);
    }
    add(ShapeType::Box, {0, 0, 30}, Finish::Satin, 0x40FFFFFFU);
    add(ShapeType::Sphere, {0, 0, 30}, Finish::Satin, 0x40FFFFFFU);
    add(ShapeType::Plane, {0, 0, -500});
    for (u32 which = 0; which <= kCulledSlot; ++which) {
        const bool needsOcclusion = which == slotOf(Batch::PointShadowOnly) || which == slotOf(Batch::PointInShade);
        EXPECT_EQ(batch(static_cast<Batch>(which)).size(), needsOcclusion ? 0 : 1) << "batch " << which;
    }
}

TEST_F(Instances, OfATallWallAreSolidUnlessItAsksForAnOutline) {
    add(ShapeType::Box, {0, 0, 30});
    bodies[0].coreHalfExtents = {1, 20, 20};
    bodies[0].motion = Motion::Static;
    EXPECT_EQ(batch(Batch::Box).size(), 1);
    bodies[0].finish = Finish::Outline;
    bodies[0].colour = 0x80123456U;
    ASSERT_EQ(batch(Batch::BoxOutline).size(), 1);
    EXPECT_EQ(batch(Batch::BoxOutline)[0].colour & (kIsSelected | 0xFFFFFFU), 0x123456U);
}

TEST_F(Instances, InterpolateAlongTheShorterTurn) {
    add(ShapeType::Box, {0, 0, 30});
    bodies[0].previous.position.x -= 4;
    bodies[0].current.rotation = {0, -std::sqrt(0.5F), 0, -std::sqrt(0.5F)};
    view.blend = 0.5F;
    const Instance instance = batch(Batch::Box)[0];
    EXPECT_NEAR(instance.position.x + view.eye.x, bodies[0].current.position.x - 2, 1e-4);
    EXPECT_NEAR(instance.rotation.y / instance.rotation.w, std::tan(glm::radians(22.5F)), 1e-5);
}

TEST(Camera, OrbitsAtOneDistanceAndPansWithThePointer) {
    Camera camera;
    camera.frame({1, 2, 3}, 5);
    const float distance = camera.distance();
    camera.orbit({0.3F, 0.1F});
    EXPECT_NEAR(glm::distance(camera.eye(), {1, 2, 3}), distance, 1e-4);

    camera.pan({0.25F, 0});
    const glm::vec4 clip = camera.viewProjection(1) * glm::vec4(glm::vec3(1, 2, 3) - camera.eye(), 1);
    EXPECT_NEAR(clip.x / clip.w, 0.5, 1e-4);
    camera.zoom(1);
    EXPECT_LT(camera.distance(), distance);
}

}  // namespace
}  // namespace scree::test
