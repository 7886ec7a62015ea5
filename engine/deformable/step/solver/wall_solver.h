#pragma once

// A wall is a body that is not dynamic. After the passes over the other contacts, a point solves its own with walls,
// with its whole mass. So it stays out of them however fast it is and whatever lies on it, and passes such a load on at
// once.
//
// The passes hand a load on at a rate that follows the lighter side's mass, so a crate would sink through a carpet and
// slip on it. A point that is pressed against a wall therefore borrows some inertia, but no weight, from what presses
// it.

#include "deformable/step/solver/contact_solver.h"

namespace scree::soft {

class WallSolver {
public:
    SCREE_HD WallSolver(const SolverStage& stage, float substep, u32 first)
        : stage_(stage), solver_(stage, substep), substep_(substep), first_(first) {}

    /// Returns the velocity of the wall that it solved last.
    SCREE_HD Vec3 solve(PointMotion& motion) const {
        SCREE_ROLLED
        for (u32 round = 1;; ++round) {
            const Choice most = choose([&](Contact wall) {
                wall.response = wall.tangentResponse = motion.inverseMass;
                const Vec3 wanted = solver_.wantedImpulse(wall, motion.velocity - wall.surfaceVelocity, 1);
                return ContactSolver::withinCone(wall, wanted) - wall.impulse;
            });
            stage_.contacts[most.index].impulse += most.change;
            motion.velocity = mad(most.change, motion.inverseMass, motion.velocity);
            if (most.isLast || round == tuning::kWallRounds) {
                return stage_.contacts[most.index].surfaceVelocity;
            }
        }
    }

    /// Adds to a shift what takes the point out of overlap, and takes away what would move it into a wall.
    [[nodiscard]] SCREE_HD Vec3 steer(Vec3 velocity, Vec3 shift) const {
        SCREE_ROLLED
        for (u32 round = 0; round < tuning::kWallRounds; ++round) {
            const Choice most = choose([&](const Contact& wall) {
                const Vec3 relative = velocity - wall.surfaceVelocity;
                const float least = (solver_.recoveredBy(wall, relative) - max(wall.gap, 0.0F)) / substep_;
                return wall.normal * max(least - dot(relative + shift, wall.normal), 0.0F);
            });
            shift += most.change;
            if (most.isLast) {
                break;
            }
        }
        SCREE_ROLLED
        for (u32 index = squared(shift) > 0 ? first_ : kNone; index != kNone; index = stage_.contacts[index].nextWall) {
            stage_.contacts[index].gap += dot(shift, stage_.contacts[index].normal) * substep_;
        }
        return shift;
    }

    [[nodiscard]] SCREE_HD bool isLoaded() const {
        u32 index = first_;
        while (index != kNone && squared(stage_.contacts[index].impulse) == 0) {
            index = stage_.contacts[index].nextWall;
        }
        return index != kNone;
    }

private:
    struct Choice {
        Vec3 change;
        u32 index;
        bool isLast;  ///< No other wall could ask for anything afterwards.
    };

    /// The greatest `changeOf(wall)`. The list is in any order, so the walls' names settle ties.
    template <class ChangeOf>
    [[nodiscard]] SCREE_HD Choice choose(const ChangeOf& changeOf) const {
        Choice most{Vec3(0), first_, true};
        u64 name = ~u64{0};
        SCREE_ROLLED
        for (u32 index = first_; index != kNone;) {
            const Contact wall = loadWide(stage_.contacts[index]);
            const Vec3 change = changeOf(wall);
            const u64 own = u64{wall.key.points[3]} << 32U | wall.key.detail;
            if (squared(change) > squared(most.change) || (squared(change) == squared(most.change) && own < name)) {
                most = {change, index, most.isLast};
                name = own;
            }
            most.isLast = most.isLast && wall.nextWall == kNone;
            index = wall.nextWall;
        }
        most.isLast = most.isLast || squared(most.change) == 0;
        return most;
    }

    const SolverStage& stage_;
    ContactSolver solver_;
    float substep_;
    u32 first_;
};

/// Has those of a contact's points borrow mass that are on walls and lighter than its other side.
SCREE_HD void noteBurdens(const SolverStage& stage, const Contact& contact) {
    if (contact.response == 0 || contact.key.kind == ContactKind::BodyAnchor) {
        return;
    }
    const Proxy* proxy = ContactSolver(stage, 0).movedBy(contact);
    const ContactSolver::Motions motions = contact.key.gather(stage.all.motions);
    ContactSolver::forPoints(contact, [&](u32 i, float weight) {
        const float ofFeature = weight > 0 ? motions[3].inverseMass : motions[0].inverseMass;
        const float ofBody = proxy == nullptr ? 0 : proxy->inverseMass * static_cast<float>(proxy->share);
        const float other = contact.key.isWithBody() ? ofBody : ofFeature;
        const u32 point = contact.key.points[i];
        if (other > 0 && other < motions[i].inverseMass && WallSolver(stage, 0, stage.firstWall[point]).isLoaded()) {
            stage.tracks[point].burden.raise(tuning::kBorrowedShare / other);
        }
    });
}

}  // namespace scree::soft
