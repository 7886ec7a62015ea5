#pragma once

// What acts on a particle before the pressure is solved for.

#include "fluid/step/walls/wall_search.h"

namespace scree::fluid {

/// By particle. In a root, the sums are over the surface of its whole drop or pool.
struct DropLink {
    u32 parent;
    WideSum pull;   ///< The impulse of its tension.
    WideSum walls;  ///< The normals of the walls along its rim.
    WideSum area;   ///< In its X.
};

struct SolverStage : WallStage {
    DensityRow* rows;
    Vector* free;        ///< The velocity under all forces but the change of pressure, and the inverse mass.
    Vector* velocities;  ///< The velocity with that change, and the inverse mass.
    Vector* changes;     ///< The place, and the change of pressure since the warm start.
    Vector* gradients;   ///< Of the density. Null without surface tension, as is the next.
    DropLink* drops;
    Vector* shifts;  ///< Of its place, besides its velocity. Null without viscosity.
};

/// For each particle: its density and its row of the pressure equations, and its velocity after gravity, fields,
/// smoothing and the warm start.
template <bool kMixed>
struct MeasureDensity : SolverStage {
    static constexpr const char* kName = "measure density";
    static constexpr u32 kMinBlocks = 6;

    SCREE_HD void operator()(u32 particle) const {
        const Place place = loadWide(sorted.places[particle]);
        const Flow flow = loadWide(sorted.flows[particle]);
        const Liquid& liquid = liquidOf(place);
        const float toStart = tuning::kWarmStart / schedule().toPressure;
        forWalls(particle, [&](const Wall& wall) {
            if (wall.isThin) {
                dropNeighboursBehind(particle, place, wall);
            }
        });
        Sums sums = sumNeighbours(particle, place, flow, liquid);
        Vec3 impulse = sums.push * toStart;
        Vec3 velocity = mad(sums.drift, tuning::kSmoothing, flow.velocity) * schedule().toTravel;
        forWalls(particle, [&](Wall& wall) {
            const Vec3 push = wall.normal * (wall.slope * flow.pressure * toStart);
            wall.response = proxies.responseAlong(wall.foot, wall.normal);
            sums.density = mad(wall.share, MirrorSmoothing(wall.gap).weight, sums.density);
            sums.gradient = mad(wall.normal, -wall.slope, sums.gradient);
            sums.compliance = mad(square(wall.slope), wall.response, sums.compliance);
            impulse += push;
            velocity = mad(proxies.refundAt(wall.foot), min(wall.closeness(), 1.0F), velocity);
            proxies.push(wall.foot, -push);
        });
        velocity = mad(accelerationAt(place, flow), schedule().substep * schedule().toTravel, velocity);
        const Vector moving{mad(impulse, liquid.inverseMass, velocity), liquid.inverseMass};
        const float diagonal = mad(squared(sums.gradient), liquid.inverseMass, sums.compliance);
        const float start = flow.pressure * toStart;
        const float error = sums.density - 1;
        storeWide(rows[particle], {min(min(error, error * schedule().recovery), tuning::kMostCorrection),
                                   tuning::kRelaxation / max(diagonal, 0.05F * liquid.inverseMass), start, start});
        storeWide(free[particle], moving);
        if (gradients != nullptr) {
            storeWide(gradients[particle], {sums.gradient, 0});
        }
    }

private:
    struct Sums {
        float density = 1 / kRestSum;
        float compliance = 0;  ///< By how much a unit of its pressure thins it through the motion of others.
        Vec3 gradient{0}, push{0}, drift{0};
    };

    [[nodiscard]] SCREE_HD Sums sumNeighbours(u32 particle, const Place& place, const Flow& flow,
                                              const Liquid& liquid) const {
        Sums sums;
        const float ownInverseMass = liquid.inverseMass;
        neighbours.forEach(particle, [&](u32 other) {
            const Place there = loadWide(sorted.places[other]);
            const Flow its = loadWide(sorted.flows[other]);
            const Vec3 apart = place.offset - there.offset;
            const Smoothing kernel(apart);
            const Vec3 away = apart * kernel.slope;
            const float inverseMass = kMixed ? liquidOf(there).inverseMass : ownInverseMass;
            // Each side takes the lighter one's share, which keeps momentum.
            const float share = kMixed ? min(liquidOf(there).mass * ownInverseMass, 1.0F) : 1;
            sums.density += other == particle ? 0 : kernel.weight;
            sums.compliance = mad(squared(away), inverseMass, sums.compliance);
            sums.gradient -= away;
            sums.push = mad(away, flow.pressure + its.pressure, sums.push);
            sums.drift = mad(its.velocity - flow.velocity, kernel.weight * share, sums.drift);
        });
        return sums;
    }

    /// Two particles on the two sides of a thin wall must not feel each other. Both come to the same answer.
    SCREE_HD void dropNeighboursBehind(u32 particle, const Place& place, const Wall& wall) const {
        const Vec3 normal = wall.normal;
        const float gap = wall.gap;
        u64 behind = 0;
        u32 entry = 0;
        neighbours.forEach(particle, [&](u32 other) {
            behind |= (dot(place.offset - loadWide(sorted.places[other]).offset, normal) > gap ? u64{1} : 0) << entry++;
        });
        SCREE_ROLLED
        for (; behind != 0; behind &= behind - 1) {
            u32& other = neighbours.at(particle, lowestBit(behind));
            const Vec3 apart = loadWide(sorted.places[other]).offset - place.offset;
            forWalls(other, [&](const Wall& its) {
                const bool isAcross = its.isThin && dot(apart, its.normal) > its.gap && dot(normal, its.normal) < -0.3F;
                other = isAcross ? particle : other;
            });
        }
    }

    [[nodiscard]] SCREE_HD Vec3 accelerationAt(const Place& place, const Flow& flow) const {
        const ActiveForces& forces = *proxies.world.forces;
        const Vec3 point = space().toWorld(place.offset);
        Vec3 acceleration = settings->gravity;
        SCREE_ROLLED
        for (u32 i = 0; i < forces.fieldCount; ++i) {
            const FieldDef& field = forces.fields[i];
            if (const float share = min(2 * shareWithin(field.reach, point), 1.0F); share > 0) {
                const Vec3 offset = point - toVec3(field.reach.centre);
                acceleration =
                    mad(accelerationOf(field, offset, flow.velocity, schedule().substep), share, acceleration);
            }
        }
        return acceleration;
    }
};

}  // namespace scree::fluid
