#pragma once

// Islands are found afresh in every step, among all bodies that are not dormant, so a touch wakes all of one at once.
// An island sleeps while its bodies have been at rest for a while and something fixed is holding it up.

#include "rigid/step/islands.h"
#include "rigid/step/refinement/joint_graph.h"

namespace scree {

struct SleepStage {
    BodyArrays bodies;
    Islands islands;
    ConstraintGraph graph;
    const StepSettings* settings;

    /// Whether a joint's end is on a kinematic body that moves.
    [[nodiscard]] SCREE_HD bool isDriver(const JointEnd& end) const {
        return end.slot != kNone && !end.isDynamic() && isMoving(bodies.velocity[end.slot]);
    }
};

struct BeginIslands : SleepStage {
    static constexpr const char* kName = "begin islands";

    SCREE_HD void operator()(u32 slot) const {
        const bool isPushed = bodies.acceleration != nullptr;
        islands.links[slot] = {.parent = slot,
                               .disturbed = isPushed ? bodies.acceleration[slot].wakes : 0,
                               .supported = isPushed ? bodies.acceleration[slot].isHeldUp : 0};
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
        const Joint& joint = joints.byEntry[index];
        if (!joints.holds(joint) || !joint.isDynamic()) {
            return;
        }
        const u32 moved = joint.dynamicSlot();
        const JointEnd& other = joint.a.isDynamic() ? joint.b : joint.a;
        if (other.isDynamic()) {
            islands.join(moved, other.slot);
        } else {
            relaxedStore(islands.links[moved].supported, 1U);
        }
        if (joint.isMotor != 0 || isDriver(other)) {
            relaxedStore(islands.links[moved].disturbed, 1U);
        }
    }
};

/// For each coupling.
struct JoinCoupled : SleepStage {
    static constexpr const char* kName = "join coupled";

    Joints joints;
    const Coupling* couplings;

    SCREE_HD void operator()(u32 index) const {
        const Joint& a = joints.byEntry[couplings[index].jointA];
        const Joint& b = joints.byEntry[couplings[index].jointB];
        if (!joints.holds(a) || !joints.holds(b) || bodies.isDormant(joints.slotOf(couplings[index]))) {
            return;
        }
        if (a.isDynamic() && b.isDynamic()) {
            islands.join(a.dynamicSlot(), b.dynamicSlot());
        } else if (isDriver(a.a) || isDriver(a.b) || isDriver(b.a) || isDriver(b.b)) {
            relaxedStore(islands.links[joints.slotOf(couplings[index])].disturbed, 1U);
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
        if (bodies.isDormant(slot)) {
            graph.nodes[slot].asleep = bodies.inverseMass[slot].linear > 0 ? 1 : 0;
            return;
        }
        const IslandLink& root = islands.links[islands.rootOf(slot)];
        const bool isCalm = root.supported != 0 && root.restless * tolerance::kBodiesPerRestless <= root.bodies;
        SleepTimer timer = bodies.sleepTimer[slot];
        timer.hold = max(max(root.hold, 1U) - 1, isCalm ? 0 : settings->stepsToSleep / 2) & SleepTimer::kLongestHold;
        timer.contacts = graph.nodes[slot].degree % 4096;
        timer.isInHeap = root.bodies > tolerance::kHeapBodies ? 1 : 0;
        nextTimers[slot] = timer;
        graph.nodes[slot].asleep = isCalm && root.hold == 0 ? 1 : 0;
    }
};

/// For each body, after the solve: restarts its timer if it has moved too far. Going by distance instead of speed lets
/// a body that only jitters fall asleep. One that leaves its place the same way again and again is not rocking but
/// travelling or turning, and keeps its whole island awake.
struct UpdateSleepTimers : SleepStage {
    static constexpr const char* kName = "update sleep timers";
    const Displacement* displacement;
    u64 *awakeCount, *settledCount;

    SCREE_HD void operator()(u32 slot) const {
        if (bodies.isDormant(slot)) {
            return;
        }
        const BodyShapeData shapeData = bodies.shapeData[slot];
        SleepTimer timer = bodies.sleepTimer[slot];
        const float size = shapeData.size();
        const float margin = marginFor(shapeData.halfThickness());
        const Twist shift = twistOf(loadWide(displacement[slot]));
        const Twist moved{shift.linear, shift.angular * size};
        timer.linear += moved.linear;
        timer.angular += shift.angular;
        const Twist drift{timer.linear, timer.angular * size};
        const bool runsOut = timer.steps + 1U == settings->stepsToSleep;
        timer.steps = min(timer.steps + 1U, settings->stepsToSleep) & SleepTimer::kMostSteps;

        const float distance = sizeOf(drift) / (tolerance::kRestShare * margin);
        const bool mayCreep = timer.isInHeap != 0 && timer.contacts > 0;
        if (distance > 1 || (runsOut && !mayCreep && distance > tolerance::kSteadyShare && isSteady(drift, moved))) {
            leavePlace(timer, drift);
        } else if (runsOut) {
            timer.streak = 0;
        }
        if (length(moved.linear) > tolerance::kFastMargins * margin * settings->timestep) {
            timer.hold = SleepTimer::kLongestHold;
        }
        const bool isAwake =
            shapeData.motion == Motion::Dynamic ? graph.nodes[slot].asleep == 0 : isMoving(bodies.velocity[slot]);
        // A character or a vehicle never settles, since only a step can tell that its ground has changed.
        const u32 deepest = SleepTimer::kSettled - (bodies.controllerOf(slot) == kNone ? 0 : 1);
        timer.stepsAsleep = (isAwake ? 0 : min(timer.stepsAsleep + 1U, deepest)) & 3U;
        bodies.sleepTimer[slot] = timer;
        if (isAwake) {
            tally(*awakeCount);
        }
        if (shapeData.motion != Motion::Static && timer.isSettled(settings->stepsToSleep)) {
            tally(*settledCount);
        }
    }

private:
    SCREE_HD static float sizeOf(Twist twist) { return length(twist.linear) + length(twist.angular); }

    SCREE_HD static void leavePlace(SleepTimer& timer, Twist drift) {
        const u32 way = timer.heading - 1U;
        const Vec3 axis = bitsOf(1U << way / 2 % 3) * (way % 2 == 1 ? 1.0F : -1.0F);
        const bool isWedged = timer.isInHeap != 0 && timer.contacts > tolerance::kCrowdContacts;
        const bool goesOn = !isWedged && (timer.heading == 0 || dot(select(way >= 6, drift.angular, drift.linear),
                                                                    axis) > 0.1F * sizeOf(drift));
        timer.streak = (goesOn ? min(timer.streak + 1U, SleepTimer::kTravelling) : 0) & 7U;
        timer.heading = headingOf(drift) & 15U;
        timer.hold = (timer.streak == SleepTimer::kTravelling ? SleepTimer::kLongestHold : timer.hold) &
                     SleepTimer::kLongestHold;
        timer.linear = timer.angular = Vec3(0);
        timer.steps = 0;
    }

    /// Whether the last step went the way of the whole drift, and about as fast as a steady speed or a steady
    /// acceleration would.
    [[nodiscard]] SCREE_HD bool isSteady(Twist drift, Twist moved) const {
        const float pace = sizeOf(moved) * static_cast<float>(settings->stepsToSleep) / sizeOf(drift);
        return pace > 0.8F && pace < 2.2F &&
               sizeOf(moved * (sizeOf(drift) / sizeOf(moved)) - drift) < 0.2F * sizeOf(drift);
    }

    /// From 1 to 12: the sense of the greatest of the six components.
    SCREE_HD static u32 headingOf(Twist drift) {
        const bool turns = largest(abs(drift.angular)) > largest(abs(drift.linear));
        const Vec3 v = select(turns, drift.angular, drift.linear);
        const float most = largest(abs(v));
        const u32 axis = abs(v.x) == most ? 0 : (abs(v.y) == most ? 1 : 2);
        return 1 + (turns ? 6 : 0) + 2 * axis + (largest(v) == most ? 1 : 0);
    }
};

}  // namespace scree
