#pragma once

// Finds the planes that stand for the walls around each particle. The nearest piece comes first, and a later one counts
// only as far as its nearest point stands out from the earlier planes. So adjoining triangles and parts count once, and
// the two walls of a corner both do.

#include "fluid/step/walls/obstacles.h"

namespace scree::fluid {

struct alignas(16) Wall {
    Vec3 normal;
    float gap;
    Foot foot;
    u64 name;
    float share;     ///< Of a whole wall's effect.
    float stopGap;   ///< The nearest that the particle may come.
    float slope;     ///< Of the particle's density, toward it.
    float response;  ///< As Proxies::responseAlong.
    float stop;      ///< The impulse that keeps the particle from coming too near.
    float applied;   ///< What the wall has been given of that and of the pressure, since the warm start.

    /// How far the particle may come toward it in this substep.
    [[nodiscard]] SCREE_HD float slack() const { return max(gap - stopGap, 0.0F); }
    [[nodiscard]] SCREE_HD float closeness() const { return share * MirrorSmoothing(gap).closeness(); }
    [[nodiscard]] SCREE_HD bool isBefore(const Wall& other) const {
        return abs(gap) < abs(other.gap) || (abs(gap) == abs(other.gap) && name < other.name);
    }
};

/// A particle's row of tuning::kWallCandidates walls, of which the first `count` are in use.
struct WallRef {
    u32 row : 28;
    u32 count : 3;
    u32 hasOthers : 1;  ///< Further pieces are near, which those planes may not keep it from.
};

struct WallStage : ObstacleStage {
    WallRef* refs;
    Wall* walls;
    u32 rowCapacity;

    [[nodiscard]] SCREE_HD Wall* rowOf(WallRef ref) const {
        return walls + std::size_t{ref.row} * tuning::kWallCandidates;
    }

    template <class Visit>
    SCREE_HD void forWalls(WallRef ref, const Visit& visit) const {
        SCREE_ROLLED
        for (u32 i = 0; i < ref.count; ++i) {
            visit(rowOf(ref)[i]);
        }
    }

    /// The path along which the search looks for walls.
    [[nodiscard]] SCREE_HD Vec3 foreseenTravel(const Flow& flow) const {
        return limitLength(flow.velocity * schedule().toTravel, tuning::kMostLookAhead);
    }
};

/// For each particle.
struct FindWalls : WallStage {
    static constexpr const char* kName = "find walls";

    SCREE_HD void operator()(u32 particle) const {
        const Place place = loadWide(sorted.places[particle]);
        const Flow flow = loadWide(sorted.flows[particle]);
        Search search;
        // A row holds the nearest candidates. If there were more, those that the chosen walls do not hide are next.
        SCREE_ROLLED
        do {
            search.hasOverflowed = false;
            const Vec3 travel = foreseenTravel(flow);
            visitPieces(place, travel, 1, [&](const auto& piece) {
                const Probe probe = piece.probe(place.offset);
                const float ahead = probe.gap + dot(probe.normal, travel - proxies.foreseenVelocity(probe.foot));
                if (probe.gap < 1 || ahead < tuning::kSafeGap) {
                    offer(search, {probe.normal, probe.gap, probe.foot, piece.name, piece.solidity,
                                   tuning::kStopGap * piece.solidity});
                }
            });
            choose(search);
        } while (search.hasOverflowed && search.chosen < tuning::kMostWalls);

        const WallRef ref{search.index & 0xFFFFFFFU, search.chosen & 7U, search.offers > search.chosen ? 1U : 0U};
        refs[particle] = ref;
        const Liquid& liquid = liquidOf(place);
        forWalls(ref, [&](Wall& wall) {
            wall.slope = wall.share * MirrorSmoothing(wall.gap).slope;
            proxies.touch(wall.foot, min(wall.closeness(), 1.0F) * liquid.mass);
        });
    }

private:
    static constexpr float kLeastExposure = 0.1F;

    struct Search {
        Wall* row = nullptr;
        u32 index = 0;
        u32 chosen = 0, held = 0;  ///< The row has the chosen walls, and after them the candidates.
        u32 offers = 0;
        bool hasOverflowed = false;
    };

    /// From 0 for a candidate that the chosen walls hide, to 1 for one that is square to them all or faces them.
    SCREE_HD static float exposureOf(const Wall& candidate, const Search& search) {
        float exposure = 1;
        SCREE_ROLLED
        for (u32 i = 0; i < search.chosen; ++i) {
            const Wall& earlier = search.row[i];
            const float height = mad(-candidate.gap, dot(candidate.normal, earlier.normal), earlier.gap);
            // The far side of a thin solid has the particle behind it.
            const bool isFarSide = candidate.gap < 0 && earlier.gap >= 0;
            exposure *= isFarSide ? 0 : clamp(height / max(earlier.gap, tuning::kStopGap), 0.0F, 1.0F);
        }
        return exposure;
    }

    SCREE_HD void offer(Search& search, const Wall& candidate) const {
        if (search.offers++ == 0) {
            // Without a row the step halts, and is run again with more.
            const u64 index = takeNumber(control->running.wallRows);
            search.index = static_cast<u32>(index);
            search.row = index < rowCapacity ? walls + index * tuning::kWallCandidates : nullptr;
        }
        if (search.row == nullptr || exposureOf(candidate, search) < kLeastExposure) {
            return;
        }
        if (search.held < tuning::kWallCandidates) {
            return storeWide(search.row[search.held++], candidate);
        }
        search.hasOverflowed = true;
        u32 last = search.chosen;
        SCREE_ROLLED
        for (u32 i = last + 1; i < search.held; ++i) {
            last = search.row[last].isBefore(search.row[i]) ? i : last;
        }
        if (candidate.isBefore(search.row[last])) {
            storeWide(search.row[last], candidate);
        }
    }

    SCREE_HD static void choose(Search& search) {
        SCREE_ROLLED
        while (search.held > search.chosen && search.chosen < tuning::kMostWalls) {
            u32 first = search.chosen;
            SCREE_ROLLED
            for (u32 i = first + 1; i < search.held; ++i) {
                first = search.row[i].isBefore(search.row[first]) ? i : first;
            }
            Wall wall = loadWide(search.row[first]);
            const float exposure = exposureOf(wall, search);
            if (exposure < kLeastExposure) {
                storeWide(search.row[first], loadWide(search.row[--search.held]));
                continue;
            }
            wall.share *= exposure;
            storeWide(search.row[first], loadWide(search.row[search.chosen]));
            storeWide(search.row[search.chosen++], wall);
        }
    }
};

}  // namespace scree::fluid
