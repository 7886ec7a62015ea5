#pragma once

// Islands are found afresh in every step, sleeping bodies included, so a touch wakes all of one at once. An island
// sleeps while its bodies have been at rest for a while and something fixed is holding it up.

#include "dynamics/solver_bodies.h"

namespace scree {

/// By slot. A root's last four fields speak for its whole island.
struct IslandLink {
    u32 parent;
    u32 disturbed;
    u32 bodies;
    u32 restless;
    u32 hold;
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
        } while (a != b && !sharedReplace(links[max(a, b)].parent, max(a, b), min(a, b)));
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

    SCREE_HD void operator()(u32 slot) const {
        islands.links[slot] = {.parent = slot, .disturbed = bodies.push == nullptr ? 0 : bodies.push[slot].wakes};
    }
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
        const bool lostContact = *worldWasEdited != 0 && graph.nodes[slot].degree % 4096 != rest.contacts;
        const u32 full = settings->stepsToSleep;
        const u32 hold = own.disturbed != 0 || lostContact ? full : min<u32>(rest.hold, full);
        if (hold > sharedLoad(root.hold)) {
            sharedMax(root.hold, hold);
        }
        sharedIncrement(root.bodies);
        if (rest.steps < full) {
            sharedIncrement(root.restless);
        }
        if (sharedLoad(own.supported) > sharedLoad(root.supported)) {
            sharedStore(root.supported, 1U);
        }
    }
};

/// For each body: takes over its island's wait, so that it stays awake for a while after the island splits.
struct DecideSleep : SleepStage {
    static constexpr const char* kName = "decide sleep";

    SCREE_HD void operator()(u32 slot) const {
        const IslandLink& root = islands.links[islands.rootOf(slot)];
        const bool isCalm = root.supported != 0 && root.restless * tolerance::kBodiesPerRestless <= root.bodies;
        bodies.rest[slot].hold =
            max(max(root.hold, 1U) - 1, isCalm ? 0 : settings->stepsToSleep / 2) & Rest::kLongestHold;
        graph.nodes[slot].asleep = isCalm && root.hold == 0 ? 1 : 0;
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
        const Displacement moved = displacement[slot];
        const float margin = marginFor(smallest(surface.core) + surface.radius);
        rest.linear += moved.linear;
        rest.angular += moved.angular;
        rest.steps = min(rest.steps + 1, settings->stepsToSleep);
        if (mad(length(rest.angular), length(surface.core) + surface.radius, length(rest.linear)) >
            tolerance::kRestShare * margin) {
            rest.linear = rest.angular = Vec3(0);
            rest.steps = 0;
        }
        if (length(moved.linear) > tolerance::kBriskMargins * margin * settings->timestep) {
            rest.hold = Rest::kLongestHold;
        }
        rest.contacts = node.degree % 4096;
        bodies.rest[slot] = rest;
        const bool isAwake = surface.motion == Motion::Dynamic ? node.asleep == 0 : isStirring(bodies.velocity[slot]);
        if (isAwake) {
            tally(*awakeCount);
        }
    }
};

}  // namespace scree
