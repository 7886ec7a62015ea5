#pragma once

#include "collision/pairs.h"
#include "dynamics/solver_bodies.h"
#include "runtime/control.h"

namespace scree {

/// Views of everything that a step works on.
struct StepData {
    Control* control;
    Capacities room;
    u32 substeps;
    const StepSettings* settings;
    BodyArrays bodies;
    Collider* colliders;
    Grid grid;
    Pairs pairs;
    ConstraintGraph graph;
    Contacts contacts;
    SolverBodies solver;
};

}  // namespace scree
