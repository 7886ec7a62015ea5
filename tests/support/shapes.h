#pragma once

#include <array>
#include "scenes/samples/kit.h"

namespace scree::test {

inline std::vector<Float3> cornersOf(Vec3 half, Vec3 centre = Vec3(0)) {
    std::vector<Float3> corners;
    for (u32 i = 0; i < 8; ++i) {
        corners.push_back(toFloat3(centre + half * cubeCorner(i)));
    }
    return corners;
}

inline BodyDef flatField(u32 cells, float spacing) {
    return {makeHeightField(std::vector<float>(std::size_t{cells + 1} * (cells + 1)), cells + 1, spacing),
            Motion::Static};
}

/// One of each shape that a dynamic body can have, all within half a metre of their origin.
inline std::vector<ShapeDef> everyShape() {
    Random random(3);
    return {ShapeDef::box({0.3F, 0.2F, 0.25F}),
            ShapeDef::sphere(0.3F),
            ShapeDef::capsule(0.2F, 0.25F),
            makeCylinder(0.3F, 0.3F),
            makeCone(0.35F, 0.3F),
            makeTaperedCapsule(0.25F, 0.12F, 0.2F),
            makeRocks(1, 0.5F, random)[0],
            makeCompound({{ShapeDef::box({0.4F, 0.1F, 0.1F})}, {makeCylinder(0.15F, 0.2F), {{0.25F, 0.1F, 0}, {}}}})};
}

/// Every shape, joint and field at once, on bumpy land.
inline Scene menagerie(u64 seed = 1) {
    Random random(seed);
    const std::vector<ShapeDef> shapes = everyShape();
    Scene scene{.bodies = {groundPlane()}};
    addLand(scene, 16, 1,
            [&](float x, float z) { return 0.4F + 0.01F * (x * x + z * z) + 0.2F * hills(x / 2, z / 2, seed); });
    for (int i = 0; i < 64; ++i) {
        const int layer = i / 16;
        BodyDef& body =
            addBody(scene, shapes[random.below(shapes.size())],
                    {inRow(i % 4, 4, 1.1F), 1.5F + 1.1F * static_cast<float>(layer), inRow(i / 4 % 4, 4, 1.1F)});
        body.rotation = random.rotation();
        body.staticFriction = i % 5 == 0 ? std::optional(0.9F) : std::nullopt;
        body.linearDamping = i % 7 == 0 ? 0.5F : 0;
    }
    const std::array kinds{joints::fixed(),           joints::ball(),
                           joints::hinge(-1, 1),      joints::slider(-0.2F, 0.2F),
                           joints::distance(0, 0.3F), joints::coneTwist(0.5F, 0.3F)};
    for (u32 i = 0; i < 12; ++i) {
        JointDef& joint = addJoint(scene, BodyId{2 + 4 * i, 0}, BodyId{3 + 4 * i, 0},
                                   toVec3(scene.bodies[2 + 4 * i].position) + 0.55F * kAlongX, kinds.at(i % 6));
        joint.breakForce = i < 6 ? kUnlimited : 2e4F;
    }
    scene.joints[2].motor = JointMotor{1, 50};
    scene.fields = {{FieldType::Wind, {{0, 4, 0}, 2}, 3, {1, 0, 0}}};
    return scene;
}

}  // namespace scree::test
