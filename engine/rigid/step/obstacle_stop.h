#pragma once

#include "rigid/step/contacts/part_pairs.h"
#include "rigid/step/strays.h"

namespace scree {

/// For each box of the grid. It finds the share of each stray's motion before the first body in its way. The stray
/// stops there but keeps its velocity, so the next step makes a proper contact of it. As for pairs, a body searches the
/// grid only for those that are no smaller, so a small obstacle looks for the strays itself.
template <bool kDetailed>
struct StopAtObstacles : StrayStage {
    static constexpr const char* kName = "stop at obstacles";
    static constexpr u32 kMinBlocks = kDetailed ? 2 : 3;
    PairArrays pairs;
    Grid grid;
    JointedPairs jointedPairs;

    /// The partners are found a few at a time, so that each is swept once, and outside the searches' loops.
    SCREE_HD void operator()(u32 place) const {
        if (*strays.size == 0) {
            return;
        }
        const u32 slot = grid.boxes[place].item;
        Partners partners;
        SCREE_ROLLED
        for (u32 taken = 0, least = 0;; ++taken) {
            if (taken % Partners::kMost == 0) {
                partners = {least};
                offerObstacles(slot, partners);
                offerStrays(grid.boxes[place], partners);
            }
            const u32 partner = partners.take();
            if (partner == kNone) {
                return;
            }
            const u32 stray = (partner & Partners::kStray) != 0 ? partner & kSlotMask : slot;
            freeShare[stray].lower(shareBefore(stray, stray == slot ? partner : slot));
            least = partner + 1;
        }
    }

private:
    static constexpr float kMostPieces = 256;

    /// The lowest slots from `least` on that have been offered, in rising order.
    struct Partners {
        static constexpr u32 kMost = 3;
        static constexpr u32 kStray = 1U << kSlotBits;  ///< Marks a stray that this body is an obstacle to.
        u32 least = 0;
        std::array<u32, kMost> slots{kNone, kNone, kNone};

        SCREE_HD void offer(u32 slot) {
            slot = slot < least ? kNone : slot;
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

    /// It searches the grid along a stray's path, in pieces about as long as its own cells.
    SCREE_HD void offerObstacles(u32 slot, Partners& partners) const {
        if (freeShare[slot].isStray == 0) {
            return;
        }
        const StrayPath path = pathOf(slot);
        const auto pieces =
            static_cast<u32>(clamp(largest(abs(path.moved)) / (2 * largest(path.reach)), 0.0F, kMostPieces)) + 1;
        const Vec3 stride = path.moved / static_cast<float>(pieces);
        GridBox box{path.start - path.reach + min(stride, Vec3(0)),
                    slot,
                    path.start + path.reach + max(stride, Vec3(0)),
                    0,
                    1,
                    0,
                    0};
        SCREE_ROLLED
        for (u32 piece = 0; piece < pieces; ++piece) {
            grid.visitNear(box, path.level,
                           [&](const GridBox& other) { partners.offer(path.isBlockedBy(other) ? other.item : kNone); });
            box.low += stride;
            box.high += stride;
        }
        if (bodies.dormant != nullptr) {
            bodies.dormant->visitWhere(
                [&](const TreeBox& other) { return path.meets(other.low, other.high); },
                [&](u32 /*index*/, u32 other) {
                    partners.offer(path.heedsDynamic != 0 || !bodies.shapeData[other].seeksPairs() ? other : kNone);
                });
        }
    }

    SCREE_HD void offerStrays(const GridBox& box, Partners& partners) const {
        const bool isUnsearched = (*unsearchedLevels >> (box.level + (box.active != 0 ? 32 : 0)) & 1U) != 0;
        SCREE_ROLLED
        for (u32 i = 0; isUnsearched && i < strays.count().get(); ++i) {
            if (const StrayPath path = strays[i]; path.level > box.level && path.isBlockedBy(box)) {
                partners.offer(path.slot | Partners::kStray);
            }
        }
    }

    /// Whether the solver has kept the two apart, which it does better than a straight path can.
    template <bool kOfParts>
    [[nodiscard]] SCREE_HD bool wasSolved(PairKey key, PartIndices parts) const {
        const u32 pair = pairs.find<kOfParts>(key, parts);
        return pair != kNone && (pairs.contactOfPair[pair] != kNone ||
                                 ((demands[key.slotA()].rate.isSet() || demands[key.slotB()].rate.isSet()) &&
                                  (nodes[key.slotA()].asleep | nodes[key.slotB()].asleep) == 0));
    }

    /// With the travel that it has really had. A dormant body need not be among those that the step runs over.
    [[nodiscard]] SCREE_HD Collider movedCollider(u32 slot) const {
        if (bodies.isDormant(slot)) {
            return colliderOf(bodies, slot, *settings);
        }
        Collider collider = colliders[slot];
        collider.travel = solver.displacement[slot].linear;
        return collider;
    }

    [[nodiscard]] SCREE_HD float shareBefore(u32 mover, u32 obstacle) const {
        const PairKey key = keyOf(bodies, mover, obstacle);
        const Collider a = movedCollider(key.slotA());
        const Collider b = movedCollider(key.slotB());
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
