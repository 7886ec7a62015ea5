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
    u32 previousPairs;  ///< Or kNone to leave them.

    SCREE_HD void operator()(u32 /*only*/) const {
        control->settings = settings;
        control->bodyCount = bodyCount;
        control->halted = false;
        if (previousPairs != kNone) {
            control->previousPairs = previousPairs;
        }
    }
};

struct BodyRecord {
    Transform transform;
    Velocity velocity;
    Surface surface;
    InverseMass inverseMass;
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
        bodies.previousSlot[to] = bodies.previousSlot[from];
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

using Edit = std::variant<SetControl, InsertBodies, FillSlots, PublishFrame, SavePairs, RestorePairs>;

}  // namespace scree
