#pragma once

// Concave meshes. Each is closed, with its triangles anticlockwise from outside, unless it says otherwise.

#include <cmath>
#include <numbers>

#include "exec/math.h"
#include "scree/shapes.h"

namespace scree::test {

using Profile = std::vector<glm::dvec2>;

inline glm::dvec2 onCircle(double radius, double turns) {
    return {radius * std::cos(2 * std::numbers::pi * turns), radius * std::sin(2 * std::numbers::pi * turns)};
}

/// Joins `rows` rows of points into a tube. `wraps` says whether each row is a loop.
inline ShapeSource lofted(std::vector<Float3> points, u32 rows, bool wraps = true) {
    const u32 n = static_cast<u32>(points.size()) / rows;
    ShapeSource mesh{.type = ShapeType::Mesh, .points = std::move(points)};
    for (u32 row = 0; row < rows; ++row) {
        for (u32 i = 0; i < (wraps ? n : n - 1); ++i) {
            const u32 here = row * n;
            const u32 next = (row + 1) % rows * n;
            const u32 j = (i + 1) % n;
            mesh.triangles.insert(mesh.triangles.end(), {here + i, here + j, next + j, here + i, next + j, next + i});
        }
    }
    return mesh;
}

/// Spins an anticlockwise outline of (radius, height) about Y.
inline ShapeSource revolved(const Profile& profile, u32 sides, bool wraps = true) {
    std::vector<Float3> points;
    for (u32 side = 0; side < sides; ++side) {
        for (const glm::dvec2 p : profile) {
            const glm::dvec2 out = onCircle(p.x, static_cast<double>(side) / sides);
            points.push_back(toFloat3(glm::dvec3(out.x, p.y, out.y)));
        }
    }
    return lofted(std::move(points), sides, wraps);
}

/// Its floor is 2 cm thick.
inline ShapeSource bowlMesh(u32 sides) {
    return revolved({{0, 0}, {0.3, 0}, {0.5, 0.3}, {0.48, 0.3}, {0.29, 0.02}, {0, 0.02}}, sides);
}

/// Half of a ball of radius 0.5, standing on the origin. Without a wall it is an open surface.
inline ShapeSource roundBowlMesh(u32 sides, double wall) {
    Profile profile;
    const u32 steps = sides / 4;
    for (u32 i = 0; i <= (wall > 0 ? 2 * steps + 1 : steps); ++i) {
        const double turns = 0.25 * (i <= steps ? i : 2 * steps + 1 - i) / steps - 0.25;
        profile.push_back(glm::dvec2(0, 0.5) + onCircle(i <= steps ? 0.5 : 0.5 - wall, turns));
    }
    return revolved(profile, sides, wall > 0);
}

inline ShapeSource torusMesh(double radius, double tube, u32 sides) {
    Profile profile;
    for (u32 i = 0; i < sides / 2; ++i) {
        profile.push_back(glm::dvec2(radius, 0) + onCircle(tube, 2.0 * i / sides));
    }
    return revolved(profile, sides);
}

/// Of radius 0.5, with a bore of radius 0.05.
inline ShapeSource gearMesh(u32 teeth) {
    std::vector<Float3> points;
    for (u32 i = 0; i < 4 * teeth; ++i) {
        const double rim = i % 4 < 2 ? 0.5 : 0.43;
        for (const glm::dvec2 p : Profile{{0.05, 0}, {rim, 0}, {rim, 0.1}, {0.05, 0.1}}) {
            const glm::dvec2 out = onCircle(p.x, 0.25 * i / teeth);
            points.push_back(toFloat3(glm::dvec3(out.x, p.y, out.y)));
        }
    }
    return lofted(std::move(points), 4 * teeth);
}

inline void addBoxTo(ShapeSource& mesh, Vec3 half, Vec3 centre) {
    const auto first = static_cast<u32>(mesh.points.size());
    for (u32 i = 0; i < 8; ++i) {
        mesh.points.push_back(toFloat3(centre + half * cubeCorner(i)));
    }
    for (const u32 corner :
         {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5}) {
        mesh.triangles.push_back(first + corner);
    }
}

inline ShapeSource boxMesh(Vec3 half) {
    ShapeSource mesh{.type = ShapeType::Mesh};
    addBoxTo(mesh, half, Vec3(0));
    return mesh;
}

/// The surface of the cells of a grid, `count` to the metre, whose centres are in the solid.
template <class IsSolid>
ShapeSource cellMesh(int count, const IsSolid& isSolid) {
    ShapeSource mesh{.type = ShapeType::Mesh};
    const float cell = 1.0F / static_cast<float>(count);
    for (int i = 0; i < count * count * count; ++i) {
        const Vec3 centre = (Vec3(glm::ivec3(i % count, i / count % count, i / count / count)) + 0.5F) * cell;
        for (int face = 0; face < 6 && isSolid(centre); ++face) {
            Vec3 out(0);
            Vec3 u(0);
            out[face / 2] = face % 2 == 0 ? 1 : -1;
            u[(face / 2 + 1) % 3] = 1;
            const Vec3 v = cross(out, u);
            if (const Vec3 next = centre + out * cell; smallest(next) < 0 || largest(next) > 1 || !isSolid(next)) {
                for (const Vec3 corner : {-u - v, u - v, u + v, -u - v, u + v, v - u}) {
                    mesh.triangles.push_back(static_cast<u32>(mesh.points.size()));
                    mesh.points.push_back(toFloat3(centre + (out + corner) * (cell / 2)));
                }
            }
        }
    }
    return mesh;
}

/// One surface around four legs, a seat and a back. `count` is a multiple of ten. Its volume is 0.066.
inline ShapeSource chairMesh(int count) {
    return cellMesh(count, [](Vec3 p) {
        const bool isLeg = p.y < 0.4F && abs(p.x - 0.25F) > 0.15F && abs(p.z - 0.25F) > 0.15F;
        return p.x < 0.5F && p.z < 0.5F && (isLeg || (p.y > 0.4F && (p.y < 0.5F || p.z < 0.1F)));
    });
}

inline ShapeSource insideOut(ShapeSource mesh) {
    for (std::size_t t = 0; t < mesh.triangles.size(); t += 3) {
        std::swap(mesh.triangles[t], mesh.triangles[t + 1]);
    }
    return mesh;
}

}  // namespace scree::test
