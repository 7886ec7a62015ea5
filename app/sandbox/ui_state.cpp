#include "app/sandbox/ui_state.h"

namespace scree {

void UiState::notify(std::string text, bool isError) {
    if (!notices.empty() && notices.back().text == text) {
        notices.pop_back();
    } else if (isError) {
        fmt::print(stderr, "scree: {}\n", text);
    }
    notices.push_back({std::move(text), isError, nowMilliseconds()});
}

void UiState::toggle(bool PipelineSwitches::*which) {
    switches.*which = !(switches.*which);
    session.setSwitches(switches);
}

void UiState::setPaused(bool paused) {
    status.pacing.paused = paused;
    applyPacing();
}

void UiState::singleStep() {
    setPaused(true);
    session.worker().advance(1);
}

void UiState::seek(std::uint64_t step) {
    setPaused(true);
    status.step = step;
    session.seek(step);
}

void UiState::skip(float seconds) {
    seek(static_cast<std::uint64_t>(
        std::max(static_cast<double>(status.step) + std::round(seconds / status.physics.timestep), 0.0)));
}

void UiState::setGauge(Gauge to) {
    gauge = to;
    viewport.fullScale = usualFullScale(to);
    session.setGauge(to);
}

void UiState::toggleCut() {
    const Vec3 toEye = -viewport.camera.forward();
    const Vec3 normal =
        std::abs(toEye.x) > std::abs(toEye.z) ? Vec3{signOf(toEye.x), 0, 0} : Vec3{0, 0, signOf(toEye.z)};
    viewport.cut =
        viewport.cut ? std::nullopt : std::optional(CuttingPlane{normal, dot(normal, viewport.camera.target())});
}

void UiState::select(std::optional<BodyId> body) {
    selected = body;
    viewport.selectedIndex = body ? body->index : kNone;
    following = following && body;
    inspection.inspected.reset();
}

void UiState::spawn() {
    const Vec3 target = viewport.camera.target();
    session.add([order = spawnOrder, target] {
        Scene scene{.bodies = BodyMaker(order).arrange()};
        for (BodyDef& body : scene.bodies) {
            body.position.x += target.x;
            body.position.z += target.z;
        }
        return scene;
    });
    ++spawnOrder.seed;
}

float UiState::defaultReach() const {
    const float reach = std::max(2.5F * framing.typicalBodySize, 0.11F * framing.radius);
    switch (tool) {
        case Tool::Shoot:
            return 0.45F * reach;
        case Tool::Blast:
            return 2 * reach;
        default:
            return tool >= Tool::Attractor ? 4 * reach : reach;
    }
}

float UiState::defaultPower() const {
    return tool == Tool::Shoot ? std::max(25.0F, 0.8F * viewport.camera.distance()) : 6 * std::sqrt(defaultReach());
}

Ray UiState::rayThrough(glm::vec2 pixel) const {
    return {toFloat3(viewport.camera.eye()), toFloat3(viewport.camera.directionThrough(pixel, viewport.size))};
}

}  // namespace scree
