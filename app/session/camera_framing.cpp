#include "app/session/camera_framing.h"

#include <algorithm>

#include "scenes/model/footprint.h"
#include "scree/joint.h"

namespace scree {
namespace {

/// Encloses the moving bodies, the deformables and the fluids. A small scene is mostly its static models, so there
/// those count too.
CameraDef defaultCameraFor(const Scene& scene) {
    constexpr std::size_t kFewBodies = 200;
    Footprint all;
    for (const BodyDef& body : scene.bodies) {
        const bool isStaticModel = body.motion == Motion::Static && body.model && scene.bodies.size() < kFewBodies;
        if (isStaticModel) {
            for (const Model::Vertex& vertex : body.model->vertices) {
                all.add(composePoses(body.pose(), {vertex.position, {}}).position, 0);
            }
        } else if (body.motion != Motion::Static) {
            all.add(body.position, boundOf(body.shape));
        }
    }
    for (const DeformableDef& deformable : scene.deformables) {
        for (const Float3 point : deformable.points) {
            all.add(point, 0);
        }
    }
    for (const FluidDef& fluid : scene.fluids) {
        all.add(fluid);
    }
    for (const SpoutDef& spout : scene.spouts) {
        all.add(spout.centre, 10 * spout.radius);  // This leaves room for the jet.
    }
    if (all.isEmpty()) {
        return {};
    }
    const auto [low, high] = all;
    // Bodies fall, so look below their middle.
    Vec3 centre = 0.5F * (low + high);
    centre.y = glm::mix(low.y, high.y, 0.3F);
    // A scene of fluid may be a single drop, which a metre of margin would hide.
    const float radius = 0.5F * length(high - low);
    return {toFloat3(centre), radius + (scene.fluids.empty() ? 1 : std::min(radius, 1.0F))};
}

float typicalBodySize(const Scene& scene) {
    std::vector<float> sizes;
    for (std::size_t i = 0; i < scene.bodies.size(); i += scene.bodies.size() / 256 + 1) {
        if (scene.bodies[i].motion == Motion::Dynamic) {
            sizes.push_back(1.2F * boundOf(scene.bodies[i].shape));
        }
    }
    // A tool should reach a part of a deformable, where it reaches several bodies.
    for (const DeformableDef& deformable : scene.deformables) {
        float reach = 0;
        for (const Float3 point : deformable.points) {
            reach = std::max(reach, length(toVec3(point) - toVec3(deformable.points[0])));
        }
        sizes.push_back(0.1F * reach);
    }
    for (const FluidDef& fluid : scene.fluids) {
        sizes.push_back(1.5F * fluid.spacing);
    }
    std::ranges::sort(sizes);
    return sizes.empty() ? 1 : std::max(sizes[sizes.size() / 2], scene.fluids.empty() ? 0.01F : 0);
}

}  // namespace

CameraFraming framingOf(const Scene& scene) {
    if (!scene.camera && !scene.emitters.empty() && scene.fluids.empty()) {
        const EmitterDef* rain = scene.emitters.data();
        return {{rain->centre.x, 0.2F * rain->centre.y, rain->centre.z}, 2.1F * rain->radius};
    }
    const CameraDef camera = scene.camera ? *scene.camera : defaultCameraFor(scene);
    return {toVec3(camera.centre), camera.radius, camera.yaw, camera.pitch, typicalBodySize(scene)};
}

}  // namespace scree
