#pragma once

// The stages that run between steps.

#include <variant>
#include <vector>

#include "collision/casts.h"
#include "collision/tree_building.h"
#include "exec/sort_job.h"
#include "runtime/frame_stages.h"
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
    Vec3 surfaceVelocity;
    u32 detail;  ///< Its place among the details that come with it.
    u32 generation = 0;
};

struct InsertBodies {
    static constexpr const char* kName = "insert bodies";
    BodyArrays bodies;
    const BodyRecord* records;
    u32 firstSlot;
    const u32* slots = nullptr;  ///< Without these, slots count up from the first.
    const Detail* details = nullptr;

    SCREE_HD void operator()(u32 i) const {
        const BodyRecord record = records[i];
        const u32 slot = slots == nullptr ? firstSlot + i : slots[i];
        bodies.transform[slot] = record.transform;
        bodies.previousTransform[slot] = record.transform;
        bodies.velocity[slot] = record.velocity;
        bodies.surface[slot] = record.surface;
        bodies.inverseMass[slot] = record.inverseMass;
        bodies.surfaceVelocity[slot] = {record.surfaceVelocity, 0};
        if (record.surface.hasDetail) {
            bodies.detail[slot] = details[record.detail];
        }
        bodies.remainder[slot] = {Vec3(0), 0};
        bodies.rest[slot] = {};
        bodies.previousSlot[slot] = kNone;
        bodies.id[slot] = {record.transform.idIndex, record.generation};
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
        if (bodies.hasDetail(from)) {
            bodies.detail[to] = bodies.detail[from];
        }
        bodies.previousSlot[to] = bodies.previousSlot[from];
        bodies.id[to] = bodies.id[from];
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

struct SetForces {
    static constexpr const char* kName = "set forces";

    ActiveForces* target;
    ActiveForces forces;

    SCREE_HD void operator()(u32 /*only*/) const { *target = forces; }
};

using Edit = std::variant<SetControl, SetForces, InsertBodies, FillSlots, WakeBodies, ApplyBlast, FailDevice, SavePairs,
                          RestorePairs, BeginGauges, GaugeContacts, GaugeJoints, PublishFrame, CopyVelocities,
                          TakeDrives, FindWithin, GatherStates, MeasureExtent, ListBounds, ClearWords, FindPresentSlots,
                          ListContacts, ListOverlaps, TakeCensus, PlaceOnCurve, SortJob<SlotsAlongCurve>, FillLeaves,
                          JoinBoxes, CastRays<false>, CastRays<true>, CastShapes, FindOverlaps>;

template <class Executor>
void runEdit(Executor& run, u32 count, const Edit& edit) {
    std::visit(
        [&](const auto& stage) {
            if constexpr (requires {
                              stage.keys;
                              stage.output;
                          }) {
                run.sort(stage);
            } else {
                run.forEach(count, stage);
            }
        },
        edit);
}

/// Stages to run in order, each with its number of elements.
using Edits = std::vector<std::pair<u32, Edit>>;

/// Between steps the list of unbounded bodies is free, and holds the map.
inline LastPairStage lastPairsOf(const StepData& data) {
    return {
        data.bodies, data.pairs, data.contacts, {data.grid.unbounded.items, data.room.bodies}, &data.control->carried};
}

/// What must run before a LastPairStage.
inline Edits mapPresentSlots(const StepData& data, u32 bodyCount) {
    const PresentSlots present = lastPairsOf(data).present;
    return {{present.capacity, ClearWords{present.slotPlusOne}},
            {bodyCount, FindPresentSlots{data.bodies.previousSlot, present}}};
}

}  // namespace scree
