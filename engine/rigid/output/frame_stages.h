#pragma once

// The stages that fill a frame. A gauge, the value shown for each body, is recomputed from the persistent state, since
// the step's scratch is gone.

#include "rigid/output/last_pairs.h"
#include "rigid/step/controllers/controller_arrays.h"
#include "rigid/step/islands.h"
#include "rigid/step/solver/joint.h"

namespace scree {

/// Contact forces are summed in fixed point, in IslandLink::bodies.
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
        visit(pair, [&](Slots slots, const SavedPair& saved) {
            const float inverseA = bodies.inverseMass[slots.a].linear;
            const float inverseB = bodies.inverseMass[slots.b].linear;
            if (gauge == Gauge::ContactForce) {
                const float scaled = forceOf(saved) * (kForceUnitsPerWeight / 9.81F);
                fetchAdd(islands.links[slots.a].bodies, static_cast<u32>(clamp(scaled * inverseA, 0.0F, 1e7F)));
                fetchAdd(islands.links[slots.b].bodies, static_cast<u32>(clamp(scaled * inverseB, 0.0F, 1e7F)));
            } else if (saved.hasContact() && inverseA > 0 && inverseB > 0) {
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
        const Joint& joint = joints.byEntry[index];
        if (joint.a.isDynamic() && joint.b.isDynamic() && joints.holds(joint)) {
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
    const Transform* previous;
    FrameBody* frame;
    Gauge gauge = Gauge::None;
    Islands islands{};
    u32 stepsToSleep = 0;  ///< Zero while sleep is off.

    SCREE_HD void operator()(u32 slot) const {
        const BodyShapeData shapeData = bodies.shapeData[slot];
        FrameBody body{
            previous[slot],  bodies.transform[slot], toFloat3(shapeData.core), shapeData.radius,   shapeData.colour,
            shapeData.shape, shapeData.motion,       shapeData.finish,         shapeData.isFrozen, 0,
            gaugeOf(slot)};
        if (shapeData.hasExtras) {
            const BodyExtras& extras = bodies.extras[slot];
            body.model = extras.model;
            // A cube with half extents of r / sqrt(3) has its corners at the distance r.
            body.coreHalfExtents =
                toFloat3(select(extras.model == 0, extras.ownCore, Vec3(0.578F * extras.modelBound)));
            body.radius = extras.model == 0 ? extras.ownRadius : 0;
            if (extras.material.isTrigger && extras.model == 0 && body.colour == 0) {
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
                const SleepTimer sleepTimer = bodies.sleepTimer[slot];
                const float share = static_cast<float>(sleepTimer.steps) / static_cast<float>(max(stepsToSleep, 1U));
                return stepsToSleep == 0 ? 0 : (sleepTimer.hold == 0 ? 2 : min(share, 1.0F));
            }
            default:
                return 0;
        }
    }
};

/// For each body, after PublishFrame: appends a vehicle's wheels to the frame.
struct PublishWheels {
    static constexpr const char* kName = "publish wheels";

    BodyArrays bodies;
    ControllerArrays controllers;
    const ControllerState* previous;
    FrameBody* frame;
    u32* count;  ///< Of the frame's entries so far.

    SCREE_HD void operator()(u32 slot) const {
        const u32 row = bodies.hasExtras(slot) ? bodies.extras[slot].controller : kNone;
        for (u32 i = 0; row != kNone && i < controllers.controller[row].wheelCount; ++i) {
            const WheelDef& wheel = controllers.controller[row].wheels[i];
            FrameBody body = frame[slot];
            body.previous = placeWheel(body.previous, wheel, previous[row], i);
            body.current = placeWheel(body.current, wheel, controllers.state[row], i);
            body.coreHalfExtents = {0.53F * wheel.width, wheel.radius, 0};
            body.radius = 0;
            body.shape = ShapeType::Cylinder;
            body.finish = Finish::Matte;
            body.model = controllers.controller[row].wheelModels[i];
            frame[fetchAdd(*count, 1U)] = body;
        }
    }

private:
    SCREE_HD static Transform placeWheel(const Transform& body, const WheelDef& wheel, const ControllerState& state,
                                         u32 i) {
        const Quat rotation = toQuat(body.rotation);
        const Vec3 centre = toVec3(wheel.position) + Vec3{0, state.wheels[i].compression, 0};
        const Quat turned = compose(steeringOf(wheel, state.control), longTurnBy({state.wheels[i].angle, 0, 0}));
        return {toFloat3(toVec3(body.position) + axesOf(rotation).toWorld(centre)), body.idIndex,
                toRotation(compose(rotation, turned))};
    }
};

}  // namespace scree
