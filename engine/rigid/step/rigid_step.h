#pragma once

// The rigid bodies' share of a step, as one task for each phase of pipeline/step.h. Each is defined, and instantiated
// for the executors, in phases/.

#include "pipeline/subsystem.h"
#include "rigid/step/contacts/materials.h"
#include "rigid/step/contacts/part_pairs.h"
#include "rigid/step/drives.h"
#include "rigid/step/solver/joint.h"
#include "rigid/store/rigid_storage.h"

namespace scree {

/// The views that the phases share. Where there are two, the step reads the first and writes `next...`.
struct RigidStepData {
    const RigidStorage* storage;
    BodyArrays bodies, nextBodies;
    PairArrays pairs, nextPairs;
    Joints joints, nextJoints;
    JointedPairs jointedPairs;
    Driven driven;
    MaterialTable materials;
    CopyColumns carryOver;  ///< Copies the stepped columns across when everything sleeps.
    u32 boost;
    bool hasForces;     ///< There is a field, a grab or a driven body.
    Transform* mirror;  ///< Null while the mirror is off.

    // Scratch that one phase takes and later ones use.
    Collider* colliders = nullptr;
    Grid grid{};
    Node* nodes = nullptr;
    SolverBodies solver{};
    Contacts contacts{};

    [[nodiscard]] const StepSettings* settings() const { return &storage->control()->settings; }
    [[nodiscard]] bool hasJoints() const { return joints.count.capacity > 0; }
};

struct RigidPhase {
    RigidStepData& data;
    const StepContext& step;
};

/// The broad phase: accelerations, swept bounds, the grid, and the sorted pairs whose shapes could touch.
struct DetectRigid : RigidPhase {
    template <class Executor>
    void operator()(Executor& run) const;
};

/// Manifolds, islands and colours, and the contacts packed and warm started.
struct PrepareRigid : RigidPhase {
    template <class Executor>
    void operator()(Executor& run) const;
};

/// One sweep over the joints, one over the contacts, and the bodies' motion.
struct SubstepRigid : RigidPhase {
    u32 index;

    template <class Executor>
    void operator()(Executor& run) const;
};

/// Bounces, the new transforms, sleep timers and events.
struct FinishRigid : RigidPhase {
    template <class Executor>
    void operator()(Executor& run) const;
};

struct CommitRigid : RigidPhase {
    template <class Executor>
    void operator()(Executor& run) const;
};

}  // namespace scree
