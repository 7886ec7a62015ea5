#pragma once

#include "collision/part_pairs.h"
#include "dynamics/joints.h"
#include "dynamics/pushes.h"
#include "runtime/control.h"

namespace scree {

/// What decides which stages a step has.
struct StepShape {
    u32 substeps;  ///< With the boost.
    u32 boost;
    bool sleep;
    bool forces;  ///< There is a field or a grab.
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
    ActiveForces* forces;
    Push* pushes;
    Joints joints{};
    Exemptions exemptions{};
};

}  // namespace scree
