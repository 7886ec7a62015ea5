#include "app/sandbox/building/gizmo.h"

#include <fmt/format.h>

#include "app/session/debug_lines.h"

namespace scree {
namespace {

constexpr std::array<u32, 3> kAxisColours{0xFFF2545BU, 0xFF6FD36BU, 0xFF5AA2FFU};
constexpr u32 kLitColour = 0xFFFFF2A8U;

/// How far along a piece of line the point nearest to a pixel lies, from 0 to 1.
float shareNearest(glm::vec2 pixel, glm::vec2 from, glm::vec2 to) {
    return clamp(glm::dot(pixel - from, to - from) / max(glm::dot(to - from, to - from), 1e-6F), 0.0F, 1.0F);
}

}  // namespace

float snapped(float value, float step) {
    return step > 0 ? std::round(value / step) * step : value;
}

Gizmo::Gizmo(BuildTool tool, const OrientedBox& box, const Viewport& viewport)
    : tool_(tool),
      box_(box),
      camera_(viewport.camera),
      screen_(viewport.size),
      centre_(toVec3(box.pose.position)),
      reach_(0.26F * camera_.tanHalfFov() * max(dot(centre_ - camera_.eye(), camera_.forward()), 0.0F)) {}

std::vector<Gizmo::Handle> Gizmo::handles() const {
    std::vector<Handle> all;
    for (int axis = 0; axis < 3 && reach_ > 0; ++axis) {
        if (tool_ != BuildTool::Resize) {
            all.push_back({axis});
        } else if (box_.half[axis] > 0) {
            all.insert(all.end(), {{axis, 1}, {axis, -1}});
        }
    }
    return all;
}

Vec3 Gizmo::directionOf(Handle handle) const {
    Vec3 way(0);
    way[handle.axis] = handle.side;
    return tool_ == BuildTool::Resize ? turned(toQuat(box_.pose.rotation), way) : way;
}

std::vector<Vec3> Gizmo::outlineOf(Handle handle) const {
    constexpr int kPieces = 48;
    const Vec3 way = directionOf(handle);
    if (tool_ != BuildTool::Turn) {
        const float start = tool_ == BuildTool::Resize ? box_.half[handle.axis] : 0.25F * reach_;
        return {centre_ + way * start, centre_ + way * (start + (tool_ == BuildTool::Resize ? 0.25F : 0.75F) * reach_)};
    }
    // It starts from the side that faces the eye.
    const Vec3 u = directionOr(perpendicular(-camera_.forward(), way), tangentsOf(way).u);
    std::vector<Vec3> ring;
    for (int i = 0; i <= kPieces; ++i) {
        const glm::vec2 around = circleAt(2 * kPi * static_cast<float>(i) / kPieces) * (0.9F * reach_);
        ring.push_back(centre_ + u * around.x + cross(way, u) * around.y);
    }
    return ring;
}

std::optional<glm::vec2> Gizmo::gripOf(Handle handle) const {
    return camera_.pixelOf(outlineOf(handle)[tool_ == BuildTool::Turn ? 0 : 1], screen_);
}

std::optional<Gizmo::Handle> Gizmo::handleAt(glm::vec2 pixel, float tolerance) const {
    std::optional<Handle> nearest;
    for (const Handle handle : handles()) {
        const std::vector<Vec3> outline = outlineOf(handle);
        for (std::size_t i = 1; i < outline.size(); ++i) {
            const std::optional<glm::vec2> from = camera_.pixelOf(outline[i - 1], screen_);
            const std::optional<glm::vec2> to = camera_.pixelOf(outline[i], screen_);
            const float away =
                from && to ? glm::distance(pixel, glm::mix(*from, *to, shareNearest(pixel, *from, *to))) : kFar;
            if (away < tolerance) {
                tolerance = away;
                nearest = handle;
            }
        }
    }
    return nearest;
}

void Gizmo::appendLines(std::vector<Line>& lines, std::optional<Handle> lit, float width) const {
    for (const Handle handle : handles()) {
        const u32 colour = handle == lit ? kLitColour : kAxisColours.at(handle.axis);
        const std::vector<Vec3> outline = outlineOf(handle);
        for (std::size_t i = 1; i < outline.size(); ++i) {
            const bool isFarSide =
                tool_ == BuildTool::Turn && dot(outline[i] - centre_, camera_.forward()) > 0.3F * reach_;
            lines.push_back({outline[i - 1], isFarSide ? colour & 0x60FFFFFFU : colour, outline[i], width});
        }
        const Vec3 tip = outline.back();
        const Vec3 back = -0.18F * reach_ * directionOf(handle);
        const Vec3 barb = 0.07F * reach_ * directionOr(cross(back, camera_.forward()), Vec3(0));
        if (tool_ == BuildTool::Move) {
            lines.insert(lines.end(),
                         {{tip, colour, tip + back + barb, width}, {tip, colour, tip + back - barb, width}});
        } else if (tool_ == BuildTool::Resize) {
            lines.push_back({tip, colour, tip, 4 * width});
        }
    }
}

/// Between the points of the line that are nearest to the two rays.
float Gizmo::travelAlong(Vec3 direction, glm::vec2 from, glm::vec2 to) const {
    const auto along = [&](glm::vec2 pixel) {
        const Vec3 across = perpendicular(direction, camera_.directionThrough(pixel, screen_));
        return dot(camera_.eye() - centre_, across) / max(squared(across), 1e-3F);
    };
    return along(to) - along(from);
}

/// The pointer's travel along the ring's tangent where it took hold, which works even for a ring that is seen edge on.
float Gizmo::turnAround(Handle handle, glm::vec2 from, glm::vec2 to) const {
    const auto pixelOf = [&](Vec3 point) { return camera_.pixelOf(point, screen_).value_or(glm::vec2(-kFar)); };
    const Vec3 held = std::ranges::min(outlineOf(handle), {}, [&](Vec3 point) {
        return glm::distance(pixelOf(point), from) + 4 * dot(point - centre_, camera_.forward()) / reach_;
    });
    const glm::vec2 tangent = pixelOf(held + 0.01F * cross(directionOf(handle), held - centre_)) - pixelOf(held);
    const float pixelsInRadian =
        0.9F * reach_ / dot(centre_ - camera_.eye(), camera_.forward()) * screen_.y / (2 * camera_.tanHalfFov());
    return glm::dot(to - from, tangent) / max(glm::length(tangent), 1e-6F) / pixelsInRadian;
}

Gizmo::Drag Gizmo::drag(Handle handle, glm::vec2 from, glm::vec2 to, Steps steps, bool keepsProportions) const {
    const Vec3 way = directionOf(handle);
    if (tool_ == BuildTool::Turn) {
        const float degrees = snapped(glm::degrees(turnAround(handle, from, to)), steps.degrees);
        return {Transformation::moving(Vec3(0), turnAbout(way, glm::radians(degrees)), centre_),
                fmt::format("{:.4g}°", degrees + 0.0F)};
    }
    const float travel = travelAlong(way, from, to);
    if (tool_ == BuildTool::Move) {
        const float shift = snapped(travel, steps.metres);
        return {Transformation::moving(way * shift), fmt::format("{:+.4g} m", shift + 0.0F)};
    }
    const float side = 2 * box_.half[handle.axis];
    const float wanted =
        max(snapped(side + travel, steps.metres), min(side, steps.metres > 0 ? steps.metres : 0.02F * side));
    Vec3 factors(keepsProportions ? wanted / side : 1);
    factors[handle.axis] = wanted / side;
    return {Transformation::stretching({toFloat3(centre_ - way * (side / 2)), box_.pose.rotation}, factors),
            fmt::format("{:.4g} m", wanted)};
}

}  // namespace scree
