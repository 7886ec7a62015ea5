#include "app/sandbox/pointer.h"

#include <imgui.h>

#include <array>
#include "app/sandbox/sketch.h"

namespace scree {

void Pointer::apply(Desk& desk, const Input& input) {
    const bool isOverScene = !ImGui::GetIO().WantCaptureMouse;
    for (const Click& click : input.clicks) {
        if (click.isPress && isOverScene && !inUse_) {
            inUse_ = desk.tool;
            pressedAt_ = click.pixel;
            hasMoved_ = orbits_ = false;
            send(desk, Stroke::Phase::Begin, click.pixel);
        } else if (!click.isPress && inUse_) {
            send(desk, Stroke::Phase::End, click.pixel);
            inUse_.reset();
        }
    }
    orbits_ = desk.director.missedGrabs.take().value_or(orbits_);
    if (inUse_ && !orbits_) {
        send(desk, Stroke::Phase::Hold, input.pointer);
    }
    if (isOverScene) {
        moveCamera(desk, input);
    }
    const bool hasReach = desk.tool != Tool::Grab && desk.tool != Tool::Shoot;
    hover_ = hasReach && isOverScene ? std::optional(desk.rayThrough(input.pointer)) : std::nullopt;
}

void Pointer::moveCamera(Desk& desk, const Input& input) const {
    Camera& camera = desk.shot.camera;
    const auto height = static_cast<float>(desk.shot.size.y);
    const glm::vec2 turn = (input.orbitDrag + (inUse_ && orbits_ ? input.toolDrag : glm::vec2(0))) / height;
    if (desk.preferences.flyCamera && !desk.following) {
        camera.look(turn);
        camera.moveBy(camera.forward() * (0.12F * camera.distance() * input.scroll));
    } else {
        camera.orbit(turn);
        camera.zoom(input.scroll);
    }
    camera.pan(input.panDrag / height);
}

void Pointer::send(Desk& desk, Stroke::Phase phase, glm::vec2 pixel) {
    constexpr float kTremblePixels = 3;
    hasMoved_ = hasMoved_ || glm::distance(pixel, pressedAt_) > kTremblePixels;
    desk.director.stroke({phase, inUse_.value_or(Tool::Grab), desk.rayThrough(pixel), desk.shot.cut, hasMoved_,
                          desk.reach(), desk.power(), desk.spawnOrder});
}

void Pointer::sketch(const Desk& desk, std::vector<Line>& lines) const {
    constexpr u32 kAccent = 0xE0FFB060U;
    if (const std::optional<RayHit>& hit = desk.survey.underPointer; hit && hover_) {
        const bool isLevel = desk.tool == Tool::Pour || desk.tool >= Tool::Attractor;
        sketchRing(lines, toVec3(hit->point), kAlongY, desk.reach(), kAccent);
        if (!isLevel) {
            sketchRing(lines, toVec3(hit->point), desk.shot.camera.forward(), desk.reach(), kAccent);
        }
    }
    if (const std::optional<std::array<Vec3, 2>>& spring = desk.survey.spring; spring && isDragging()) {
        lines.insert(lines.end(), {{(*spring)[0], kAccent, (*spring)[1], 2}, {(*spring)[1], kAccent, (*spring)[1], 7}});
    }
    for (const FieldDef& field : desk.standing.fields) {
        sketchField(lines, field);
    }
    if (const std::optional<CuttingPlane>& cut = desk.shot.cut) {
        const Vec3 centre = desk.staging.centre + cut->normal * (cut->offset - dot(desk.staging.centre, cut->normal));
        sketchRing(lines, centre, cut->normal, desk.staging.radius, 0x70FFFFFFU);
    }
}

}  // namespace scree
