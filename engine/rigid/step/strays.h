#pragma once

// A stray is a body that an impact has sent outside the bounds that its pairs were found with.

#include "rigid/step/refinement/demand.h"
#include "rigid/step/solver/solver_bodies.h"
#include "spatial/grid.h"

namespace scree {

/// The box around a stray, on its way.
struct alignas(16) StrayPath {
    Vec3 start;
    u32 slot;
    Vec3 reach;
    u32 level;  ///< The finest of the grid that it searches itself.
    Vec3 moved;
    u32 heedsDynamic;

    [[nodiscard]] SCREE_HD bool meets(Vec3 low, Vec3 high) const {
        return SweptBox(start, reach, moved).entry(low, high, 1) < kFar;
    }
    [[nodiscard]] SCREE_HD bool isBlockedBy(const GridBox& box) const {
        return box.item != slot && (heedsDynamic != 0 || box.active == 0) && meets(box.low, box.high);
    }
};

struct StrayStage {
    BodyArrays bodies;
    const Collider* colliders;
    const Node* nodes;
    SolverBodies solver;
    const Demand* demands;
    const StepSettings* settings;
    FreeShare* freeShare;
    List<StrayPath> strays;
    /// A bit for each level of the grid that some stray does not search. The high half is for those that heed dynamic
    /// bodies.
    u64* unsearchedLevels;
    bool heedsAll = false;

    [[nodiscard]] SCREE_HD StrayPath pathOf(u32 slot) const {
        const Collider& mover = colliders[slot];
        const Vec3 reach = spanOf(axesOf(mover.rotation), mover.core) + mover.radius;
        // Stopping would tear a limb from its joints, and in a crowd it would only shift the overlap.
        const bool heedsDynamic =
            heedsAll || (demands[slot].isJointed == 0 &&
                         (demands[slot].rate.isSet() || nodes[slot].degree <= tolerance::kCrowdContacts));
        return {mover.position,        slot, reach, levelFor(-reach, reach), solver.displacementOf(slot).linear,
                heedsDynamic ? 1U : 0U};
    }
};

/// For each body.
struct FindStrays : StrayStage {
    static constexpr const char* kName = "find strays";

    SCREE_HD void operator()(u32 slot) const {
        const Collider mover = colliders[slot];
        const Vec3 moved = solver.displacementOf(slot).linear;
        const Vec3 beyond = max(moved - max(mover.travel, Vec3(0)), min(mover.travel, Vec3(0)) - moved);
        const float excess = largest(beyond) - settings->fallInStep();
        const bool isStray = excess > 0.5F * mover.margin() && bodies.shapeData[slot].motion == Motion::Dynamic &&
                             (isBouncy(slot) || excess > tolerance::kStrayShare * mover.halfThickness());
        freeShare[slot] = {0, isStray ? 1U : 0U};
        if (isStray) {
            const StrayPath path = pathOf(slot);
            const u64 finer = (u64{1} << path.level) - 1;
            fetchOr(*unsearchedLevels, finer | (path.heedsDynamic != 0 ? finer << 32U : 0));
            strays.append(path);
        }
    }

private:
    /// An overlap would add to such a body's bounce. Others only have to stay on their own side.
    [[nodiscard]] SCREE_HD bool isBouncy(u32 slot) const {
        const Demand& demand = demands[slot];
        return demand.rate.isSet() && demand.isJointed == 0 &&
               (demand.has(Demand::kBounces) || bodies.shapeData[slot].restitution >= tolerance::kRefinedRestitution);
    }
};

}  // namespace scree
