#pragma once

#include "collision/part_pairs.h"
#include "dynamics/drives.h"
#include "dynamics/joints.h"
#include "dynamics/materials.h"
#include "dynamics/pushes.h"
#include "dynamics/touches.h"
#include "runtime/control.h"

namespace scree {

/// What decides which stages a step has.
struct StepShape {
    u32 substeps;  ///< With the boost.
    u32 boost;
    bool sleep;
    bool forces;  ///< There is a field, a grab or a driven body.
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
    Touches touches;
    Joints joints{};
    Exemptions exemptions{};
    Driven driven{};
    MaterialTable materials{};
};

/// Where a step leaves what the host is to read. Each lane has its own.
struct StepOutputs {
    Transform* mirror;  ///< Null while the mirror is off.
    ContactEvent* events;
    StepReport* report;
    u32* willCommit;
};

}  // namespace scree
