#pragma once

// Islands are found afresh in every step, sleeping bodies included, so a touch wakes all of one at once. An island
// sleeps while its bodies have been at rest for a while and something fixed is holding it up.

#include "rigid/step/islands.h"
#include "rigid/step/solver/joint.h"

namespace scree {

SCREE_HD bool isMoving(const Velocity& velocity) {
    return squared(velocity.linear.value) + squared(velocity.angular.value) > 0;
}

struct SleepStage {
    BodyArrays bodies;
    Islands islands;
    ConstraintGraph graph;
    const StepSettings* settings;
};

struct BeginIslands : SleepStage {
    static constexpr const char* kName = "begin islands";

    SCREE_HD void operator()(u32 slot) const {
        islands.links[slot] = {.parent = slot,
                               .disturbed = bodies.acceleration == nullptr ? 0 : bodies.acceleration[slot].wakes};
    }
};

/// For each pair: joins two dynamic bodies, or notes what a fixed one does to the other.
struct JoinIslands : SleepStage {
    static constexpr const char* kName = "join islands";
    const PreparedContact* prepared;

    SCREE_HD void operator()(u32 pair) const {
        const Edge edge = graph.edges[pair];
        if (edge.colour == kIdle) {
            return;
        }
        const bool fixedA = graph.nodes[edge.slotA].role() == Role::Fixed;
        if (!fixedA && graph.nodes[edge.slotB].role() != Role::Fixed) {
            islands.join(edge.slotA, edge.slotB);
            return;
        }
        const u32 fixed = fixedA ? edge.slotA : edge.slotB;
        IslandLink& link = islands.links[fixedA ? edge.slotB : edge.slotA];
        if (isMoving(bodies.velocity[fixed]) || bodies.shapeData[fixed].isConveyor ||
            bodies.previousSlot[fixed] == kNone) {
            relaxedStore(link.disturbed, 1U);
        }
        if (totalOf(prepared[pair].impulses.normal) > 0) {
            relaxedStore(link.supported, 1U);
        }
    }
};

/// For each joint: as JoinIslands does for a contact.
struct JoinJointed : SleepStage {
    static constexpr const char* kName = "join jointed";

    Joints joints;

    SCREE_HD void operator()(u32 index) const {
        const Joint& joint = joints.byColour[index];
        const bool holds = joints.isBroken[joint.entry] == 0;
        const bool movesA = joint.a.turn != kNone;
        const u32 moved = movesA ? joint.a.slot : joint.b.slot;
        const u32 other = movesA ? joint.b.slot : joint.a.slot;
        if (movesA && joint.b.turn != kNone) {
            islands.join(moved, other);
        } else if (holds) {
            relaxedStore(islands.links[moved].supported, 1U);
            if (other != kNone && isMoving(bodies.velocity[other])) {
                relaxedStore(islands.links[moved].disturbed, 1U);
            }
        }
        if (holds && joint.isMotor != 0) {
            relaxedStore(islands.links[moved].disturbed, 1U);
        }
    }
};

/// For each body: tells its island's root how long it must stay awake, and whether it is held up.
struct PollIslands : SleepStage {
    static constexpr const char* kName = "poll islands";
    const u32* worldWasEdited;

    SCREE_HD void operator()(u32 slot) const {
        const SleepTimer sleepTimer = bodies.sleepTimer[slot];
        IslandLink& own = islands.links[slot];
        IslandLink& root = islands.links[islands.rootOf(slot)];
        // A removed neighbour can be detected only by a change in the number of contacts.
        const bool lostContact = *worldWasEdited != 0 && graph.nodes[slot].degree % 4096 != sleepTimer.contacts;
        const u32 full = settings->stepsToSleep;
        const u32 hold = own.disturbed != 0 || lostContact ? full : min<u32>(sleepTimer.hold, full);
        if (hold > relaxedLoad(root.hold)) {
            fetchMax(root.hold, hold);
        }
        atomicIncrement(root.bodies);
        if (sleepTimer.steps < full) {
            atomicIncrement(root.restless);
        }
        if (relaxedLoad(own.supported) > relaxedLoad(root.supported)) {
            relaxedStore(root.supported, 1U);
        }
    }
};

/// For each body: copies its island's SleepTimer::hold, so that it stays awake for a while after the island splits.
struct DecideSleep : SleepStage {
    static constexpr const char* kName = "decide sleep";
    SleepTimer* nextTimers;

    SCREE_HD void operator()(u32 slot) const {
        const IslandLink& root = islands.links[islands.rootOf(slot)];
        const bool isCalm = root.supported != 0 && root.restless * tolerance::kBodiesPerRestless <= root.bodies;
        SleepTimer timer = bodies.sleepTimer[slot];
        timer.hold = max(max(root.hold, 1U) - 1, isCalm ? 0 : settings->stepsToSleep / 2) & SleepTimer::kLongestHold;
        nextTimers[slot] = timer;
        graph.nodes[slot].asleep = isCalm && root.hold == 0 ? 1 : 0;
    }
};

/// For each body, after the solve: restarts its timer if it has moved too far. Going by distance instead of speed lets
/// a body that only jitters fall asleep.
struct UpdateSleepTimers : SleepStage {
    static constexpr const char* kName = "update sleep timers";
    const Displacement* displacement;
    u64* awakeCount;

    SCREE_HD void operator()(u32 slot) const {
        const BodyShapeData shapeData = bodies.shapeData[slot];
        const Node node = graph.nodes[slot];
        SleepTimer sleepTimer = bodies.sleepTimer[slot];
        const Displacement moved = displacement[slot];
        const float margin = marginFor(smallest(shapeData.core) + shapeData.radius);
        sleepTimer.linear += moved.linear;
        sleepTimer.angular += moved.angular;
        sleepTimer.steps = min(sleepTimer.steps + 1, settings->stepsToSleep);
        if (mad(length(sleepTimer.angular), length(shapeData.core) + shapeData.radius, length(sleepTimer.linear)) >
            tolerance::kRestShare * margin) {
            sleepTimer.linear = sleepTimer.angular = Vec3(0);
            sleepTimer.steps = 0;
        }
        if (length(moved.linear) > tolerance::kFastMargins * margin * settings->timestep) {
            sleepTimer.hold = SleepTimer::kLongestHold;
        }
        sleepTimer.contacts = node.degree % 4096;
        bodies.sleepTimer[slot] = sleepTimer;
        const bool isAwake = shapeData.motion == Motion::Dynamic ? node.asleep == 0 : isMoving(bodies.velocity[slot]);
        if (isAwake) {
            tally(*awakeCount);
        }
    }
};

}  // namespace scree
