#pragma once

// The stages that run between steps.

#include <variant>

#include "runtime/control.h"
#include "runtime/saved_pairs.h"

namespace scree {

/// Also lifts a halt.
struct SetControl {
    static constexpr const char* kName = "set control";
    Control* control;
    StepSettings settings;
    u32 bodyCount;
    bool edited;

    SCREE_HD void operator()(u32 /*only*/) const {
        control->settings = settings;
        control->bodyCount = bodyCount;
        control->halted = false;
        if (edited) {
            control->carried.edited = 1;
            control->carried.allAsleep = 0;
        }
    }
};

struct BodyRecord {
    Transform transform;
    Velocity velocity;
    Surface surface;
    InverseMass inverseMass;
    PaddedVec3 surfaceVelocity;
};

struct InsertBodies {
    static constexpr const char* kName = "insert bodies";
    BodyArrays bodies;
    const BodyRecord* records;
    u32 firstSlot;

    SCREE_HD void operator()(u32 i) const {
        const BodyRecord record = records[i];
        const u32 slot = firstSlot + i;
        bodies.transform[slot] = record.transform;
        bodies.previousTransform[slot] = record.transform;
        bodies.velocity[slot] = record.velocity;
        bodies.surface[slot] = record.surface;
        bodies.inverseMass[slot] = record.inverseMass;
        bodies.surfaceVelocity[slot] = record.surfaceVelocity;
        bodies.remainder[slot] = {Vec3(0), 0};
        bodies.rest[slot] = {};
        bodies.previousSlot[slot] = kNone;
    }
};

struct SlotMove {
    u32 from, to;
};

/// Fills the holes that removed bodies leave. A moved body keeps its contacts, through its previous slot.
struct FillSlots {
    static constexpr const char* kName = "fill slots";
    BodyArrays bodies;
    const SlotMove* moves;

    SCREE_HD void operator()(u32 i) const {
        const auto [from, to] = moves[i];
        bodies.transform[to] = bodies.transform[from];
        bodies.previousTransform[to] = bodies.previousTransform[from];
        bodies.velocity[to] = bodies.velocity[from];
        bodies.surface[to] = bodies.surface[from];
        bodies.inverseMass[to] = bodies.inverseMass[from];
        bodies.surfaceVelocity[to] = bodies.surfaceVelocity[from];
        bodies.remainder[to] = bodies.remainder[from];
        bodies.rest[to] = bodies.rest[from];
        bodies.previousSlot[to] = bodies.previousSlot[from];
    }
};

struct WakeBodies {
    static constexpr const char* kName = "wake bodies";
    Rest* rest;

    SCREE_HD void operator()(u32 slot) const { rest[slot] = {}; }
};

/// Fails as a faulty kernel would, to try out the rescue.
struct FailDevice {
    static constexpr const char* kName = "fail device";

    SCREE_HD void operator()(u32 /*only*/) const {
#ifdef __CUDA_ARCH__
        __trap();
#endif
    }
};

struct PublishFrame {
    static constexpr const char* kName = "publish frame";
    BodyArrays bodies;
    FrameBody* frame;

    SCREE_HD void operator()(u32 slot) const {
        const Surface surface = bodies.surface[slot];
        frame[slot] = {bodies.previousTransform[slot],
                       bodies.transform[slot],
                       toFloat3(surface.core),
                       surface.radius,
                       surface.colour,
                       surface.shape,
                       surface.motion};
    }
};

using Edit =
    std::variant<SetControl, InsertBodies, FillSlots, WakeBodies, FailDevice, PublishFrame, SavePairs, RestorePairs>;

}  // namespace scree
