#pragma once

#include "fluid/step/solver/forces.h"

namespace scree::fluid {

/// For each particle: moves it, but through no wall, whatever the pressure solve has left undone.
struct MoveParticles : SolverStage {
    static constexpr const char* kName = "move particles";
    ParticleArrays next;

    SCREE_HD void operator()(u32 particle) const {
        const Place place = loadWide(sorted.places[particle]);
        const DensityRow row = loadWide(rows[particle]);
        const WallRef ref = refs[particle];
        const Vec3 foreseen = foreseenTravel(loadWide(sorted.flows[particle]));
        Vec3 velocity = within(loadWide(velocities[particle]).value, tuning::kMostSpeed * schedule().toTravel);
        Vec3 travel = velocity;
        keepOffWalls(ref, velocity, travel);
        if (ref.hasOthers != 0 || ref.count > 1 || squared(travel - foreseen) > square(0.8F * tuning::kSafeGap)) {
            travel = stopAtPieces(place, travel);
        }
        const Vec3 low = space().toOffset(Vec3(-0.999F * tuning::kMostCoordinate));
        const Vec3 high = space().toOffset(Vec3(0.999F * tuning::kMostCoordinate));
        storeWide(next.places[particle], {clamp(place.offset + travel, low, high), place.tag});
        storeWide(next.flows[particle], {within(velocity * schedule().toSpeed, tuning::kMostSpeed),
                                         min(row.pressure * schedule().toPressure, 1e15F)});
        storeWide(next.trails[particle], {loadWide(sorted.trails[particle]).previous, row.error + 1});
    }

private:
    /// It also makes a NaN finite.
    SCREE_HD static Vec3 within(Vec3 vector, float limit) { return clamp(vector, Vec3(-limit), Vec3(limit)); }

    /// A wall that can be moved changes only the path, since it would get no impulse in return.
    SCREE_HD void keepOffWalls(WallRef ref, Vec3& velocity, Vec3& travel) const {
        SCREE_ROLLED
        for (u32 round = 0; round < min<u32>(ref.count, 2); ++round) {
            forWalls(ref, [&](const Wall& wall) {
                const float speed = dot(proxies.presentVelocity(wall.foot), wall.normal);
                const float least = speed + min(wall.stopGap - wall.gap, tuning::kMostRecovery);
                travel = mad(wall.normal, max(least - dot(travel, wall.normal), 0.0F), travel);
                if (wall.response == 0) {
                    velocity = mad(wall.normal, max(speed - wall.slack() - dot(velocity, wall.normal), 0.0F), velocity);
                }
            });
        }
    }

    /// Ends the path at the first piece that it would enter, by conservative advancement. One that is fixed has the
    /// last word, so that what a body squeezes does not go through the floor.
    [[nodiscard]] SCREE_HD Vec3 stopAtPieces(const Place& place, Vec3 travel) const {
        SCREE_ROLLED
        for (u32 round = 0; round < 2; ++round) {
            Stop first;
            visitPieces(place, travel, tuning::kStopGap, [&](const auto& piece) {
                if (round == 0 || piece.mover == kNone) {
                    const Stop stop = advanceToward(piece, place.offset, travel);
                    if (stop.share < first.share || (stop.share == first.share && stop.name < first.name)) {
                        first = stop;
                    }
                }
            });
            if (first.share == 1) {
                break;
            }
            travel = mad(travel - first.carried, first.share, first.carried);
            if (squared(first.carried) == 0) {
                break;
            }
        }
        return travel;
    }

    struct Stop {
        float share = 1;  ///< Of the path relative to the piece.
        u64 name = 0;
        Vec3 carried{0};  ///< The piece's own travel.
    };

    template <class Piece>
    [[nodiscard]] SCREE_HD Stop advanceToward(const Piece& piece, Vec3 start, Vec3 travel) const {
        constexpr u32 kMostAdvances = 4;
        Stop stop{0, piece.name};
        float clearance = 0;
        SCREE_ROLLED
        for (u32 i = 0; i < kMostAdvances; ++i) {
            const Probe probe = piece.probe(mad(travel - stop.carried, stop.share, start));
            if (i == 0) {
                stop.carried = proxies.presentVelocity(probe.foot);
                clearance = min(0.5F * probe.gap, tuning::kStopGap / 3);
            }
            const float closing = dot(stop.carried - travel, probe.normal);
            const float room = max(probe.gap - clearance, 0.0F);
            // A particle that is inside a piece is left to its walls.
            if (clearance < 0 || closing * (1 - stop.share) <= room) {
                return {};
            }
            stop.share += room / closing;
        }
        return stop;
    }
};

}  // namespace scree::fluid
