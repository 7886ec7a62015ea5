#include "app/session/camera_framing.h"

#include <algorithm>

#include "exec/math.h"
#include "scree/joint.h"

namespace scree {
namespace {

/// Encloses the moving bodies and the deformables. A small scene is mostly its static models, so there those count too.
CameraDef defaultCameraFor(const Scene& scene) {
    constexpr std::size_t kFewBodies = 200;
    Vec3 low(kUnlimited);
    Vec3 high(-kUnlimited);
    for (const BodyDef& body : scene.bodies) {
        const bool isStaticModel = body.motion == Motion::Static && body.model && scene.bodies.size() < kFewBodies;
        if (isStaticModel) {
            for (const Model::Vertex& vertex : body.model->vertices) {
                const Vec3 point = toVec3(composePoses(body.pose(), {vertex.position, {}}).position);
                low = min(low, point);
                high = max(high, point);
            }
        } else if (body.motion != Motion::Static) {
            low = min(low, toVec3(body.position) - boundOf(body.shape));
            high = max(high, toVec3(body.position) + boundOf(body.shape));
        }
    }
    for (const DeformableDef& deformable : scene.deformables) {
        for (const Float3 point : deformable.points) {
            low = min(low, toVec3(point));
            high = max(high, toVec3(point));
        }
    }
    if (low.x > high.x) {
        return {};
    }
    // Bodies fall, so look below their middle.
    Vec3 centre = 0.5F * (low + high);
    centre.y = glm::mix(low.y, high.y, 0.3F);
    return {toFloat3(centre), 0.5F * length(high - low) + 1};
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
    std::ranges::sort(sizes);
    return sizes.empty() ? 1 : std::max(sizes[sizes.size() / 2], 0.01F);
}

}  // namespace

CameraFraming framingOf(const Scene& scene) {
    if (!scene.camera && !scene.emitters.empty()) {
        const EmitterDef* rain = scene.emitters.data();
        return {{rain->centre.x, 0.2F * rain->centre.y, rain->centre.z}, 2.1F * rain->radius};
    }
    const CameraDef camera = scene.camera ? *scene.camera : defaultCameraFor(scene);
    return {toVec3(camera.centre), camera.radius, camera.yaw, camera.pitch, typicalBodySize(scene)};
}

}  // namespace scree
