#pragma once

// The stages that find the upsets of convoys.h, in their order.

#include "collision/point_distance.h"
#include "rigid/step/contacts/convoys.h"
#include "rigid/step/solver/joint.h"

namespace scree {

/// For each listed body. Nothing is foreseen of one that does not fly freely.
struct BeginUpsets {
    static constexpr const char* kName = "begin upsets";
    Convoys convoys;
    BodyArrays bodies;
    const StepSettings* settings;

    SCREE_HD void operator()(u32 slot) const {
        const bool isFree = bodies.shapeData[slot].motion == Motion::Dynamic && !bodies.locksOf(slot).any() &&
                            bodies.controllerOf(slot) == kNone;
        const float damping = bodies.hasExtras(slot) ? bodies.extras[slot].linearDamping * settings->timestep : 0;
        convoys.upsets[slot] = {};
        convoys.upsets[slot].raise(isFree ? damping * length(convoys.colliders[slot].travel) : kFar);
    }
};

/// For each joint that has an active body.
struct UpsetJointed {
    static constexpr const char* kName = "upset jointed bodies";
    Convoys convoys;
    Joints joints;

    SCREE_HD void operator()(u32 index) const {
        joints.byEntry[index].forBodies([&](u32 slot) { convoys.upsets[slot].raise(kFar); });
    }
};

/// For each waiting candidate, until no upset rises. A body passes its own on, less the gap that it must first close.
/// Upsets only rise, so they end the same in any order.
struct SpreadUpsets {
    static constexpr const char* kName = "spread upsets";
    Convoys convoys;
    const StepSettings* settings;

    SCREE_HD bool operator()(u32 index, u32 round) const {
        const auto [first, second] = convoys.waiting[index];
        if (round == 1) {
            convoys.links[index] = linkOf(convoys.colliders[first], convoys.colliders[second]);
        }
        if (!convoys.couldClose(index)) {
            return true;
        }
        const auto [gap, knock] = convoys.links[index];
        const bool firstRose = convoys.raise(first, max(convoys.upsetOf(second) - gap, knock));
        const bool secondRose = convoys.raise(second, max(convoys.upsetOf(first) - gap, knock));
        return !firstRose && !secondRose;
    }

private:
    /// By the balls and by the boxes around them. Both fall alike, so that part of their padding is left out.
    [[nodiscard]] SCREE_HD Convoys::Link linkOf(const Collider& a, const Collider& b) const {
        const float falls = length(settings->gravity) * square(settings->timestep);
        const float padding = max(a.boundsPadding + b.boundsPadding - falls, 0.0F);
        const Vec3 apart = b.position - a.position;
        const Vec3 closing = a.travel - b.travel;
        const float ofBalls = length(mad(closing, -nearestShare(apart, closing), apart)) - (a.size() + b.size());
        const Vec3 spans = spanOf(axesOf(a.rotation), a.core) + spanOf(axesOf(b.rotation), b.core);
        const float ofBoxes =
            largest(abs(mad(closing, -0.5F, apart)) - mad(abs(closing), 0.5F, spans)) - (a.radius + b.radius);
        return {max(max(ofBalls, ofBoxes) - (padding + min(a.margin(), b.margin())), 0.0F),
                2 * (length(closing) + padding)};
    }
};

}  // namespace scree
