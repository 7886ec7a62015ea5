#pragma once

#include "rigid/step/strays.h"

namespace scree {

/// The base of a stage for each box of the grid, which finds the bodies in the way of strays. As for pairs, a body
/// searches the grid only for those that are no smaller, so a small obstacle looks for the strays itself.
struct StraySearch : StrayStage {
    Grid grid;

    /// Calls `visit(stray, obstacle)` once for each two slots that are `wanted`. The partners are found a few at a
    /// time, so that the visits are outside the searches' loops.
    template <class Wanted, class Visit>
    SCREE_HD void visitObstacles(u32 place, const Wanted& wanted, const Visit& visit) const {
        if (*strays.size == 0) {
            return;
        }
        const u32 slot = grid.boxes[place].item;
        Partners partners;
        SCREE_ROLLED
        for (u32 taken = 0, least = 0;; ++taken) {
            if (taken % Partners::kMost == 0) {
                partners = {least};
                offerObstacles(slot, wanted, partners);
                offerStrays(grid.boxes[place], wanted, partners);
            }
            const u32 partner = partners.take();
            if (partner == kNone) {
                return;
            }
            const u32 stray = (partner & Partners::kStray) != 0 ? partner & kSlotMask : slot;
            visit(stray, stray == slot ? partner : slot);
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
    template <class Wanted>
    SCREE_HD void offerObstacles(u32 slot, const Wanted& wanted, Partners& partners) const {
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
            grid.visitNear(box, path.level, [&](const GridBox& other) {
                partners.offer(path.isBlockedBy(other) && wanted(slot, other.item) ? other.item : kNone);
            });
            box.low += stride;
            box.high += stride;
        }
        if (bodies.dormant != nullptr) {
            bodies.dormant->visitWhere([&](const TreeBox& other) { return path.meets(other.low, other.high); },
                                       [&](u32 /*index*/, u32 other) {
                                           const bool isHeeded =
                                               path.heedsDynamic != 0 || !bodies.shapeData[other].seeksPairs();
                                           partners.offer(isHeeded && wanted(slot, other) ? other : kNone);
                                       });
        }
    }

    template <class Wanted>
    SCREE_HD void offerStrays(const GridBox& box, const Wanted& wanted, Partners& partners) const {
        const bool isUnsearched = (*unsearchedLevels >> (box.level + (box.active != 0 ? 32 : 0)) & 1U) != 0;
        SCREE_ROLLED
        for (u32 i = 0; isUnsearched && i < strays.count().get(); ++i) {
            if (const StrayPath path = strays[i];
                path.level > box.level && path.isBlockedBy(box) && wanted(path.slot, box.item)) {
                partners.offer(path.slot | Partners::kStray);
            }
        }
    }
};

}  // namespace scree
