#pragma once

#include "collision/pairs.h"
#include "dynamics/sleep.h"
#include "runtime/control.h"

namespace scree {

/// What decides which stages a step has.
struct StepShape {
    u32 substeps;  ///< With the boost.
    u32 boost;
    bool sleep;
    friend bool operator==(const StepShape&, const StepShape&) = default;
};

inline constexpr u32 kMaxBoostedSubsteps = 128;

/// Views of everything that a step works on.
struct StepData {
    Control* control;
    Capacities room;
    StepShape shape;
    const StepSettings* settings;
    BodyArrays bodies;
    Collider* colliders;
    Grid grid;
    Pairs pairs;
    ConstraintGraph graph;
    Contacts contacts;
    SolverBodies solver;
    Islands islands;
};

}  // namespace scree
