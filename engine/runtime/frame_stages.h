#pragma once

// The stages that fill a frame. Gauges are worked out from what lasts between steps, in the islands' scratch.

#include "runtime/pair_probes.h"

namespace scree {

inline constexpr float kForceUnitsPerWeight = 16;

struct BeginGauges {
    static constexpr const char* kName = "begin gauges";

    Islands islands;

    SCREE_HD void operator()(u32 slot) const { islands.links[slot] = {.parent = slot}; }
};

/// For each pair: joins its bodies' islands, or adds its force to both.
struct GaugeContacts : LastPairStage {
    static constexpr const char* kName = "gauge contacts";

    Islands islands;
    Gauge gauge;

    SCREE_HD void operator()(u32 pair) const {
        visit(pair, [&](Slots slots, u32 place) {
            const float inverseA = bodies.inverseMass[slots.a].linear;
            const float inverseB = bodies.inverseMass[slots.b].linear;
            if (gauge == Gauge::ContactForce) {
                const float scaled = forceAt(place) * (kForceUnitsPerWeight / 9.81F);
                sharedAdd(islands.links[slots.a].bodies, static_cast<u32>(clamp(scaled * inverseA, 0.0F, 1e7F)));
                sharedAdd(islands.links[slots.b].bodies, static_cast<u32>(clamp(scaled * inverseB, 0.0F, 1e7F)));
            } else if (place != kNone && inverseA > 0 && inverseB > 0) {
                islands.join(slots.a, slots.b);
            }
        });
    }
};

struct GaugeJoints {
    static constexpr const char* kName = "gauge joints";

    Joints joints;
    Islands islands;

    SCREE_HD void operator()(u32 index) const {
        const Joint& joint = joints.byColour[index];
        if (joint.a.turn != kNone && joint.b.turn != kNone && joints.isBroken[joint.entry] == 0) {
            islands.join(joint.a.slot, joint.b.slot);
        }
    }
};

struct CopyVelocities {
    static constexpr const char* kName = "copy velocities";

    const Velocity* velocity;
    BodyVelocity* target;

    SCREE_HD void operator()(u32 slot) const {
        target[slot] = {toFloat3(velocity[slot].linear.value), toFloat3(velocity[slot].angular.value)};
    }
};

struct PublishFrame {
    static constexpr const char* kName = "publish frame";

    BodyArrays bodies;
    FrameBody* frame;
    Gauge gauge = Gauge::None;
    Islands islands{};
    u32 stepsToSleep = 0;  ///< Zero while sleep is off.

    SCREE_HD void operator()(u32 slot) const {
        const Surface surface = bodies.surface[slot];
        FrameBody body{bodies.previousTransform[slot],
                       bodies.transform[slot],
                       toFloat3(surface.core),
                       surface.radius,
                       surface.colour,
                       surface.shape,
                       surface.motion,
                       surface.finish,
                       surface.isFrozen,
                       0,
                       gaugeOf(slot)};
        if (surface.hasDetail) {
            const Detail& detail = bodies.detail[slot];
            body.model = detail.model;
            body.coreHalfExtents =
                toFloat3(select(detail.model == 0, detail.ownCore, Vec3(0.578F * detail.modelBound)));
            body.radius = detail.model == 0 ? detail.ownRadius : 0;
            if (detail.skin.isTrigger && detail.model == 0 && body.colour == 0) {
                body.colour = 0x60FFFFFFU;  // See-through, since bodies go inside it.
            }
        }
        frame[slot] = body;
    }

    [[nodiscard]] SCREE_HD float gaugeOf(u32 slot) const {
        switch (gauge) {
            case Gauge::Speed:
                return length(bodies.velocity[slot].linear.value);
            case Gauge::ContactForce:
                return static_cast<float>(islands.links[slot].bodies) / kForceUnitsPerWeight;
            case Gauge::Island:
                return static_cast<float>(islands.rootOf(slot));
            case Gauge::Sleep: {
                const Rest rest = bodies.rest[slot];
                const float share = static_cast<float>(rest.steps) / static_cast<float>(max(stepsToSleep, 1U));
                return stepsToSleep == 0 ? 0 : (rest.hold == 0 ? 2 : min(share, 1.0F));
            }
            default:
                return 0;
        }
    }
};

}  // namespace scree
