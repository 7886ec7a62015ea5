#pragma once

// The features of deformables that could touch each other before the next search.

#include "deformable/step/search/candidates.h"

namespace scree::soft {

/// A pair of primitives has fifteen tests: three for the first's points against the second's face, three for the
/// reverse, and nine for the pairs of edges. The list of them has a pair's index above these bits.
inline constexpr u32 kBitsOfTest = 4;
inline constexpr u32 kTests = 15;

/// It is the same whichever primitives own the features, and whichever of them is found first.
SCREE_HD ContactKey keyOf(const FeatureCandidate& candidate, const Primitive* primitives) {
    const u32 test = candidate.test;
    const std::array<u32, 3> a = loadWide(primitives[candidate.first]).points;
    const std::array<u32, 3> b = loadWide(primitives[candidate.second]).points;
    const auto pick = [](const std::array<u32, 3>& points, u32 i) {
        return i == 0 ? points[0] : (i == 1 ? points[1] : points[2]);
    };
    if (test < 3) {
        return {{pick(a, test), b[0], b[1], b[2]}, ContactKind::PointFace, 0, candidate.second};
    }
    if (test < 6) {
        return {{pick(b, test - 3), a[0], a[1], a[2]}, ContactKind::PointFace, 0, candidate.first};
    }
    const auto edgeOf = [&](const std::array<u32, 3>& points, u32 edge) {
        const u32 from = pick(points, edge);
        const u32 to = pick(points, (edge + 1) % 3);
        return u64{min(from, to)} << 32U | max(from, to);
    };
    const u64 ofA = edgeOf(a, test / 3 - 2);
    const u64 ofB = edgeOf(b, test % 3);
    const u64 low = min(ofA, ofB);
    const u64 high = max(ofA, ofB);
    return {
        {static_cast<u32>(low >> 32U), static_cast<u32>(low), static_cast<u32>(high >> 32U), static_cast<u32>(high)},
        a[1] == a[2] || b[1] == b[2] ? ContactKind::SegmentEdge : ContactKind::EdgeEdge,
        0,
        0};
}

/// For each pair of primitives: lists the tests that the line between their middles does not settle. Most pairs are
/// neighbours in a mesh, and this is far cheaper than finding their nearest points.
struct ListTests : TreeStage {
    static constexpr const char* kName = "list tests";
    static constexpr u32 kMinBlocks = 6;
    const NodePair* pairs;
    List<u32> tests;

    SCREE_HD void operator()(u32 index) const {
        const NodePair pair = pairs[index];
        const Primitive a = loadWide(all.primitives[nodes[pair.first].item]);
        const Primitive b = loadWide(all.primitives[nodes[pair.second].item]);
        const std::array<Course, 3> ofA{courseOf(a.points[0]), courseOf(a.points[1]), courseOf(a.points[2])};
        const std::array<Course, 3> ofB{courseOf(b.points[0]), courseOf(b.points[1]), courseOf(b.points[2])};
        const float reach = all.objects[a.object].radius + all.objects[b.object].radius;
        const Vec3 axis = directionOr(
            (ofB[0].place - ofA[0].place) + (ofB[1].place - ofA[1].place) + (ofB[2].place - ofA[2].place), Vec3(0));
        const float time = horizon();
        u32 close = 0;
        u32 shared = 0;
        SCREE_UNROLL
        for (u32 k = 0; k < 9; ++k) {
            const Course& from = ofA[k / 3];
            const Course& to = ofB[k % 3];
            const float opening = dot(to.velocity, axis) - dot(from.velocity, axis);
            const float gap = dot(to.place - ofA[0].place, axis) - dot(from.place - ofA[0].place, axis);
            close |= mad(min(opening, 0.0F), time, gap) < reach + from.slack + to.slack ? 1U << k : 0;
            shared |= a.points[k / 3] == b.points[k % 3] ? 1U << k : 0;
        }
        u32 open = 0;
        SCREE_UNROLL
        for (u32 test = 0; test < kTests; ++test) {
            open |= (close & cornersOf(test)) != 0 && (shared & cornersOf(test)) == 0 ? 1U << test : 0;
        }
        append(tests, open & testsOf(nodes[pair.first].features, nodes[pair.second].features),
               [&](u32 test) { return index << kBitsOfTest | test; });
    }

private:
    /// A bit for each test whose features the two own.
    SCREE_HD static u32 testsOf(u32 a, u32 b) {
        const u32 edgesB = b >> Primitive::kEdgeShift & 7U;
        return ((b & Primitive::kFace) != 0 ? a & 7U : 0) | ((a & Primitive::kFace) != 0 ? (b & 7U) << 3U : 0) |
               crossed(a >> Primitive::kEdgeShift & 7U, edgesB) << 6U;
    }

    /// The pairs of a corner of the first and one of the second that a test is about.
    SCREE_HD static constexpr u32 cornersOf(u32 test) {
        const auto endsOf = [](u32 edge) { return 1U << edge | 1U << (edge + 1) % 3; };
        if (test < 6) {
            return test < 3 ? crossed(1U << test, 7) : crossed(7, 1U << (test - 3));
        }
        return crossed(endsOf(test / 3 - 2), endsOf(test % 3));
    }

    /// Bit 3i + j, for each bit i of the first three and bit j of the second.
    SCREE_HD static constexpr u32 crossed(u32 first, u32 second) {
        return ((first & 1U) | (first & 2U) << 2U | (first & 4U) << 4U) * second;
    }
};

/// For each listed test.
struct PairFeatures : CandidateStage<FeatureCandidate> {
    static constexpr const char* kName = "pair features";
    static constexpr u32 kMinBlocks = 6;
    const NodePair* pairs;
    const u32* tests;

    SCREE_HD void operator()(u32 i) const {
        const NodePair pair = pairs[tests[i] >> kBitsOfTest];
        FeatureCandidate candidate{nodes[pair.first].item & 0xFFFFFFFU, tests[i] % (1U << kBitsOfTest),
                                   nodes[pair.second].item};
        const ContactKey key = keyOf(candidate, all.primitives);
        const u32 first = objectOf(key.points[0]);
        const u32 second = objectOf(key.points[3]);
        const Object& a = all.objects[first];
        const Object& b = all.objects[second];
        candidate.reach = a.radius + b.radius;
        if (mayTouch(key, first == second, candidate.reach) &&
            (first == second || (a.material.accepts(b.material) && b.material.accepts(a.material)))) {
            offer(candidate, key, first);
            if (first != second) {
                sets().join(first, second);
            }
        }
    }

private:
    /// Features of one object that lie close at rest get a shorter reach, so that a mesh may be finer than it is thick.
    [[nodiscard]] SCREE_HD bool mayTouch(const ContactKey& key, bool isOneObject, float& reach) const {
        const auto& [p, q, r, s] = key.points;
        const bool isOfEdges = key.kind != ContactKind::PointFace;
        FeaturePair pair = FeaturePair::of(key, all.positions);
        float gap = 0;
        SCREE_ROLLED
        for (u32 pass = 0; pass < (isOneObject ? 2 : 1) && gap < reach; ++pass) {
            const Proximity nearest(pair, {0, 1, 0});
            if (pass == 0) {
                gap = leastGapOf(key, pair, nearest.normal);
                const Vec3 origin = all.rest[p].place;
                pair = {all.rest[q].place - origin, all.rest[r].place - origin, all.rest[s].place - origin, isOfEdges};
            } else {
                // Those that cross at rest, as the diagonals of a lattice do, pass through each other.
                reach = nearest.distance > 0.01F * reach ? min(reach, 0.5F * nearest.distance) : -kFar;
            }
        }
        return gap < reach;
    }

    /// Along the normal, while each point keeps within its slack of its course.
    [[nodiscard]] SCREE_HD float leastGapOf(const ContactKey& key, const FeaturePair& pair, Vec3 normal) const {
        const std::array<float, 4> heights{0, dot(pair.second, normal), dot(pair.third, normal),
                                           dot(pair.fourth, normal)};
        std::array<float, 2> lowest{kFar, kFar};  // Now and at the horizon.
        std::array<float, 2> highest{-kFar, -kFar};
        const float time = horizon();
        SCREE_UNROLL
        for (u32 i = 0; i < 4; ++i) {
            const PointTrack track = loadWide(tracks[key.points[i]]);
            const float later = mad(dot(track.forecast, normal), time, heights[i]);
            if (i == 0 || (i == 1 && pair.isOfEdges)) {
                lowest = {min(lowest[0], heights[i] - track.slack), min(lowest[1], later - track.slack)};
            } else {
                highest = {max(highest[0], heights[i] + track.slack), max(highest[1], later + track.slack)};
            }
        }
        return min(lowest[0] - highest[0], lowest[1] - highest[1]);
    }
};

}  // namespace scree::soft
