#pragma once

// The stages that move the particles, in their order. None goes through a wall, whatever the pressure solve has left
// undone: it is first steered along its walls' planes, and then stopped at the first piece that it would still enter.

#include "fluid/step/solver/forces.h"

namespace scree::fluid {

/// Where a path ends, packed so that the greatest is the earliest, and zero is none.
class Stop {
public:
    SCREE_HD explicit Stop(u64 bits = 0) : bits_(bits) {}
    /// `share` is of the path relative to the piece, and `carried` is the piece's own travel.
    SCREE_HD Stop(float share, Vec3 carried) {
        const Vec3 units = clamp(carried * kScale, Vec3(-32767), Vec3(32767)) + 32768.5F;
        const auto wordOf = [](float value) { return u64{static_cast<u32>(value)}; };
        bits_ = wordOf(clamp(mad(-share, kWhole, kWhole + 1), 1.0F, float{kWhole})) << 48U | wordOf(units.x) << 32U |
                wordOf(units.y) << 16U | wordOf(units.z);
    }

    [[nodiscard]] SCREE_HD u64 bits() const { return bits_; }
    [[nodiscard]] SCREE_HD Vec3 cut(Vec3 travel) const {
        const auto wordAt = [&](u32 shift) { return static_cast<float>(static_cast<u32>(bits_ >> shift) & 0xFFFFU); };
        const Vec3 carried = (Vec3{wordAt(32), wordAt(16), wordAt(0)} - 32768.0F) * (1 / kScale);
        return mad(travel - carried, (kWhole - wordAt(48)) * (1 / kWhole), carried);
    }

private:
    static constexpr float kScale = 1024, kWhole = 65535;
    u64 bits_;
};

struct AdvectionStage : SolverStage {
    u64* stops;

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
        stops[particle] = 0;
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
                if (const u64 stop = advanceToward(piece, place.offset, path.value).bits(); stop != 0) {
                    fetchMax(stops[pair.particle], stop);
                }
            });
        }
    }

private:
    /// By conservative advancement.
    template <class Piece>
    [[nodiscard]] SCREE_HD Stop advanceToward(const Piece& piece, Vec3 start, Vec3 travel) const {
        constexpr u32 kMostAdvances = 4;
        Vec3 carried(0);
        float share = 0;
        float clearance = 0;
        SCREE_ROLLED
        for (u32 i = 0; i < kMostAdvances; ++i) {
            const Probe probe = piece.probe(mad(travel - carried, share, start));
            if (i == 0) {
                carried = proxies.presentVelocity(probe.foot);
                clearance = min(0.5F * probe.gap, tuning::kStopGap / 3);
            }
            const float closing = dot(carried - travel, probe.normal);
            const float room = max(probe.gap - clearance, 0.0F);
            // A particle that is inside a piece is left to its walls.
            if (clearance < 0 || closing * (1 - share) <= room) {
                return Stop();
            }
            share += room / closing;
        }
        return {share, carried};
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
            travel = select(stops[particle] != 0, Stop(stops[particle]).cut(travel), travel);
            // A fixed wall has the last word, so that what a body squeezes does not go through the floor.
            forWalls(particle, [&](const Wall& wall) {
                const float into = -dot(travel, wall.normal) - max(0.9F * wall.gap, 0.0F);
                travel = mad(wall.normal, wall.foot.mover == kNone ? max(into, 0.0F) : 0, travel);
            });
        }
        const float reach = 2 * tuning::kMostCoordinate / space().spacing;
        storeWide(next.places[particle], {within(place.offset + travel, reach), place.tag});
        storeWide(next.flows[particle],
                  {within(velocity, tuning::kMostSpeed), min(row.pressure * schedule().toPressure, 1e15F)});
        storeWide(next.trails[particle], {loadWide(sorted.trails[particle]).previous, row.error + 1});
    }
};

}  // namespace scree::fluid
