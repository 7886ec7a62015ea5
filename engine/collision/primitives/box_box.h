#pragma once

#include "collision/primitives/box_face.h"

namespace scree {

/// The separating-axis test. Stops at the face axes if they already show more than `farEnough`.
SCREE_HD Separation separateBoxes(const Primitive& a, const Primitive& b, float slop, float farEnough) {
    using Triple = std::array<float, 3>;
    const auto spell = [](Vec3 v) { return Triple{v.x, v.y, v.z}; };
    const std::array<Vec3, 3> axisA{a.axes.x, a.axes.y, a.axes.z};
    const std::array<Vec3, 3> axisB{b.axes.x, b.axes.y, b.axes.z};
    const std::array<Triple, 3> cosine{spell(b.axes.toLocal(a.axes.x)), spell(b.axes.toLocal(a.axes.y)),
                                       spell(b.axes.toLocal(a.axes.z))};
    const Vec3 offset = b.centre - a.centre;
    const Triple halfA = spell(a.core);
    const Triple halfB = spell(b.core);
    const Triple alongA = spell(a.axes.toLocal(offset));
    const float bias = tolerance::kAxisBiasShare * slop;

    Separation best{Vec3(0), -kFar, Vec3(0)};
    const auto consider = [&](Vec3 axis, float distance, float handicap) {
        const bool wins = distance > best.distance + handicap;
        best.normal = select(wins, axis, best.normal);
        best.distance = wins ? distance : best.distance;
    };
    SCREE_UNROLL
    for (u32 i = 0; i < 3; ++i) {
        const float reachB = dot(abs(Vec3{cosine[i][0], cosine[i][1], cosine[i][2]}), b.core);
        consider(axisA[i], abs(alongA[i]) - halfA[i] - reachB, 0);
    }
    SCREE_UNROLL
    for (u32 j = 0; j < 3; ++j) {
        const float reachA = dot(abs(Vec3{cosine[0][j], cosine[1][j], cosine[2][j]}), a.core);
        consider(axisB[j], abs(dot(axisB[j], offset)) - halfB[j] - reachA, bias);
    }

    if (best.distance <= farEnough) {
        // Edge axes are compared by signed squares over squared lengths, which saves nine square roots.
        float bestSquare = -kFar;
        float bestLengthSquared = 1;
        Vec3 edgeA(0);
        Vec3 edgeB(0);
        SCREE_UNROLL
        for (u32 k = 0; k < 9; ++k) {
            const u32 i = k / 3, i1 = (i + 1) % 3, i2 = (i + 2) % 3;
            const u32 j = k % 3, j1 = (j + 1) % 3, j2 = (j + 2) % 3;
            const float lengthSquared = mad(cosine[i1][j], cosine[i1][j], cosine[i2][j] * cosine[i2][j]);
            const float gap = abs(mad(alongA[i2], cosine[i1][j], -(alongA[i1] * cosine[i2][j]))) -
                              mad(halfA[i1], abs(cosine[i2][j]), halfA[i2] * abs(cosine[i1][j])) -
                              mad(halfB[j1], abs(cosine[i][j2]), halfB[j2] * abs(cosine[i][j1]));
            const float square = gap * abs(gap);
            const bool wins = lengthSquared > tolerance::kParallelSineSquared &&
                              square * bestLengthSquared > bestSquare * lengthSquared;
            bestSquare = wins ? square : bestSquare;
            bestLengthSquared = wins ? lengthSquared : bestLengthSquared;
            edgeA = select(wins, axisA[i], edgeA);
            edgeB = select(wins, axisB[j], edgeB);
        }
        const float scale = 1 / sqrt(bestLengthSquared);
        consider(cross(edgeA, edgeB) * scale, signOf(bestSquare) * sqrt(abs(bestSquare)) * scale, bias);
    }
    best.normal *= signOf(dot(best.normal, offset));
    return best;
}

/// The corners of the overlap of two faces, in the frame of one, at fixed indices so that they stay in registers.
struct FaceOverlap {
    static constexpr u32 kCorners = 12;
    std::array<Vec3, kCorners> corner;  ///< An unused one is kFar above the face.
    u32 bearing = 0;                    ///< A bit for each corner that bore load in the last step.

    SCREE_HD void markBearing(Vec3 point, float radius) {
        SCREE_UNROLL
        for (u32 i = 0; i < kCorners; ++i) {
            const Vec3 offset = corner[i] - point;
            bearing |= mad(offset.x, offset.x, offset.y * offset.y) < radius * radius ? 1U << i : 0;
        }
    }

    /// The usable corner with the highest score above `least`, or an unused one.
    template <class Score>
    [[nodiscard]] SCREE_HD Vec3 best(float maxHeight, float least, const Score& score) const {
        Vec3 found{0, 0, kFar};
        SCREE_UNROLL
        for (u32 i = 0; i < kCorners; ++i) {
            const float value = score(corner[i], (bearing >> i & 1U) != 0);
            const bool wins = corner[i].z <= maxHeight && value > least;
            found = select(wins, corner[i], found);
            least = wins ? value : least;
        }
        return found;
    }
};

SCREE_HD FaceOverlap overlapFaces(const BoxFace& reference, const BoxFace& incident, float leeway) {
    const Vec3 middle = reference.toLocal(incident.centre);
    const Vec3 x = reference.axes.toLocal(incident.axes.x) * incident.halfX;
    const Vec3 y = reference.axes.toLocal(incident.axes.y) * incident.halfY;
    const std::array<Vec3, 4> vertex{middle + x + y, middle - x + y, middle - x - y, middle + x - y};
    const float area = mad(x.x, y.y, -(x.y * y.x));
    const float perArea = abs(area) > 1e-20F ? 1 / area : kFar;
    const Vec3 unused{0, 0, kFar};

    FaceOverlap overlap;
    SCREE_UNROLL
    for (u32 i = 0; i < 4; ++i) {
        const Vec3 edge = vertex[(i + 1) % 4] - vertex[i];
        Interval inside{0, 1};
        inside.keepWithin(vertex[i].x, edge.x, reference.halfX + leeway);
        inside.keepWithin(vertex[i].y, edge.y, reference.halfY + leeway);
        overlap.corner[i] = select(inside.isEmpty(), unused, mad(edge, inside.from, vertex[i]));
        overlap.corner[i + 4] = select(inside.isEmpty() || inside.to == 1, unused, mad(edge, inside.to, vertex[i]));

        const float cornerX = i % 2 == 0 ? reference.halfX : -reference.halfX;
        const float cornerY = i / 2 == 0 ? reference.halfY : -reference.halfY;
        const float s = mad(cornerX - middle.x, y.y, -((cornerY - middle.y) * y.x)) * perArea;
        const float t = mad(cornerY - middle.y, x.x, -((cornerX - middle.x) * x.y)) * perArea;
        const Vec3 under{cornerX, cornerY, mad(s, x.z, mad(t, y.z, middle.z))};
        overlap.corner[i + 8] = select(abs(s) <= 1 && abs(t) <= 1, under, unused);
    }
    return overlap;
}

/// Manifold reduction: the deepest corner, and the three that span the most area with it. Corners that bore the load
/// count for most, and then those that are nearly as deep: whenever one of them is left out, the boxes tip that way,
/// and keep rocking.
SCREE_HD std::array<Vec3, kMaxPoints> spanningCorners(const FaceOverlap& overlap, float maxHeight, float slop) {
    const auto area = [](Vec3 from, Vec3 to, Vec3 p) {
        return mad(to.x - from.x, p.y - from.y, -((to.y - from.y) * (p.x - from.x)));
    };
    const float least = slop * slop;
    const Vec3 first = overlap.best(maxHeight, -kFar, [&](Vec3 p, bool bears) {
        return mad(mad(p.y, 0.7F, p.x), tolerance::kLevelSlope, (bears ? 0.5F * slop : 0) - p.z);
    });
    const float fading = -1 / (tolerance::kNearlyAsDeepShare * slop);
    const auto weighted = [&](Vec3 p, bool bears, float span) {
        const float weight =
            bears ? tolerance::kBearingWeight : clamp(mad(p.z - first.z, fading, 1), tolerance::kShallowWeight, 1.0F);
        return span > least ? span * weight : 0;
    };
    const Vec3 second = overlap.best(maxHeight, 0, [&](Vec3 p, bool bears) {
        return weighted(p, bears, mad(p.x - first.x, p.x - first.x, (p.y - first.y) * (p.y - first.y)));
    });
    const Vec3 third = overlap.best(maxHeight, second.z < kFar ? 0 : kFar, [&](Vec3 p, bool bears) {
        return weighted(p, bears, abs(area(first, second, p)));
    });
    const float outward = -signOf(area(first, second, third));
    const Vec3 fourth = overlap.best(maxHeight, third.z < kFar ? 0 : kFar, [&](Vec3 p, bool bears) {
        return weighted(p, bears,
                        largest(Vec3{area(first, second, p), area(second, third, p), area(third, first, p)} * outward));
    });
    return {first, second, third, fourth};
}

/// Whether a box reaches less than the slop over a face, as one that slides toward a flush seam does over the face
/// beyond it. A contact there would be a ghost collision.
SCREE_HD bool onlyGrazes(const Primitive& box, const BoxFace& face, float slop) {
    const auto overlap = [&](Vec3 axis, float half) {
        return half + dot(abs(box.axes.toLocal(axis)), box.core) - abs(dot(box.centre - face.centre, axis));
    };
    return min(overlap(face.axes.x, face.halfX), overlap(face.axes.y, face.halfY)) < slop;
}

/// Clips the two faces that meet the normal. This serves crossed edges too: their crossing is a corner of the
/// overlap, and its height along the normal is the separation.
SCREE_HD ContactPoints collideBoxes(const Primitive& a, const Primitive& b, Vec3 normal, float reach, float slop,
                                    const PreviousPoints& previous) {
    const bool onA = largest(abs(a.axes.toLocal(normal))) + 1e-6F >= largest(abs(b.axes.toLocal(normal)));
    const Vec3 outward = select(onA, normal, -normal);
    const Primitive other = select(onA, b, a);
    const Primitive owner = select(onA, a, b);
    const BoxFace reference = faceToward(owner, outward);
    const BoxFace incident = faceToward(other, -outward);
    // The least tilt of a small box spreads a long floor's shadow on its axes, so the floor's are asked as well.
    if (onlyGrazes(other, reference, slop) ||
        (largest(other.core) > largest(owner.core) && onlyGrazes(owner, incident, slop))) {
        return {};
    }
    const float cosine = dot(reference.axes.z, outward);
    FaceOverlap overlap = overlapFaces(reference, incident, tolerance::kAxisBiasShare * slop);
    SCREE_UNROLL
    for (u32 i = 0; i < kMaxPoints; ++i) {
        overlap.markBearing(reference.toLocal(previous.position[i]), tolerance::kSamePointSlops * slop);
    }
    const auto corners = spanningCorners(overlap, reach / cosine, slop);

    ContactPoints points;
    SCREE_UNROLL
    for (u32 i = 0; i < kMaxPoints; ++i) {
        if (corners[i].z < kFar) {
            points.position[i] = reference.toWorld({corners[i].x, corners[i].y, 0.5F * corners[i].z});
            points.separation[i] = corners[i].z * cosine;
        }
    }
    return points;
}

}  // namespace scree
