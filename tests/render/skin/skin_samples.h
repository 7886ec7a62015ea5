#pragma once

// Deformables of known geometry, and frames of them that no world has made.

#include <array>
#include <functional>

#include "exec/math.h"
#include "scree/deformable.h"
#include "scree/frame.h"
#include "scree/shapes.h"

namespace scree::test {

/// A square from -0.5 to 0.5 in x and y, which faces +z.
inline DeformableDef squareCloth(u32 cells) {
    DeformableDef cloth{.type = DeformableType::Cloth};
    const u32 row = cells + 1;
    for (u32 i = 0; i < row * row; ++i) {
        cloth.points.push_back(toFloat3(Vec3(i % row, i / row, 0) / static_cast<float>(cells) - Vec3(0.5F, 0.5F, 0)));
        if (i % row < cells && i / row < cells) {
            cloth.triangles.insert(cloth.triangles.end(), {i, i + 1, i + row + 1, i, i + row + 1, i + row});
        }
    }
    return cloth;
}

/// A cube from -0.5 to 0.5, whose tetrahedra are of both handednesses.
inline DeformableDef cubeSolid(u32 cells) {
    DeformableDef solid{.type = DeformableType::Solid};
    const u32 row = cells + 1;
    const std::array<u32, 3> strides{1, row, row * row};
    for (u32 i = 0; i < row * row * row; ++i) {
        const Vec3 place(i % row, i / row % row, i / row / row);
        solid.points.push_back(toFloat3(place / static_cast<float>(cells) - 0.5F));
        for (u32 path = 0; path < 6 && largest(place) < static_cast<float>(cells); ++path) {
            const u32 second = i + strides.at(path / 2);
            solid.tetrahedra.insert(
                solid.tetrahedra.end(),
                {i, second, second + strides.at((path / 2 + 1 + path % 2) % 3), i + 1 + row + row * row});
        }
    }
    return solid;
}

/// Two turns about a slanted axis, so that it runs in many directions.
inline DeformableDef coiledRope(u32 segments) {
    DeformableDef rope{.radius = 0.03F};
    for (u32 i = 0; i <= segments; ++i) {
        const float angle = 2 * kFullTurn * static_cast<float>(i) / static_cast<float>(segments);
        const Axes slant{{0.83F, 0, -0.557F}, {0.45F, 0.59F, 0.67F}, {0.329F, -0.807F, 0.49F}};
        rope.points.push_back(toFloat3(slant.toWorld(0.4F * Vec3(std::cos(angle), std::sin(angle), 0.1F * angle))));
    }
    return rope;
}

inline DeformableDef springTriangle() {
    return {.type = DeformableType::Springs,
            .points = {{0, 0, 0}, {0.5F, 0, 0}, {0, 0.5F, 0}},
            .springs = {0, 1, 1, 2, 2, 0},
            .masses = {1, 1, 1},
            .radius = 0.04F};
}

using Deformation = std::function<Vec3(Vec3)>;

inline DeformableDef deformed(DeformableDef deformable, const Deformation& deformation) {
    for (Float3& point : deformable.points) {
        point = toFloat3(deformation(toVec3(point)));
    }
    return deformable;
}

struct StagedFrame {
    explicit StagedFrame(const std::vector<DeformableDef>& deformables) {
        FrameDeformables objects;
        for (const DeformableDef& deformable : deformables) {
            objects.push_back({{static_cast<u32>(objects.size()) + 1},
                               std::make_shared<DeformableDef>(deformable),
                               static_cast<u32>(points.size()),
                               static_cast<u32>(torn.size())});
            for (const Float3 point : deformable.points) {
                points.push_back({.previous = point, .current = point});
            }
            torn.resize(torn.size() + deformable.elementCount());
        }
        list = std::make_shared<FrameDeformables>(std::move(objects));
    }

    /// Moves the points during the frame.
    void deform(const Deformation& deformation) {
        for (FramePoint& point : points) {
            point.current = toFloat3(deformation(toVec3(point.previous)));
        }
    }

    [[nodiscard]] Frame frame() const {
        return {.gauge = gauge,
                .streams = {{"points", points.data(), static_cast<u32>(points.size()), sizeof(FramePoint)},
                            {"torn", torn.data(), static_cast<u32>(torn.size()), sizeof(u32)}},
                .deformables = list};
    }

    std::shared_ptr<const FrameDeformables> list;
    std::vector<FramePoint> points;
    std::vector<u32> torn;
    Gauge gauge = Gauge::None;
};

}  // namespace scree::test
