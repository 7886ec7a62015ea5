#pragma once

// Islands are found afresh in every step, sleeping bodies included, so a touch wakes all of one at once. An island
// sleeps while none of its bodies has moved for a while and something fixed is holding it up.

#include "dynamics/solver_bodies.h"

namespace scree {

/// By slot. Only a root's last two fields count.
struct alignas(16) IslandLink {
    u32 parent;
    u32 disturbed;
    u32 stepsToWait;  ///< The most that any of the island's bodies has left.
    u32 supported;
};

struct Islands {
    IslandLink* links;

    /// Halves the path on the way. Parents only ever get lower, so a race leaves a longer path, never a wrong one.
    [[nodiscard]] SCREE_HD u32 rootOf(u32 slot) const {
        u32 parent = sharedLoad(links[slot].parent);
        while (parent != slot) {
            const u32 grandparent = sharedLoad(links[parent].parent);
            if (grandparent != parent) {
                sharedStore(links[slot].parent, grandparent);
            }
            slot = parent;
            parent = grandparent;
        }
        return slot;
    }

    SCREE_HD void join(u32 a, u32 b) const {
        do {
            a = rootOf(a);
            b = rootOf(b);
        } while (a != b && !sharedReplace(links[greater(a, b)].parent, greater(a, b), lesser(a, b)));
    }
};

SCREE_HD bool isStirring(const Velocity& velocity) {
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

    SCREE_HD void operator()(u32 slot) const { islands.links[slot] = {slot, 0, 0, 0}; }
};

/// For each pair: joins two dynamic bodies, or notes what a fixed one does to the other.
struct JoinIslands : SleepStage {
    static constexpr const char* kName = "join islands";
    const Manifold* manifolds;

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
        if (isStirring(bodies.velocity[fixed]) || bodies.surface[fixed].isBelt || bodies.previousSlot[fixed] == kNone) {
            sharedStore(link.disturbed, 1U);
        }
        if (totalOf(manifolds[pair].impulses.normal) > 0) {
            sharedStore(link.supported, 1U);
        }
    }
};

/// For each body: tells its island's root how long it must stay awake, and whether it is held up.
struct PollIslands : SleepStage {
    static constexpr const char* kName = "poll islands";
    const u32* worldWasEdited;

    SCREE_HD void operator()(u32 slot) const {
        const Rest rest = bodies.rest[slot];
        IslandLink& own = islands.links[slot];
        IslandLink& root = islands.links[islands.rootOf(slot)];
        // A neighbour that was removed shows only as a contact fewer.
        const bool lostContact = *worldWasEdited != 0 && graph.nodes[slot].degree != rest.contacts;
        const u32 wait = own.disturbed != 0 || lostContact
                             ? settings->stepsToSleep
                             : settings->stepsToSleep - lesser(rest.steps, settings->stepsToSleep);
        if (wait > sharedLoad(root.stepsToWait)) {
            sharedMax(root.stepsToWait, wait);
        }
        if (sharedLoad(own.supported) > sharedLoad(root.supported)) {
            sharedStore(root.supported, 1U);
        }
    }
};

/// For each body: takes over its island's clock, so that it stays awake for a while after the island splits.
struct DecideSleep : SleepStage {
    static constexpr const char* kName = "decide sleep";

    SCREE_HD void operator()(u32 slot) const {
        const IslandLink& root = islands.links[islands.rootOf(slot)];
        bodies.rest[slot].steps = root.supported != 0 ? settings->stepsToSleep - root.stepsToWait : 0;
        graph.nodes[slot].asleep = root.supported != 0 && root.stepsToWait == 0 ? 1 : 0;
    }
};

/// For each body, after the solve: restarts its clock if it has strayed. Going by distance instead of speed lets a
/// body that only trembles fall asleep.
struct TrackRest : SleepStage {
    static constexpr const char* kName = "track rest";
    const Displacement* displacement;
    u64* awakeCount;

    SCREE_HD void operator()(u32 slot) const {
        const Surface surface = bodies.surface[slot];
        const Node node = graph.nodes[slot];
        Rest rest = bodies.rest[slot];
        rest.linear += displacement[slot].linear;
        rest.angular += displacement[slot].angular;
        const float strayed = mad(length(rest.angular), length(surface.core) + surface.radius, length(rest.linear));
        if (strayed > tolerance::kRestShare * marginFor(smallest(surface.core) + surface.radius)) {
            rest = {Vec3(0), 0, Vec3(0), 0};
        } else {
            ++rest.steps;
        }
        rest.contacts = node.degree;
        bodies.rest[slot] = rest;
        const bool isAwake = surface.motion == Motion::Dynamic ? node.asleep == 0 : isStirring(bodies.velocity[slot]);
        if (isAwake) {
            tally(*awakeCount);
        }
    }
};

}  // namespace scree
