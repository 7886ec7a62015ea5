#pragma once

#include "pipeline/step_storage.h"
#include "rigid/step/contacts/pairs.h"
#include "rigid/step/controllers/controller_arrays.h"
#include "rigid/step/events/touches.h"
#include "rigid/step/rigid_control.h"

namespace scree {

inline constexpr u64 kMaxPairs = u64{1} << 25U;

/// The rigid bodies' tables, domains and counters. Declaring one here is all that it takes to have it reset in each
/// step, checked, reported and grown.
struct RigidStorage {
    RigidStorage(Memory& backendMemory, StepStorage& stepStorage, u32 threads)
        : memory(backendMemory), step(stepStorage), hostThreads(threads) {}

    Memory& memory;
    StepStorage& step;
    const u32 hostThreads;  ///< As WorldDef::threads, for large edits.
    const u32 firstCounter = step.counterCount();
    Buffer<RigidControl> controlBuffer{memory, std::vector<RigidControl>(1)};

    Columns<BodyArrays> bodyColumns{memory};
    Columns<PairArrays> pairColumns{memory};
    Columns<TouchArrays> touchColumns{memory};
    Columns<ControllerArrays> controllerColumns{memory};

    Domain bodies{step, &bodyColumns};
    Domain gridEntries{step};
    Domain crowdedEntries{step};
    Domain candidates{step, nullptr, {kMaxCandidates, tooCrowded()}};
    Domain convoyCandidates{step};
    Domain partCandidates{step, nullptr, {kMaxCandidates, tooCrowded()}};
    Domain longRuns{step};
    Domain pairs{step, &pairColumns, {kMaxPairs, tooCrowded()}};
    Domain touches{step, &touchColumns};
    Domain crossings{step};
    Domain controllers{step, &controllerColumns};
    Domain refinedBodies{step};
    Domain refinedItems{step};

    // These cannot pass the capacity of the list that they belong to.
    Counter slotSpans{step}, activeBodies{step}, listedBodies{step}, awakeBodies{step};
    Counter idleBodies{step};  ///< Those that are active, but static or settled.
    Counter unboundedBodies{step}, gridLevels{step}, strays{step}, unsearchedLevels{step};
    Counter triggerStrays{step}, triggerLevels{step};
    Counter partedCandidates{step}, partTasks{step}, merges{step};
    Counter batchesToSpread{step}, uncoloured{step}, contacts{step}, colours{step}, sharing{step};
    Counter sweptJoints{step};  ///< As `joints`, or zero if all of them sleep or are left to the groups.
    Counter joints{step}, couplings{step}, driven{step}, previousTouches{step}, events{step}, jointBreaks{step};
    Counter largeGroups{step}, smallGroups{step}, refinedPairs{step}, refinedContacts{step}, bodiesWithRates{step};

    // Each is zero, or has in its low half one more than the index in the id of a body that is past that limit.
    Counter tooFast{step}, tooSmall{step}, overloaded{step};

    // Anything but zero halts the step.
    Counter invalidBodies{step, 0}, wrongPlan{step, 0}, unplannedJoints{step, 0}, recalls{step, 0}, stalls{step, 0};

    const u32 endOfCounters = step.counterCount();

    /// A step has the stages for dormant bodies from the first time that it has any, so that its plan seldom changes.
    bool hasDormant = false;

    [[nodiscard]] RigidControl* control() const { return controlBuffer.data(); }
    /// Whether the step handles convex parts, BodyExtras, joints and material pairs. A world of primitives without any
    /// of those gets the same bits either way, and is faster without.
    [[nodiscard]] bool isDetailed() const { return bodies.hasOptionalColumns(); }
    /// Until a step has met parts, and grown their list, it has no stages for them.
    [[nodiscard]] bool hasPartPairs() const { return partCandidates.capacity() > 0 || longRuns.capacity() > 0; }
    [[nodiscard]] bool hasEvents() const { return touches.capacity() > 0; }

    /// Its count is that of the step that is running.
    [[nodiscard]] BodyArrays bodyView(u32 copy) const;
    /// The pairs of the last step that committed.
    [[nodiscard]] PairArrays lastPairs(u32 copy) const;

    /// A first guess at what a heap of this many bodies needs.
    [[nodiscard]] Capacities guess(u32 bodyCount, float scale) const;
    /// What these bodies need beyond that.
    [[nodiscard]] Capacities neededBy(std::span<const BodyDef> defs, float scale) const;
    [[nodiscard]] Capacities detailed() const;

private:
    static std::string tooCrowded();
};

}  // namespace scree
