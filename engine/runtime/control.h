#pragma once

// The step's counts, and the stages that decide whether it may change the world.

#include "collision/bodies.h"
#include "collision/tolerances.h"

namespace scree {

/// A count that threads add to does not share a cache line with one that they read meanwhile.
struct Counters {
    u64 bodies;
    u64 skippedBodies;  ///< All of them, in a step in which everything sleeps.
    u64 brokenBodies;
    u64 unbounded;
    u64 contacts;
    u64 joints;
    u64 driven;
    u64 lastTouches;
    u32 occupiedLevels;
    u32 colours;
    u32 neededBoost;
    alignas(64) u64 entries;
    u64 pairs;
    u64 watchedPairs;
    u64 touches;
    u64 events;
    alignas(64) u64 candidates;
    u64 nearParts;
    u64 uncoloured;
    u64 awake;
};

struct Capacities {
    u32 bodies = 0, entries = 0, candidates = 0, pairs = 0;
    bool detailed = false;  ///< There is room for bodies' details and for pairs of parts.
    u32 watched = 0;        ///< Pairs with a body that asks for events. Zero until one does.

    /// All that touched may end in one step, and as much begin.
    [[nodiscard]] u32 events() const { return 2 * watched; }
    friend bool operator==(const Capacities&, const Capacities&) = default;
};

/// What one step tells the next about the world as a whole.
struct Carried {
    u64 pairs;
    u32 allAsleep;
    u32 edited;
    u32 boost;      ///< Doublings of the substeps, while something heavy bears on something light.
    u32 calmSteps;  ///< Since that much boost was last needed.
    float substep;  ///< The time over which the stored impulses act.
    u32 unused;
};

struct Control {
    alignas(128) Counters counts;
    alignas(128) StepSettings settings;
    Carried carried;
    u64 bodyCount;
    u64 touchCount;
    bool halted;        ///< Stays set, so that queued steps do nothing until the host has seen to the cause.
    Counters reported;  ///< Of the last step that did any work.
};

/// What the host learns of a step.
struct StepReport {
    Counters counts;
    u32 boost;
    bool halted;
};

struct BeginStep {
    static constexpr const char* kName = "begin step";
    Control* control;
    u32 plannedBoost;
    u32 joints, driven;

    SCREE_HD void operator()() const {
        const Carried carried = control->carried;
        if (carried.boost != plannedBoost && !control->halted) {
            control->halted = true;
            control->reported = {};
        }
        const u64 bodies = control->halted ? 0 : control->bodyCount;
        control->counts = {.bodies = carried.allAsleep != 0 ? 0 : bodies,
                           .skippedBodies = carried.allAsleep != 0 ? bodies : 0};
        control->counts.joints = control->counts.bodies > 0 ? joints : 0;
        control->counts.driven = control->counts.bodies > 0 ? driven : 0;
        control->counts.lastTouches = control->halted || carried.allAsleep != 0 ? 0 : control->touchCount;
        control->settings.warmStartScale = carried.substep > 0 ? control->settings.substep / carried.substep : 1;
    }
};

/// The point of no return. Nothing before it writes lasting state, and nothing after it can overflow.
struct CheckRoom {
    static constexpr const char* kName = "check room";
    Control* control;
    Capacities room;
    volatile u32* willCommit;  ///< On the host, which may be watching it.

    SCREE_HD void operator()() const {
        const Counters& counts = control->counts;
        if (counts.entries > room.entries || counts.candidates > room.candidates || counts.pairs > room.pairs ||
            counts.watchedPairs > room.watched || counts.brokenBodies > 0) {
            control->halted = true;
            control->reported = counts;
            control->counts = {};
        }
        *willCommit = control->halted ? 0 : 1;
    }
};

struct EndStep {
    static constexpr const char* kName = "end step";
    Control* control;
    bool sleep;
    StepReport* report;

    SCREE_HD void operator()() const {
        Counters counts = control->counts;
        Carried carried = control->carried;
        const bool halted = control->halted;
        if (halted || counts.skippedBodies > 0) {
            counts = control->reported;
            counts.events = 0;
        } else {
            const bool isCalm = counts.neededBoost < carried.boost && carried.calmSteps < tolerance::kCalmSteps;
            carried = {.pairs = counts.pairs,
                       .allAsleep = sleep && counts.awake == 0 ? 1U : 0U,
                       .boost = isCalm ? carried.boost : counts.neededBoost,
                       .calmSteps = isCalm ? carried.calmSteps + 1 : 0,
                       .substep = control->settings.substep};
            control->carried = carried;
            control->touchCount = counts.touches;
            control->reported = counts;
        }
        *report = {counts, carried.boost, halted};
    }
};

}  // namespace scree
