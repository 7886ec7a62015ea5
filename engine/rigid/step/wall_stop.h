#pragma once

#include "rigid/step/contacts/part_pairs.h"
#include "rigid/step/solver/solver_bodies.h"
#include "spatial/grid.h"

namespace scree {

/// For each body that an impact has sent far outside the bounds that its pairs were found with: cuts its motion short
/// at the first static body in its way. It keeps its velocity, so the next step makes a proper contact of it.
template <bool kDetailed>
struct StopAtWalls {
    static constexpr const char* kName = "stop at walls";
    static constexpr u32 kMinBlocks = kDetailed ? 2 : 3;
    BodyArrays bodies;
    const Collider* colliders;
    Grid grid;
    Displacement* displacement;
    JointedPairs jointedPairs;

    SCREE_HD void operator()(u32 slot) const {
        const Collider mover = colliders[slot];
        const Vec3 moved = displacement[slot].linear;
        const Vec3 beyond = max(moved - max(mover.travel, Vec3(0)), min(mover.travel, Vec3(0)) - moved);
        const float halfThickness = smallest(mover.core) + mover.radius;
        if (!(largest(beyond) > tolerance::kStrayShare * halfThickness) ||
            bodies.shapeData[slot].motion != Motion::Dynamic) {
            return;
        }
        displacement[slot].linear = moved * freeShare(moved, grid.boxes[slot], halfThickness);
    }

private:
    static constexpr float kMostStops = 256;

    /// The share of the motion before the first static body. It searches the grid at the box's own level and the
    /// coarser ones, at sample points along the path.
    [[nodiscard]] SCREE_HD float freeShare(Vec3 moved, const GridBox& start, float halfThickness) const {
        float share = 1;
        const auto stops = static_cast<u32>(clamp(largest(abs(moved)) / (2 * halfThickness), 0.0F, kMostStops)) + 1;
        const Vec3 stride = moved / static_cast<float>(stops);
        GridBox box = start;
        for (u32 stop = 0; stop <= stops; ++stop) {
            grid.visitNear(box, [&](const GridBox& other) {
                if (other.active == 0 && bodies.shapeData[other.item].motion == Motion::Static) {
                    share = min(share, shareBefore(start.item, moved, other.item));
                }
            });
            box.low += stride;
            box.high += stride;
        }
        return share;
    }

    /// The share of the motion before the body hits the wall. One that it was touching is left to the solver.
    [[nodiscard]] SCREE_HD float shareBefore(u32 mover, Vec3 moved, u32 wall) const {
        if constexpr (kDetailed) {
            if (jointedPairs.covers(mover, wall)) {
                return 1;
            }
            PartSweep partSweep{bodies.shapeOf(wall), bodies.shapeOf(mover), colliders[wall], colliders[mover]};
            partSweep.b.travel = moved;
            const bool inParts = bodies.shapeData[mover].inParts || bodies.shapeData[wall].inParts;
            bool collides = false;
            float share = 1;
            partSweep.visitNear([&](u32 partA, u32 partB) {
                collides = true;
                if (inParts && !partSweep.isTrigger(partA, partB)) {
                    share = min(share, partSweep.sweptPair(partA, partB, Vec3(0)).timeOfImpact());
                }
            });
            if (inParts || !collides) {
                return share;
            }
        }
        const bool moverFirst = colliders[mover].order < colliders[wall].order;
        Collider a = colliders[moverFirst ? mover : wall];
        Collider b = colliders[moverFirst ? wall : mover];
        a.travel = select(moverFirst, moved, Vec3(0));
        b.travel = select(moverFirst, Vec3(0), moved);
        return PrimitiveSweep(a, b).timeOfImpact();
    }
};

}  // namespace scree
