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
            const bool bounces = demands[slot].rate.isSet() && demands[slot].isJointed == 0 &&
                                 (demands[slot].manifolds.get() > 0 || bodies.shapeData[slot].restitution > 0);
            if (bounces || largest(beyond) - fall > tolerance::kStrayShare * mover.halfThickness()) {
                share = shareOfPath(slot);
            }
        }
        freeShare[slot] = share;
    }

private:
    static constexpr float kMostStops = 256;

    /// The obstacles are taken in the order of their slots, so that each is swept once, and outside the grid's loops.
    [[nodiscard]] SCREE_HD float shareOfPath(u32 slot) const {
        float share = 1;
        SCREE_ROLLED
        for (u32 obstacle = firstObstacle(slot, 0); obstacle != kNone; obstacle = firstObstacle(slot, obstacle + 1)) {
            share = min(share, shareBefore(slot, obstacle));
        }
        return share;
    }

    /// The lowest slot, from `least` up, that the grid has at sample points along the body's path. Or kNone.
    [[nodiscard]] SCREE_HD u32 firstObstacle(u32 slot, u32 least) const {
        const Vec3 moved = solver.displacement[slot].linear;
        const auto stops =
            static_cast<u32>(clamp(largest(abs(moved)) / (2 * colliders[slot].halfThickness()), 0.0F, kMostStops)) + 1;
        const Vec3 stride = moved / static_cast<float>(stops);
        const bool hasRate = demands[slot].rate.isSet();
        // Stopping would tear a limb from its joints, and in a crowd it would only shift the overlap.
        const bool heedsDynamic =
            demands[slot].isJointed == 0 && (hasRate || nodes[slot].degree <= tolerance::kCrowdContacts);
        GridBox box = grid.boxes[slot];
        u32 first = kNone;
        SCREE_ROLLED
        for (u32 stop = 0; stop <= stops; ++stop) {
            grid.visitNear(box, hasRate ? max<u32>(box.level, 1) - 1 : box.level, [&](const GridBox& other) {
                const bool counts = other.item != slot && other.item >= least && (heedsDynamic || other.active == 0);
                first = counts ? min(first, other.item) : first;
            });
            box.low += stride;
            box.high += stride;
        }
        return first;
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
