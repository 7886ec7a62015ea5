#pragma once

// The stages that move the particles, in their order. None goes through a wall, whatever the pressure solve has left
// undone: it is first steered along its walls' planes, and then stopped at the first piece that it would still enter.

#include "fluid/step/solver/forces.h"

namespace scree::fluid {

struct AdvectionStage : SolverStage {
    static constexpr float kWholePath = 65535;

    /// A RankedVector of the share of the path that is lost, relative to the piece that ends it, and of that piece's
    /// own travel. It is zero for a path that is free. The search is done with this array.
    [[nodiscard]] SCREE_HD u64* stops() const { return nearestFacets; }
    /// Its travel, and 1 if that may meet a piece that is not among its walls. The pressure solve is done with this
    /// array.
    [[nodiscard]] SCREE_HD Vector* paths() const { return changes; }

    /// It also makes a NaN finite.
    SCREE_HD static Vec3 within(Vec3 vector, float limit) { return clamp(vector, Vec3(-limit), Vec3(limit)); }

    /// Takes out of a path what would bring the particle too near to a wall.
    SCREE_HD static Vec3 steer(Vec3 travel, const Wall& wall, float wallSpeed, float mostRecovery) {
        const float least = wallSpeed + min(wall.stopGap - wall.gap, mostRecovery);
        return mad(wall.normal, max(least - dot(travel, wall.normal), 0.0F), travel);
    }
};

/// For each particle.
struct SteerParticles : AdvectionStage {
    static constexpr const char* kName = "steer particles";
    static constexpr u32 kMinBlocks = 8;

    SCREE_HD void operator()(u32 particle) const {
        const Vec3 foreseen = foreseenTravel(particle);
        Vec3 velocity = within(loadWide(velocities[particle]).value, tuning::kMostSpeed * schedule().toTravel);
        // Beyond this there may be walls that the search has not seen.
        const Vec3 onPath = foreseen * nearestShare(velocity, foreseen);
        const bool strays = squared(velocity - onPath) > square(tuning::kMostDeviation);
        Vec3 travel = select(strays, onPath + limitLength(velocity - onPath, tuning::kMostDeviation), velocity);
        if (shifts != nullptr) {
            travel += limitLength(loadWide(shifts[particle]).value, tuning::kMostShift);
        }
        const u32 first = firstWall[particle];
        const bool hasOthers = first != kNone && walls[first].hasOthers;
        SCREE_ROLLED
        for (u32 round = 0; round < (hasOthers ? 2 : 1); ++round) {
            forWalls(particle, [&](const Wall& wall) {
                const float speed = dot(proxies.presentVelocity(wall.foot), wall.normal);
                travel = steer(travel, wall, speed, tuning::kMostRecovery);
                // A wall that can be moved changes only the path, since it would get no impulse in return.
                velocity = select(wall.response == 0, steer(velocity, wall, speed, 0), velocity);
            });
        }
        const bool isAtRisk = hasOthers || squared(travel - foreseen) > square(0.8F * tuning::kSafeGap);
        storeWide(velocities[particle], {velocity, 0});
        storeWide(paths()[particle], {travel, isAtRisk ? 1.0F : 0.0F});
        stops()[particle] = 0;
    }
};

/// For each pair.
struct StopAtWalls : AdvectionStage {
    static constexpr const char* kName = "stop at walls";

    SCREE_HD void operator()(u32 index) const {
        const WallPair pair = pairs[index];
        if (const Vector path = loadWide(paths()[pair.particle]); path.extra != 0) {
            const Place place = loadWide(sorted.places[pair.particle]);
            visitPieces(pair, place, path.value, tuning::kStopGap, [&](const auto& piece) {
                if (const u64 stop = advanceToward(piece, place.offset, path.value); stop != 0) {
                    fetchMax(stops()[pair.particle], stop);
                }
            });
        }
    }

private:
    /// By conservative advancement.
    template <class Piece>
    [[nodiscard]] SCREE_HD u64 advanceToward(const Piece& piece, Vec3 start, Vec3 travel) const {
        constexpr u32 kMostAdvances = 4;
        Vec3 carried(0);
        float share = 0;
        float clearance = 0;
        SCREE_ROLLED
        for (u32 i = 0; i < kMostAdvances; ++i) {
            const Probe probe = piece.probe(mad(travel - carried, share, start));
            if (i == 0) {
                carried = proxies.presentVelocity(probe.foot);
                clearance = min(mad(probe.gap, 0.5F, -0.5F * piece.skin()), tuning::kStopGap / 3);
            }
            const float closing = dot(carried - travel, probe.normal);
            const float room = max(probe.gap - clearance, 0.0F);
            // A particle that is inside a piece is left to its walls.
            if (clearance < -piece.skin() || closing * (1 - share) <= room) {
                return 0;
            }
            share += room / closing;
        }
        return RankedVector(static_cast<u32>(min(mad(-share, kWholePath, kWholePath + 1), float{kWholePath})), carried)
            .bits;
    }
};

/// For each particle.
struct MoveParticles : AdvectionStage {
    static constexpr const char* kName = "move particles";
    static constexpr u32 kMinBlocks = 8;
    ParticleArrays next;

    SCREE_HD void operator()(u32 particle) const {
        const Place place = loadWide(sorted.places[particle]);
        const DensityRow row = loadWide(rows[particle]);
        const Vec3 velocity = loadWide(velocities[particle]).value * schedule().toSpeed;
        const Vector path = loadWide(paths()[particle]);
        Vec3 travel = path.value;
        if (path.extra != 0) {
            const RankedVector stop(stops()[particle]);
            travel = mad(stop.vector() - travel, static_cast<float>(stop.rank()) / kWholePath, travel);
            // A fixed wall has the last word, so that what a body squeezes does not go through the floor.
            forWalls(particle, [&](const Wall& wall) {
                const float into = -dot(travel, wall.normal) - max(0.9F * wall.gap, 0.0F);
                travel = mad(wall.normal, wall.foot.mover == kNone ? max(into, 0.0F) : 0, travel);
            });
        }
        const float reach = 2 * tuning::kMostCoordinate / space().spacing;
        storeWide(next.places[particle], {within(place.offset + travel, reach), place.tag});
        storeWide(next.flows[particle],
                  {within(velocity, tuning::kMostSpeed), clamp(row.pressure * schedule().toPressure, 0.0F, 1e15F)});
        storeWide(next.trails[particle], {loadWide(sorted.trails[particle]).previous, row.error + 1});
    }
};

}  // namespace scree::fluid
