#include "render/passes/viewport.h"

namespace scree {
namespace {

Axes sunAxes() {
    const Vec3 toSun = glm::normalize(Vec3(-0.42F, 0.74F, 0.52F));
    const Tangents across = tangentsOf(toSun);
    return {across.u, across.v, toSun};
}

}  // namespace

std::vector<Cascade> cascadesOf(const Viewport& viewport) {
    const Camera& camera = viewport.camera;
    const QualityPreset& preset = presetOf(viewport.quality);
    const float distance = camera.distance();
    std::vector<Cascade> cascades;
    const auto add = [&](float ahead, float radius) {
        // The centre snaps to whole texels, so that shadow edges do not crawl as the camera moves.
        const float texel = 2 * radius / static_cast<float>(preset.shadowSize);
        const Vec3 centre = sunAxes().toLocal(camera.eye() + camera.forward() * ahead);
        cascades.push_back({sunAxes().toWorld(glm::round(centre / texel) * texel) - camera.eye(), radius});
    };
    const float middle = std::min(1.1F * distance, std::max(2.5F * viewport.sceneRadius, 0.5F * distance));
    const bool isInside = distance < 1.2F * viewport.sceneRadius;
    if (preset.cascades == kMaxCascades && (isInside || viewport.quality == Quality::High)) {
        add(isInside ? 0.4F * distance : distance, 0.4F * middle);
    }
    add(distance, middle);
    if (isInside) {
        add(distance, std::min(2.5F * viewport.sceneRadius, 8 * middle));
    }
    return cascades;
}

InstanceView instanceViewOf(const Viewport& viewport) {
    const Camera& camera = viewport.camera;
    const Cascade widest = cascadesOf(viewport).back();
    const CuttingPlane cut = viewport.cut.value_or(CuttingPlane{Vec3(0), 1});
    const auto height = static_cast<float>(viewport.size.y);
    return {.eye = camera.eye(),
            .camera = {camera.right(), camera.up(), camera.forward()},
            .tanHalfWidth = camera.tanHalfFov() * static_cast<float>(viewport.size.x) / height,
            .tanHalfHeight = camera.tanHalfFov(),
            .pixelsPerRadian = height / (2 * camera.tanHalfFov()),
            .sun = sunAxes(),
            .shadowCentre = widest.centre,
            .shadowRadius = widest.radius,
            .blend = 1,
            .cutNormal = cut.normal,
            .cutOffset = cut.offset,
            .selectedIndex = viewport.selectedIndex,
            .viewerIndex = viewport.viewerIndex,
            .fullScale = viewport.fullScale,
            .selectedSerial = viewport.selectedSerial,
            .nearPlane = camera.nearPlane(),
            .fluidLook = viewport.fluidLook};
}

}  // namespace scree
