#pragma once

// Simple shapes made of lines, for overlays and for the guides of the tools.

#include "render/passes/viewport.h"
#include "scenes/model/geometry_kit.h"
#include "scree/forces.h"

namespace scree {

inline void appendBox(std::vector<Line>& lines, Vec3 low, Vec3 high, u32 colour) {
    for (u32 corner = 0; corner < 8; ++corner) {
        for (u32 axis = 1; axis < 8; axis *= 2) {
            if ((corner & axis) == 0) {
                lines.push_back(
                    {glm::mix(low, high, bitsOf(corner)), colour, glm::mix(low, high, bitsOf(corner | axis)), 1});
            }
        }
    }
}

inline void appendRing(std::vector<Line>& lines, Vec3 centre, Vec3 axis, float radius, u32 colour) {
    constexpr int kPieces = 48;
    const Tangents tangents = tangentsOf(directionOr(axis, kAlongY));
    const auto at = [&](int i) {
        const glm::vec2 around = circleAt(2 * kPi * static_cast<float>(i) / kPieces) * radius;
        return centre + tangents.u * around.x + tangents.v * around.y;
    };
    for (int i = 0; i < kPieces; ++i) {
        lines.push_back({at(i), colour, at(i + 1)});
    }
}

inline void appendArrow(std::vector<Line>& lines, Vec3 from, Vec3 to, u32 colour) {
    const Vec3 back = 0.22F * (from - to);
    const Vec3 barb = directionOr(cross(back, kAlongY), kAlongX) * (0.5F * length(back));
    lines.insert(lines.end(),
                 {{from, colour, to, 2}, {to, colour, to + back + barb, 2}, {to, colour, to + back - barb, 2}});
}

inline void appendField(std::vector<Line>& lines, const FieldDef& field) {
    constexpr u32 kColour = 0x80FFFFFFU;
    const Vec3 centre = toVec3(field.reach.centre);
    const Vec3 direction = directionOr(toVec3(field.direction), kAlongY);
    const float radius = field.reach.radius;
    appendRing(lines, centre, kAlongY, radius, kColour);
    for (int i = 0; i < 4; ++i) {
        const Vec3 out = turned(turnAbout(kAlongY, kPi / 2 * static_cast<float>(i)), kAlongX) * radius;
        Vec3 flow = field.type == FieldType::Wind ? direction * radius : cross(direction, out);
        flow = field.type == FieldType::Attractor ? -out : flow;
        appendArrow(lines, centre + out, centre + out + flow * (0.25F * signOf(field.strength)), kColour);
    }
}

}  // namespace scree
