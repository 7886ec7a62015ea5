#pragma once

// Slow and exact answers in doubles, which share no code with the engine.

#include <vector>

#include "tests/support/worlds.h"

namespace scree::test {

/// The signed distance from a point to a plain solid.
inline double distanceTo(const BodyDef& body, glm::dvec3 point) {
    const glm::dvec3 local = glm::inverse(glm::dquat(quat(body.rotation))) * (point - glm::dvec3(vec(body.position)));
    const ShapeDef& shape = body.shape;
    if (shape.type == ShapeType::Plane) {
        return local.y;
    }
    const bool isBox = shape.type == ShapeType::Box;
    const glm::dvec3 core =
        isBox ? vec(shape.halfExtents) : glm::vec3(0, shape.type == ShapeType::Capsule ? shape.halfHeight : 0, 0);
    const glm::dvec3 beyond = glm::abs(local) - core;
    return glm::length(glm::max(beyond, 0.0)) + std::min(std::max({beyond.x, beyond.y, beyond.z}), 0.0) -
           (isBox ? 0 : shape.radius);
}

/// A box or a triangle in the world.
struct Polytope {
    std::vector<glm::dvec3> corners, normals, edges;

    static Polytope box(Float3 half, const Pose& pose) {
        const glm::dmat3 axes = glm::mat3_cast(glm::normalize(glm::dquat(quat(pose.rotation))));
        Polytope made{{}, {axes[0], axes[1], axes[2]}, {axes[0], axes[1], axes[2]}};
        for (int i = 0; i < 8; ++i) {
            const glm::dvec3 signs{i % 2 * 2 - 1, i / 2 % 2 * 2 - 1, i / 4 * 2 - 1};
            made.corners.push_back(glm::dvec3(vec(pose.position)) + axes * (signs * glm::dvec3(vec(half))));
        }
        return made;
    }

    static Polytope triangle(glm::dvec3 a, glm::dvec3 b, glm::dvec3 c) {
        return {{a, b, c}, {glm::cross(b - a, c - a)}, {b - a, c - b, a - c}};
    }

    [[nodiscard]] double reachAlong(glm::dvec3 axis) const {
        double most = -1e300;
        for (const glm::dvec3& corner : corners) {
            most = std::max(most, glm::dot(corner, axis));
        }
        return most;
    }
};

/// Calls `visit(axis, gap)` for every unit axis from A to B that can separate them.
template <class Visit>
void forSeparatingAxes(const Polytope& a, const Polytope& b, const Visit& visit) {
    std::vector<glm::dvec3> axes = a.normals;
    axes.insert(axes.end(), b.normals.begin(), b.normals.end());
    for (const glm::dvec3& edgeA : a.edges) {
        for (const glm::dvec3& edgeB : b.edges) {
            axes.push_back(glm::cross(edgeA, edgeB));
        }
    }
    for (const glm::dvec3& any : axes) {
        for (const double sign : {-1.0, 1.0}) {
            if (const glm::dvec3 axis = sign * glm::normalize(any); glm::length(any) > 1e-9) {
                visit(axis, -b.reachAlong(-axis) - a.reachAlong(axis));
            }
        }
    }
}

/// Below zero if they are apart.
inline double depthOf(const Polytope& a, const Polytope& b) {
    double depth = 1e300;
    forSeparatingAxes(a, b, [&](glm::dvec3 /*axis*/, double gap) { depth = std::min(depth, -gap); });
    return depth;
}

/// How far B goes along a unit direction until it is `depth` into A, or infinity.
inline double distanceUntil(double depth, const Polytope& a, const Polytope& b, glm::dvec3 direction) {
    double enters = 0;
    double leaves = 1e300;
    forSeparatingAxes(a, b, [&](glm::dvec3 axis, double gap) {
        const double closing = -glm::dot(axis, direction);
        if (closing > 0) {
            enters = std::max(enters, (gap + depth) / closing);
        } else {
            leaves = std::min(leaves, (gap + depth) / std::min(closing, -1e-300));
        }
    });
    return enters <= leaves ? enters : INFINITY;
}

}  // namespace scree::test
