#include "scenes/samples/kit.h"
#include "scree/deformable_makers.h"

namespace scree {

Scene makeClothOverBall(const SceneOptions& options) {
    Random random(options.seed);
    Scene scene{.bodies = {groundPlane()}, .camera = CameraDef{{0, 1.1F, 0}, 2.3F}};
    addStaticBody(scene, ShapeDef::sphere(1), {0, 1, 0});
    const Float3 middle{random.between(-0.05F, 0.05F), 2.5F, random.between(-0.05F, 0.05F)};
    const float spacing = 4 / max(sqrt(countOf(options)) - 1, 1.0F);
    scene.deformables = {placed(makeSheet(4, 4, spacing), {middle, {}})};
    scene.deformables[0].thickness = 0.004F;
    return scene;
}

Scene makeJellyPile(const SceneOptions& options) {
    DeformableDef cube = makeSolid(ShapeDef{}, 0.25F);
    cube.youngsModulus = 1e6F;
    cube.poissonRatio = 0.4F;
    cube.damping = 0.005F;
    const auto side = static_cast<u32>(wholeOf(cubeRoot(countOf(options) / static_cast<float>(cube.points.size())), 1));
    Scene scene = makePile(side, side, PileShapes::Boxes, options.seed);
    std::erase_if(scene.bodies, [&](const BodyDef& box) {
        if (box.motion == Motion::Dynamic) {
            scene.deformables.push_back(placed(cube, box.pose()));
        }
        return box.motion == Motion::Dynamic;
    });
    return scene;
}

}  // namespace scree
