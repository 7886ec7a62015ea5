#include "app/sandbox/tools/ride_input.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "app/sandbox/tools/keyboard_input.h"
#include "scenes/model/geometry_kit.h"

namespace scree {
namespace {

/// The camera's yaw when it looks the way that the body faces.
float yawBehind(const RiddenBody& ridden) {
    const Vec3 ahead = axesOf(toQuat(ridden.state.rotation)).z;
    return std::atan2(-ahead.x, -ahead.z);
}

Control walking(const Camera& camera, const Window& window, const RiddenBody& ridden) {
    const Vec3 way = cross(kAlongY, camera.right()) * window.axis(GLFW_KEY_W, GLFW_KEY_S) +
                     camera.right() * window.axis(GLFW_KEY_D, GLFW_KEY_A);
    const float speed = ridden.size * (window.holds(GLFW_KEY_LEFT_SHIFT) ? 11.0F : 5.0F);
    return {.walk = toFloat3(directionOr(way, Vec3(0)) * min(speed, kMostWalkSpeed / 2)),
            .jump = window.holds(GLFW_KEY_SPACE)};
}

/// The wheel turns at a hand's pace, and less far at speed. The key against the motion brakes before it reverses.
Control driving(const Window& window, const RiddenBody& ridden, float lastSteer, float seconds) {
    constexpr float kLocksPerSecond = 4;
    constexpr float kSpeedAtHalfLock = 12;
    const float speed = dot(toVec3(ridden.state.velocity), axesOf(toQuat(ridden.state.rotation)).z);
    const float pedal = window.axis(GLFW_KEY_W, GLFW_KEY_S);
    const float steer = window.axis(GLFW_KEY_D, GLFW_KEY_A) / (1 + square(speed / kSpeedAtHalfLock));
    const bool brakes = window.holds(GLFW_KEY_SPACE) || pedal * speed < -1 || (pedal == 0 && abs(speed) < 1);
    return {.throttle = brakes ? 0 : pedal,
            .steer = clamp(steer, lastSteer - kLocksPerSecond * seconds, lastSteer + kLocksPerSecond * seconds),
            .brake = brakes ? 1.0F : 0};
}

void lookThroughEyes(Camera& camera, const RiddenBody& ridden, Vec3 position) {
    camera.standAt(position + 0.83F * ridden.size * kAlongY, 7 * ridden.size);
}

/// The camera swings in behind the car as that moves, so the user can look round a car that stands.
void chase(Camera& camera, const RiddenBody& ridden, Vec3 position, float seconds) {
    const float rate = min(0.4F * length(toVec3(ridden.state.velocity)), 3.0F);
    const float lag = std::remainder(yawBehind(ridden) - camera.yaw(), 2 * kPi);
    camera.aim(camera.yaw() + lag * (1 - std::exp(-rate * seconds)), camera.pitch());
    camera.moveBy(position + 0.5F * ridden.size * kAlongY - camera.target());
}

}  // namespace

void RideInput::apply(UiState& ui, const Window& window, double shownStep, float seconds) {
    const auto idOf = [](const std::optional<RiddenBody>& ridden) { return ridden ? ridden->state.id : kNoBody; };
    if (idOf(ui.sessionState.ridden) != idOf(ridden_)) {
        changeRide(ui);
    }
    ridden_ = ui.sessionState.ridden;
    ui.viewport.viewerIndex = ridden_ && ridden_->ride == Ride::Walk ? ridden_->state.id.index : kNone;
    if (!ridden_) {
        return;
    }
    Camera& camera = ui.viewport.camera;
    const bool walks = ridden_->ride == Ride::Walk;
    Control control;
    if (movementKeysCount(window)) {
        constexpr float kTurnRate = 2;
        camera.aim(camera.yaw() + kTurnRate * seconds * window.axis(GLFW_KEY_Q, GLFW_KEY_E), camera.pitch());
        control = walks ? walking(camera, window, *ridden_) : driving(window, *ridden_, sent_.steer, seconds);
    }
    if (std::exchange(sent_, control) != control) {
        ui.session.steer(control);
    }

    // The body was read a step or two from the moment that is drawn.
    const auto steps = static_cast<float>(std::clamp(shownStep - static_cast<double>(ridden_->step), -2.0, 2.0));
    const Vec3 position =
        mad(toVec3(ridden_->state.velocity), steps * ui.status.physics.timestep, toVec3(ridden_->state.position));
    walks ? lookThroughEyes(camera, *ridden_, position) : chase(camera, *ridden_, position, seconds);
}

void RideInput::changeRide(UiState& ui) {
    Camera& camera = ui.viewport.camera;
    if (!ridden_) {
        ui.cameraBeforeRide = camera;
    }
    sent_ = {};
    if (const std::optional<RiddenBody>& next = ui.sessionState.ridden) {
        const bool walks = next->ride == Ride::Walk;
        camera.aim(yawBehind(*next), walks ? 0 : 0.35F);
        camera.setTanHalfFov(walks ? 0.62F : 0.5F);
        camera.standAt(camera.eye(), 4.5F * next->size);
    } else {
        ui.restoreCamera();
    }
}

}  // namespace scree
