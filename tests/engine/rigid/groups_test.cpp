// On a GPU the groups run beside the world's sweep, in lockstep with it, or as one team, as their number and size
// allow.

#include "exec/cuda/partitions.h"
#include "tests/support/built_scene.h"

namespace scree::test {
namespace {

SCREE_BUILT_SCENE_SUITE(RefinedGroups);

TEST_P(RefinedGroups, GiveAWeakBounceItsSpeed) {
    addGround();
    BodyDef& bead = addBody(scene, ShapeDef::sphere(0.005F), 0.03F * kAlongY);
    bead.velocity = {0, -2, 0};
    bead.restitution = scene.bodies[0].restitution = 0.2F;
    start(kWeightless);
    EXPECT_NEAR(after(3).velocity.y, 0.4F, 1e-3F);
}

#if SCREE_HAS_CUDA
/// Stacks, each with a coin on top, whose group shares the top box with the world's sweep. Every third coin is hinged
/// to another. They stand on a slab, whose mass is split if it is dynamic.
Scene coinsOnStacks(int stacks, Motion slab) {
    constexpr int kAcross = 16;
    Scene scene{.physics = kAwake, .bodies = {groundPlane()}};
    BodyDef& floor = addBody(scene, boxOf({13, 0.25F, 13}), 0.25F * kAlongY);
    floor.motion = slab;
    floor.velocity = {slab == Motion::Kinematic ? 0.2F : 0, 0, 0};
    addBody(scene, makeCylinder(0.02F, 0.004F), {12.5F, 0.505F, 0});
    for (int i = 0; i < stacks; ++i) {
        const Vec3 foot{inRow(i % kAcross, kAcross, 1.5F), 0.5F, inRow(i / kAcross, kAcross, 1.5F)};
        // With this many bodies between them, no two sets share a group.
        for (int spacer = 0; spacer < 32; ++spacer) {
            addStaticBody(scene, cube(0.1F), foot - static_cast<float>(2 + spacer) * kAlongY);
        }
        addBody(scene, cube(0.5F), foot + 0.5F * kAlongY);
        addBody(scene, cube(0.5F), foot + 1.5F * kAlongY);
        addBody(scene, makeCylinder(0.02F, 0.004F), foot + 2.01F * kAlongY, 0, quat(turned(10, kAlongZ))).restitution =
            0.5F;
        if (i % 3 == 0) {
            const BodyId first = lastBody(scene);
            addBody(scene, makeCylinder(0.02F, 0.004F), foot + Vec3{0.05F, 2.02F, 0});
            addJoint(scene, first, lastBody(scene), foot + Vec3{0.025F, 2.015F, 0}, joints::hinge(), kAlongZ);
        }
    }
    return scene;
}

TEST(RefinedGroupsOnAGpu, GiveTheBitsOfTheCpuHoweverTheyShareTheDevice) {
    SCREE_SKIP_WITHOUT_GPU();
    const auto hashOn = [](BackendChoice backend, const Scene& scene) {
        World world({.backend = backend});
        world.reset(scene.physics, scene.bodies, scene.jointDefs());
        world.step(8);
        return world.hash();
    };
    for (const Motion slab : {Motion::Static, Motion::Kinematic, Motion::Dynamic}) {
        for (const int stacks : {3, 40, 150, 256}) {
            const Scene scene = coinsOnStacks(stacks, slab);
            const std::string expected = hashOn(BackendChoice::Cpu, scene);
            EXPECT_EQ(hashOn(BackendChoice::Cuda, scene), expected) << stacks << " stacks";
            const auto partition = confineToMultiprocessors(8);
            EXPECT_EQ(hashOn(BackendChoice::Cuda, scene), expected) << stacks << " stacks on 8 multiprocessors";
        }
    }
}
#endif

}  // namespace
}  // namespace scree::test
