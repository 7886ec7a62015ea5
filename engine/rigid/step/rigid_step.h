#pragma once

// The rigid bodies' share of a step, as tasks for the phases of pipeline/step.h. Each is defined, and instantiated
// for the executors, in phases/.

#include "exec/selection.h"
#include "pipeline/subsystem.h"
#include "rigid/step/contacts/materials.h"
#include "rigid/step/contacts/part_pairs.h"
#include "rigid/step/drives.h"
#include "rigid/step/events/joint_breaks.h"
#include "rigid/step/refinement/demand.h"
#include "rigid/step/refinement/group_arrays.h"
#include "rigid/step/strays.h"
#include "rigid/store/rigid_storage.h"

namespace scree {

/// The views that the phases share. Where there are two, the step reads the first and writes `next...`.
struct RigidStepData {
    const RigidStorage* storage;
    BodyArrays bodies, nextBodies;
    PairArrays pairs, nextPairs;
    Joints joints, nextJoints;
    Selection activeJoints;  ///< In the order of their colours.
    JointGraph mechanisms;
    JointedPairs jointedPairs;
    List<JointBreak> jointBreaks;  ///< It has no capacity if no joint can break.
    Driven driven;
    ControllerArrays controllers;
    MaterialTable materials;
    bool refines;       ///< The step has the stages for refinement.
    bool sweepsJoints;  ///< It has those for joints that no group solves.
    bool hasOtherMatter;
    bool hasForces;     ///< There may be a field, a grab or a driven body.
    Transform* mirror;  ///< Null while the mirror is off.

    // Scratch that one phase takes and later ones use.
    Selection listed{};  ///< The bodies that the step runs over. Scratch that is by slot holds nothing for the others.
    Collider* colliders = nullptr;
    Grid grid{};
    Node* nodes = nullptr;
    Demand* demands = nullptr;
    SolverBodies solver{};
    Contacts contacts{};
    PreparedContact* prepared = nullptr;  ///< With `graph`, it outlasts its phase only if the step refines.
    ConstraintGraph graph{};
    u32* unrest = nullptr;  ///< Unrest::levels. It lasts as long as `prepared`.
    u32* models = nullptr;  ///< ManifoldMerger's. It lasts as long as `prepared`.
    // These three share their bytes with the transient halves of the contacts, which are packed after their last use.
    PartTask *unsortedPartTasks = nullptr, *partTasks = nullptr;
    Arrival* arrivals = nullptr;
    Groups groups{};
    Velocity* groupVelocity = nullptr;  ///< By slot: what the groups solve with, while the world's sweep has its own.
    RefinedBody* refinedBodies = nullptr;
    GroupContact* groupContacts = nullptr;
    Arrival* groupArrivals = nullptr;
    RefinedJointData refinedJoints{};

    void takeSolverScratch(ScratchArena& scratch);
    void takeGraphScratch(ScratchArena& scratch);
    void takeRefinementScratch(ScratchArena& scratch);
    [[nodiscard]] StrayStage takeStrayScratch(ScratchArena& scratch, const Counter& strays,
                                              const Counter& levels) const;

    [[nodiscard]] const StepSettings* settings() const { return &storage->control()->settings; }
    [[nodiscard]] bool hasDormant() const { return bodies.dormant != nullptr; }
    /// The sweep that can run beside groups is the slower, so a step that may have none launches both. That does not
    /// pay if each substep is a launch.
    [[nodiscard]] bool hasBothSweeps() const { return refines && !sweepsJoints && !hasOtherMatter; }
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

/// The legs of characters and the wheels of vehicles, which add to the accelerations. It is a part of DetectRigid.
struct ControlRigid : RigidPhase {
    List<Candidate> candidates;
    ExternalAcceleration* accelerations;

    template <class Executor>
    void operator()(Executor& run) const;
};

/// The narrow phase: each pair's manifold, and what that demands of its bodies' rates.
struct CollideRigid : RigidPhase {
    template <class Executor>
    void operator()(Executor& run) const;
};

/// Which islands sleep, and the rate that each body needs.
struct AssessRigid : RigidPhase {
    template <class Executor>
    void operator()(Executor& run) const;
};

/// Sorts the bodies that need refinement, and their pairs and joints, into groups.
struct GroupRigid : RigidPhase {
    template <class Executor>
    void operator()(Executor& run) const;
};

/// Colours, and the contacts packed and warm started.
struct PrepareRigid : RigidPhase {
    template <class Executor>
    void operator()(Executor& run) const;
};

/// Readies the groups for their first substep.
struct BeginRefinement : RigidPhase {
    template <class Executor>
    void operator()(Executor& run) const;
};

/// One sweep over the joints that no group solves.
struct SweepJoints : RigidPhase {
    u32 substep;

    template <class Executor>
    void operator()(Executor& run) const;
};

/// One sweep over the contacts, and the bodies' motion. If nothing needs a turn between the substeps, one takes
/// several, and the others do nothing.
struct SubstepRigid : RigidPhase {
    u32 substep;

    template <class Executor>
    void operator()(Executor& run) const;
};

/// The same in a step that refines, with the groups' share of each substep.
struct SubstepWithGroups : RigidPhase {
    u32 substep;

    template <class Executor>
    void operator()(Executor& run) const;
};

/// The new transforms and sleep timers.
struct FinishRigid : RigidPhase {
    template <class Executor>
    void operator()(Executor& run) const;
};

/// What has begun or ceased to touch, and the blows.
struct ReportRigid : RigidPhase {
    template <class Executor>
    void operator()(Executor& run) const;
};

struct CommitRigid : RigidPhase {
    template <class Executor>
    void operator()(Executor& run) const;
};

}  // namespace scree
