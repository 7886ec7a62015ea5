#include <gtest/gtest.h>

#include <glm/glm.hpp>

#include "tests/support/random_parts.h"

namespace scree::test {
namespace {

using Points = std::vector<glm::dvec3>;

Points placed(const std::vector<Vec3>& vectors, const Axes& axes, Vec3 origin) {
    Points result;
    for (const Vec3 vector : vectors) {
        result.push_back(glm::dvec3(origin) + glm::dmat3(axes.x, axes.y, axes.z) * glm::dvec3(vector));
    }
    return result;
}

double gapAlong(const Points& a, const Points& b, glm::dvec3 axis) {
    const auto reach = [](const Points& points, glm::dvec3 along) {
        double most = -kFar;
        for (const glm::dvec3 point : points) {
            most = std::max(most, glm::dot(point, along));
        }
        return most;
    };
    return -reach(b, -axis) - reach(a, axis);
}

/// The separating-axis test over every pair of edges, which is exact in overlap and a lower bound otherwise.
double bruteForceSeparation(const Points& a, const Points& b, const Points& edges) {
    double best = -kFar;
    for (const glm::dvec3 first : edges) {
        for (const glm::dvec3 second : edges) {
            const glm::dvec3 axis = glm::cross(first, second);
            best = glm::length(axis) > 0 ? std::max(best, gapAlong(a, b, glm::normalize(axis))) : best;
        }
    }
    return best;
}

/// Two parts of any size from 1 mm to 100 m, of which B is at the origin and A just touches it.
struct TouchingParts {
    LonePart partA, partB;
    Convex a{}, b{};
    float slop = 0;

    TouchingParts(Random& random, PartKind kindA, PartKind kindB) {
        const float size = 0.15F * std::pow(300.0F, random.between(-1, 1));
        partA = randomPart(random, kindA, size);
        partB = randomPart(random, kindB, size);
        slop = std::max(std::min(partA.slop(), partB.slop()), 3e-5F * size);
        const Quat rotation = toQuat(random.rotation());
        a = partA.place(Vec3(0), rotation);
        b = partB.place(Vec3(0), random.below(3) == 0 ? rotation : toQuat(random.rotation()));
        Vec3 normal = glm::normalize(toVec3(random.inCube(1)));
        const Vec3 face = featureToward(a, normal).normal;
        const bool isOnFace = squared(face) > 0 && random.below(2) == 0;
        normal = isOnFace ? face : normal;
        Vec3 onA = mad(normal, a.radius, a.support(normal));
        if (isOnFace) {
            const Feature feature = featureToward(a, normal);
            onA = glm::mix(feature.corner(0), feature.corner(1), random.between(0, 1));
            onA = glm::mix(onA, feature.corner(2), random.below(2) == 0 ? 0 : random.between(0, 1));
        }
        a.centre = mad(normal, -b.radius, b.support(-normal)) - onA;
    }

    [[nodiscard]] Separation separation() const { return ConvexPair(a, b, a.centre, Vec3(0)).separation(slop, kFar); }
};

TEST(Separation, OfPartsThatOnlyTouchIsZero) {
    Random random(3);
    for (int trial = 0; trial < 5000; ++trial) {
        const TouchingParts pair(random, static_cast<PartKind>(1 + random.below(5)),
                                 static_cast<PartKind>(1 + random.below(4)));
        ASSERT_NEAR(pair.separation().distance / pair.slop, 0, 0.05) << "trial " << trial;
        ASSERT_GT(leastOf(manifoldOf(pair.a, pair.b, pair.slop).points.separation) / pair.slop, -0.06)
            << "trial " << trial;
    }
}

TEST(Separation, OfOverlappingPartsIsTheLeastPenetration) {
    Random random(4);
    for (int trial = 0; trial < 1000; ++trial) {
        TouchingParts pair(random, std::array{PartKind::Box, PartKind::Hull, PartKind::Triangle}.at(random.below(3)),
                           trial % 3 == 0 ? PartKind::Box : PartKind::Hull);
        pair.a.centre += toVec3(random.inCube(pair.slop * std::pow(300.0F, random.between(0, 1))));
        const Points a = placed(pair.partA.corners, pair.a.axes, pair.a.centre);
        const Points b = placed(pair.partB.corners, pair.b.axes, pair.b.centre);
        Points edges = placed(pair.partA.edges, pair.a.axes, Vec3(0));
        std::ranges::copy(placed(pair.partB.edges, pair.b.axes, Vec3(0)), std::back_inserter(edges));
        const double exact = bruteForceSeparation(a, b, edges) / pair.slop;
        const Separation found = pair.separation();
        ASSERT_NEAR(found.distance / pair.slop, gapAlong(a, b, found.normal) / pair.slop, 0.05) << "trial " << trial;
        ASSERT_GT(found.distance / pair.slop, exact - 0.05 - 0.02 * std::abs(exact)) << "trial " << trial;
    }
}

TEST(Separation, OfPartsThatAreTakenForNoPairIsBeyondTheirReach) {
    Random random(5);
    int refused = 0;
    for (int trial = 0; trial < 3000; ++trial) {
        TouchingParts pair(random, static_cast<PartKind>(1 + random.below(5)),
                           static_cast<PartKind>(1 + random.below(4)));
        const float reach = 4 * pair.slop;
        pair.a.centre += toVec3(random.inCube(reach * std::pow(100.0F, random.between(0, 1))));
        if (!ConvexPair(pair.a, pair.b, pair.a.centre, Vec3(0)).isWithinReach([&](Vec3) { return reach; })) {
            ASSERT_GT(pair.separation().distance / reach, 0.98) << "trial " << trial;
            ++refused;
        }
    }
    EXPECT_GT(refused, 1000);
}

TEST(Separation, ATetrahedronHoldsNoBallThatReachesAFace) {
    const std::array<Vec3, 4> p{Vec3{-1, -1, -1}, Vec3{9, -1, -1}, Vec3{-1, 9, -1}, Vec3{-1, -1, 9}};
    for (u32 i = 0; i < 4; ++i) {
        const auto holds = [&](Vec3 shift, float radius) {
            return holdsBall(p.at(i) + shift, p.at((i + 1) % 4) + shift, p.at((i + 2) % 4) + shift,
                             p.at((i + 3) % 4) + shift, radius);
        };
        EXPECT_TRUE(holds(Vec3(0), 0.99F));
        EXPECT_FALSE(holds({0.1F, 0, 0}, 0.99F));
        EXPECT_FALSE(holds({3, 0, 0}, 0.5F));
    }
    EXPECT_FALSE(holdsBall(p[0], p[1], p[2], {5, 5, -1}, 0.5F));
}

}  // namespace
}  // namespace scree::test
