#include "shapes/mass/mass_sums.h"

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

}  // namespace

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

Frustum Frustum::betweenBalls(double radius, double topRadius, double halfHeight) {
    // The sine of the slope at which the side leaves both balls. At 1, one ball holds the other.
    const double sine = halfHeight > 0 ? std::clamp((radius - topRadius) / (2 * halfHeight), -1.0, 1.0) : 1;
    const double cosine = std::sqrt(1 - sine * sine);
    return {-halfHeight + radius * sine, halfHeight + topRadius * sine, radius * cosine, topRadius * cosine};
}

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
    const Frustum side = Frustum::betweenBalls(radius, topRadius, halfHeight);
    const auto ball = [](double centre, double r) {
        return [=](double y) { return r * r - (y - centre) * (y - centre); };
    };
    MassSums sums;
    addSlice(sums, -halfHeight - radius, side.low, ball(-halfHeight, radius));
    addSlice(sums, side.high, halfHeight + topRadius, ball(halfHeight, topRadius));
    if (side.high > side.low) {
        addCone(sums, side.low, side.high, side.radius, side.topRadius);
    }
    return sums;
}

MassSums MassSums::ofSurface(const Points& points, std::span<const TriangleIndices> triangles) {
    if (triangles.empty()) {
        return {};
    }
    // The tetrahedra meet at a point of the surface, which keeps the sums exact for a shape far from the origin.
    const glm::dvec3 apex = points[triangles[0][0]];
    MassSums sums;
    for (const TriangleIndices& t : triangles) {
        const glm::dvec3 a = points[t[0]] - apex;
        const glm::dvec3 b = points[t[1]] - apex;
        const glm::dvec3 c = points[t[2]] - apex;
        const double share = glm::dot(a, glm::cross(b, c)) / 6;
        const glm::dvec3 sum = a + b + c;
        sums.volume += share;
        sums.first += sum * (share / 4);
        for (const glm::dvec3 v : {a, b, c, sum}) {
            sums.second += glm::outerProduct(v, v) * (share / 20);
        }
    }
    return sums.moved(glm::dmat3(1), apex);
}

MassSums MassSums::ofHull(const Hull& hull) {
    std::vector<TriangleIndices> triangles(hull.facets.size());
    std::ranges::transform(hull.facets, triangles.begin(), &Hull::Facet::corners);
    return ofSurface(hull.points, triangles);
}

void MassSums::addRod(glm::dvec3 from, glm::dvec3 to, double amount) {
    const glm::dvec3 middle = 0.5 * (from + to);
    volume += amount;
    first += middle * amount;
    second += glm::outerProduct(middle, middle * amount) + glm::outerProduct(to - from, (to - from) * (amount / 12));
}

void MassSums::addPlate(glm::dvec3 a, glm::dvec3 b, glm::dvec3 c, double thickness) {
    const double amount = thickness * glm::length(glm::cross(b - a, c - a)) / 2;
    const glm::dvec3 sum = a + b + c;
    volume += amount;
    first += sum * (amount / 3);
    for (const glm::dvec3 v : {a, b, c, sum}) {
        second += glm::outerProduct(v, v) * (amount / 12);
    }
}

void MassSums::add(const MassSums& other, double weight) {
    volume += other.volume * weight;
    first += other.first * weight;
    second += other.second * weight;
}

MassSums MassSums::moved(const glm::dmat3& turn, glm::dvec3 shift) const {
    const glm::dvec3 turned = turn * first;
    return {volume, turned + shift * volume,
            turn * second * glm::transpose(turn) + glm::outerProduct(turned, shift) + glm::outerProduct(shift, turned) +
                glm::outerProduct(shift, shift) * volume};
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
