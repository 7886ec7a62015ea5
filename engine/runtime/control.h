#pragma once

// The step's counts, and the stages that decide whether it may change the world.

#include "collision/bodies.h"

namespace scree {

/// A count that threads add to does not share a cache line with one that they read meanwhile.
struct Counters {
    u64 bodies;
    u64 unbounded;
    u64 contacts;
    u32 occupiedLevels;
    u32 colours;
    alignas(64) u64 entries;
    u64 pairs;
    alignas(64) u64 candidates;
    u64 uncoloured;
};

struct Capacities {
    u32 bodies = 0, entries = 0, candidates = 0, pairs = 0;
    friend bool operator==(const Capacities&, const Capacities&) = default;
};

struct Control {
    alignas(128) Counters counts;
    alignas(128) StepSettings settings;
    u64 bodyCount;
    u64 previousPairs;
    Counters needed;  ///< The counts of the step that overflowed.
    bool halted;      ///< Stays set, so that queued steps do nothing until the host has grown the buffers.
};

/// What the host learns of a step.
struct StepReport {
    Counters counts;
    bool halted;
};

struct BeginStep {
    static constexpr const char* kName = "begin step";
    Control* control;

    SCREE_HD void operator()() const {
        control->counts = {};
        control->counts.bodies = control->halted ? 0 : control->bodyCount;
    }
};

/// The point of no return. Nothing before it writes lasting state, and nothing after it can overflow.
struct CheckRoom {
    static constexpr const char* kName = "check room";
    Control* control;
    Capacities room;

    SCREE_HD void operator()() const {
        const Counters counts = control->counts;
        if (counts.entries > room.entries || counts.candidates > room.candidates || counts.pairs > room.pairs) {
            control->halted = true;
            control->needed = counts;
            control->counts = {};
        }
    }
};

struct EndStep {
    static constexpr const char* kName = "end step";
    Control* control;
    StepReport* report;

    SCREE_HD void operator()() const {
        if (!control->halted) {
            control->previousPairs = control->counts.pairs;
        }
        *report = {control->halted ? control->needed : control->counts, control->halted};
    }
};

}  // namespace scree
