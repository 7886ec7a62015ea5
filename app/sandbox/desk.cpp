#include "app/sandbox/desk.h"

namespace scree {

void Desk::tell(std::string text, bool isError) {
    if (!notices.empty() && notices.back().text == text) {
        notices.pop_back();
    } else if (isError) {
        fmt::print(stderr, "scree: {}\n", text);
    }
    notices.push_back({std::move(text), isError, nowMilliseconds()});
}

void Desk::toggle(bool PipelineSwitches::*which) {
    switches.*which = !(switches.*which);
    director.setSwitches(switches);
}

void Desk::setPaused(bool paused) {
    status.pacing.paused = paused;
    applyPacing();
}

void Desk::singleStep() {
    setPaused(true);
    director.worker().advance(1);
}

void Desk::seek(std::uint64_t step) {
    setPaused(true);
    status.step = step;
    director.seek(step);
}

void Desk::skip(float seconds) {
    seek(static_cast<std::uint64_t>(
        std::max(static_cast<double>(status.step) + std::round(seconds / status.physics.timestep), 0.0)));
}

void Desk::setGauge(Gauge to) {
    gauge = to;
    shot.fullScale = usualFullScale(to);
    director.setGauge(to);
}

void Desk::toggleCut() {
    const Vec3 toEye = -shot.camera.forward();
    const Vec3 normal =
        std::abs(toEye.x) > std::abs(toEye.z) ? Vec3{signOf(toEye.x), 0, 0} : Vec3{0, 0, signOf(toEye.z)};
    shot.cut = shot.cut ? std::nullopt : std::optional(CuttingPlane{normal, dot(normal, shot.camera.target())});
}

void Desk::select(std::optional<BodyId> body) {
    selected = body;
    shot.selectedIndex = body ? body->index : kNone;
    following = following && body;
    survey.inspected.reset();
}

void Desk::spawn() {
    const Vec3 target = shot.camera.target();
    director.add([order = spawnOrder, target] {
        Scene scene{.bodies = BodyMaker(order).arrange()};
        for (BodyDef& body : scene.bodies) {
            body.position.x += target.x;
            body.position.z += target.z;
        }
        return scene;
    });
    ++spawnOrder.seed;
}

float Desk::usualReach() const {
    const float reach = std::max(2.5F * staging.grain, 0.11F * staging.radius);
    switch (tool) {
        case Tool::Shoot:
            return 0.45F * reach;
        case Tool::Blast:
            return 2 * reach;
        default:
            return tool >= Tool::Attractor ? 4 * reach : reach;
    }
}

float Desk::usualPower() const {
    return tool == Tool::Shoot ? std::max(25.0F, 0.8F * shot.camera.distance()) : 6 * std::sqrt(usualReach());
}

Ray Desk::rayThrough(glm::vec2 pixel) const {
    return {toFloat3(shot.camera.eye()), toFloat3(shot.camera.directionThrough(pixel, shot.size))};
}

}  // namespace scree
