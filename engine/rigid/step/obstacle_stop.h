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
            if (isBouncy(slot) || largest(beyond) - fall > tolerance::kStrayShare * mover.halfThickness()) {
                share = shareOfPath(slot);
            }
        }
        freeShare[slot] = share;
    }

private:
    static constexpr float kMostPieces = 256;

    /// An overlap would add to such a body's bounce. Others only have to stay on their own side.
    [[nodiscard]] SCREE_HD bool isBouncy(u32 slot) const {
        const Demand& demand = demands[slot];
        return demand.rate.isSet() && demand.isJointed == 0 &&
               (demand.bounces != 0 || bodies.shapeData[slot].restitution >= tolerance::kRefinedRestitution);
    }

    /// The lowest slots that have been offered, in rising order.
    struct Obstacles {
        static constexpr u32 kMost = 3;
        std::array<u32, kMost> slots{kNone, kNone, kNone};

        SCREE_HD void offer(u32 slot) {
            SCREE_UNROLL
            for (u32 i = 0; i < kMost; ++i) {
                const u32 kept = slots[i];
                slots[i] = min(kept, slot);
                slot = kept == slot ? kNone : max(kept, slot);
            }
        }

        SCREE_HD u32 take() {
            const u32 lowest = slots[0];
            slots = {slots[1], slots[2], kNone};
            return lowest;
        }
    };

    /// The obstacles are found a few at a time, so that each is swept once, and outside the grid's loops.
    [[nodiscard]] SCREE_HD float shareOfPath(u32 slot) const {
        float share = 1;
        Obstacles obstacles;
        u32 least = 0;
        SCREE_ROLLED
        for (u32 taken = 0;; ++taken) {
            if (taken % Obstacles::kMost == 0) {
                obstacles = obstaclesFrom(slot, least);
            }
            const u32 obstacle = obstacles.take();
            if (obstacle == kNone) {
                return share;
            }
            share = min(share, shareBefore(slot, obstacle));
            least = obstacle + 1;
        }
    }

    /// It searches the grid along the body's path, in pieces about as long as its own cells.
    [[nodiscard]] SCREE_HD Obstacles obstaclesFrom(u32 slot, u32 least) const {
        const Vec3 moved = solver.displacement[slot].linear;
        const Collider& mover = colliders[slot];
        const Vec3 reach = spanOf(axesOf(mover.rotation), mover.core) + mover.radius;
        const auto pieces = static_cast<u32>(clamp(largest(abs(moved)) / (2 * largest(reach)), 0.0F, kMostPieces)) + 1;
        const Vec3 stride = moved / static_cast<float>(pieces);
        // Stopping would tear a limb from its joints, and in a crowd it would only shift the overlap.
        const bool heedsDynamic = demands[slot].isJointed == 0 &&
                                  (demands[slot].rate.isSet() || nodes[slot].degree <= tolerance::kCrowdContacts);
        GridBox box{mover.position - reach + min(stride, Vec3(0)),
                    slot,
                    mover.position + reach + max(stride, Vec3(0)),
                    0,
                    1,
                    0,
                    0};
        Obstacles obstacles;
        SCREE_ROLLED
        for (u32 piece = 0; piece < pieces; ++piece) {
            grid.visitNear(box, levelFor(-reach, reach), [&](const GridBox& other) {
                const bool counts = other.item != slot && other.item >= least && (heedsDynamic || other.active == 0);
                obstacles.offer(counts ? other.item : kNone);
            });
            box.low += stride;
            box.high += stride;
        }
        return obstacles;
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
