#include "shapes/mass_sums.h"

#include <algorithm>
#include <numbers>

namespace scree {
namespace {

/// Adds a slice of a solid of revolution. Where the squared radius is quadratic in y, three Gauss points are exact.
template <class RadiusSquared>
void addSlice(MassSums& sums, double from, double to, const RadiusSquared& radiusSquared) {
    const double node = std::sqrt(0.6);
    for (const auto& [place, weight] : {std::pair(-node, 5.0), std::pair(0.0, 8.0), std::pair(node, 5.0)}) {
        const double y = 0.5 * (from + to + place * (to - from));
        const double disc = std::numbers::pi * radiusSquared(y) * (to - from) * weight / 18;
        sums.volume += disc;
        sums.first.y += disc * y;
        sums.second[1][1] += disc * y * y;
        sums.second[0][0] += disc * radiusSquared(y) / 4;
        sums.second[2][2] = sums.second[0][0];
    }
}

void addCone(MassSums& sums, double from, double to, double radius, double topRadius) {
    addSlice(sums, from, to, [&](double y) {
        const double r = radius + (topRadius - radius) * (y - from) / (to - from);
        return r * r;
    });
}

/// Jacobi's rotations. Leaves `tensor` diagonal, and returns the axes in which it is.
glm::dmat3 diagonalise(glm::dmat3& tensor) {
    glm::dmat3 axes(1);
    const double negligible = 1e-9 * (tensor[0][0] + tensor[1][1] + tensor[2][2]);
    for (int pass = 0; pass < 24; ++pass) {
        const int p = pass % 3;
        const int q = (pass + 1) % 3;
        if (std::abs(tensor[p][q]) > negligible) {
            const double ratio = (tensor[q][q] - tensor[p][p]) / (2 * tensor[p][q]);
            const double tangent = (ratio < 0 ? -1 : 1) / (std::abs(ratio) + std::sqrt(ratio * ratio + 1));
            glm::dmat3 turn(1);
            turn[p][p] = turn[q][q] = 1 / std::sqrt(tangent * tangent + 1);
            turn[q][p] = tangent * turn[p][p];
            turn[p][q] = -turn[q][p];
            tensor = glm::transpose(turn) * tensor * turn;
            axes *= turn;
        }
    }
    return axes;
}

}  // namespace

MassSums MassSums::ofBox(glm::dvec3 half) {
    MassSums sums{8 * half.x * half.y * half.z};
    for (int i = 0; i < 3; ++i) {
        sums.second[i][i] = sums.volume * half[i] * half[i] / 3;
    }
    return sums;
}

MassSums MassSums::ofFrustum(double radius, double topRadius, double halfHeight) {
    MassSums sums;
    addCone(sums, -halfHeight, halfHeight, radius, topRadius);
    return sums;
}

MassSums MassSums::ofRound(double radius, double topRadius, double halfHeight) {
    // The sine of the slope at which the side leaves both balls. At 1, one ball holds the other.
    const double sine = halfHeight > 0 ? std::clamp((radius - topRadius) / (2 * halfHeight), -1.0, 1.0) : 1;
    const double cosine = std::sqrt(1 - sine * sine);
    const double low = -halfHeight + radius * sine;
    const double high = halfHeight + topRadius * sine;
    const auto ball = [](double centre, double r) {
        return [=](double y) { return r * r - (y - centre) * (y - centre); };
    };
    MassSums sums;
    addSlice(sums, -halfHeight - radius, low, ball(-halfHeight, radius));
    addSlice(sums, high, halfHeight + topRadius, ball(halfHeight, topRadius));
    if (cosine > 0 && high > low) {
        addCone(sums, low, high, radius * cosine, topRadius * cosine);
    }
    return sums;
}

void MassSums::addTriangle(glm::dvec3 a, glm::dvec3 b, glm::dvec3 c) {
    const double share = glm::dot(a, glm::cross(b, c)) / 6;
    const glm::dvec3 sum = a + b + c;
    volume += share;
    first += sum * (share / 4);
    for (const glm::dvec3 v : {a, b, c, sum}) {
        second += glm::outerProduct(v, v) * (share / 20);
    }
}

void MassSums::add(const MassSums& other, const Pose& pose) {
    const glm::dmat3 turn = glm::mat3_cast(glm::normalize(glm::dquat(toQuat(pose.rotation))));
    const glm::dvec3 shift(toVec3(pose.position));
    const glm::dvec3 turned = turn * other.first;
    volume += other.volume;
    first += turned + shift * other.volume;
    second += turn * other.second * glm::transpose(turn) + glm::outerProduct(turned, shift) +
              glm::outerProduct(shift, turned) + glm::outerProduct(shift, shift) * other.volume;
}

MassProperties MassSums::withMass(double mass) const {
    const glm::dvec3 centre = first / volume;
    glm::dmat3 spread = second / volume - glm::outerProduct(centre, centre);
    const glm::dquat axes = glm::normalize(glm::quat_cast(diagonalise(spread)));
    const glm::dvec3 s = glm::max(glm::dvec3(spread[0][0], spread[1][1], spread[2][2]), 1e-10);
    return {static_cast<float>(mass), toFloat3(centre), toFloat3(glm::dvec3(s.y + s.z, s.x + s.z, s.x + s.y) * mass),
            toRotation(Quat(axes))};
}

}  // namespace scree
