#pragma once

#include "rigid/step/contacts/part_pairs.h"
#include "rigid/step/refinement/demand.h"
#include "rigid/step/solver/solver_bodies.h"
#include "spatial/grid.h"

namespace scree {

/// For each body that an impact has sent outside the bounds that its pairs were found with: finds the share of its
/// motion before the first body in its way. It stops there but keeps its velocity, so the next step makes a proper
/// contact of it.
template <bool kDetailed>
struct StopAtObstacles {
    static constexpr const char* kName = "stop at obstacles";
    static constexpr u32 kMinBlocks = kDetailed ? 2 : 3;
    BodyArrays bodies;
    PairArrays pairs;
    const Collider* colliders;
    const Node* nodes;
    Grid grid;
    SolverBodies solver;
    JointedPairs jointedPairs;
    const Demand* demands;
    const StepSettings* settings;
    float* freeShare;

    SCREE_HD void operator()(u32 slot) const {
        const Collider mover = colliders[slot];
        const Vec3 moved = solver.displacement[slot].linear;
        const Vec3 beyond = max(moved - max(mover.travel, Vec3(0)), min(mover.travel, Vec3(0)) - moved);
        const float fall = 0.5F * length(settings->gravity) * square(settings->timestep);
        float share = 1;
        if (largest(beyond) - fall > 0.5F * mover.margin() && bodies.shapeData[slot].motion == Motion::Dynamic) {
            // An overlap would add to a bounce. Other bodies only have to stay on their own side.
            const bool bounces = demands[slot].isJointed == 0 &&
                                 (demands[slot].manifolds.get() > 0 || bodies.shapeData[slot].restitution > 0);
            if (bounces || largest(beyond) - fall > tolerance::kStrayShare * mover.halfThickness()) {
                share = shareOfPath(moved, grid.boxes[slot], mover.halfThickness());
            }
        }
        freeShare[slot] = share;
    }

private:
    static constexpr float kMostStops = 256;

    /// It searches the grid at sample points along the path.
    [[nodiscard]] SCREE_HD float shareOfPath(Vec3 moved, const GridBox& start, float halfThickness) const {
        const auto stops = static_cast<u32>(clamp(largest(abs(moved)) / (2 * halfThickness), 0.0F, kMostStops)) + 1;
        const Vec3 stride = moved / static_cast<float>(stops);
        const u32 finest = demands[start.item].rate.isSet() ? max<u32>(start.level, 1) - 1 : start.level;
        float share = 1;
        GridBox box = start;
        u32 last = kNone;
        SCREE_ROLLED
        for (u32 stop = 0; stop <= stops; ++stop) {
            grid.visitNear(box, finest, [&](const GridBox& other) {
                if (other.item != start.item && other.item != last) {
                    last = other.item;
                    share = min(share, shareBefore(start.item, other.item));
                }
            });
            box.low += stride;
            box.high += stride;
        }
        return share;
    }

    /// Whether the solver has kept the two apart, which it does better than a straight path can.
    template <bool kOfParts>
    [[nodiscard]] SCREE_HD bool wasSolved(PairKey key, PartIndices parts) const {
        const u32 pair = pairs.find<kOfParts>(key, parts);
        const bool isRefined = (demands[key.slotA()].rate.isSet() || demands[key.slotB()].rate.isSet()) &&
                               (nodes[key.slotA()].asleep | nodes[key.slotB()].asleep) == 0;
        return pair != kNone && (isRefined || pairs.contactOfPair[pair] != kNone);
    }

    [[nodiscard]] SCREE_HD float shareBefore(u32 mover, u32 obstacle) const {
        const PairKey key = keyOf(bodies, colliders, mover, obstacle);
        Collider a = colliders[key.slotA()];
        Collider b = colliders[key.slotB()];
        a.travel = solver.displacement[key.slotA()].linear;
        b.travel = solver.displacement[key.slotB()].linear;
        if constexpr (kDetailed) {
            if (jointedPairs.covers(mover, obstacle)) {
                return 1;
            }
            const PartSweep partSweep{bodies.shapeOf(key.slotA()), bodies.shapeOf(key.slotB()), a, b};
            bool collides = false;
            float share = 1;
            partSweep.visitNear([&](u32 partA, u32 partB) {
                collides = true;
                if (key.isOfParts() && !partSweep.isTrigger(partA, partB) && !wasSolved<true>(key, {partA, partB})) {
                    share = min(share, partSweep.sweptPair(partA, partB, Vec3(0)).timeOfImpact());
                }
            });
            if (key.isOfParts() || !collides) {
                return share;
            }
        }
        return wasSolved<false>(key, {}) ? 1 : PrimitiveSweep(a, b).timeOfImpact();
    }
};

}  // namespace scree
