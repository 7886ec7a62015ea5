#pragma once

#include "collision/collider.h"
#include "exec/tiled.h"
#include "rigid/step/solver/colouring.h"

namespace scree {

/// A manifold as a flat patch: a centre, where friction acts, and points given along the normal's tangents.
struct alignas(16) Patch {
    Vec3 normal;  ///< From A to B.
    float friction;
    Vec3 armA;  ///< From each body's centre of mass to the patch's centre.
    float inverseMassA;
    Vec3 armB;
    float inverseMassB;
    PerPoint u, v;
    PerPoint separation;  ///< At the step's start; kFar for an unused point.
};

/// What a contact applies to B in one substep.
struct alignas(16) Impulses {
    static constexpr u32 kImpact = 1U << kMaxPoints;  ///< The bodies began the step closing fast.
    static constexpr u32 kLastImpact =
        2 * kImpact;  ///< They did so in the last step, whose impact may run on into this.

    PerPoint normal;
    float u, v, twist;
    u32 pushedPoints;  ///< A bit for each point that had a normal impulse in this step, and the two flags above.
};

/// A pair's manifold with the impulses that it starts from, before it has a colour.
struct PreparedContact {
    Patch patch;
    Impulses impulses;
};

/// A constraint's reference to one of its bodies: the slot, the role and the turn, packed into one word.
struct BodyLink {
    u32 bits;

    /// `turn` is the number of contacts of lower colour at that body: the version of its velocity to wait for.
    SCREE_HD static BodyLink of(u32 slot, Role role, u32 turn) {
        return {slot | static_cast<u32>(role) << kSlotBits | turn << (kSlotBits + 2)};
    }
    [[nodiscard]] SCREE_HD u32 slot() const { return bits & kSlotMask; }
    [[nodiscard]] SCREE_HD Role role() const { return static_cast<Role>(bits >> kSlotBits & 3U); }
    [[nodiscard]] SCREE_HD u32 turn() const { return bits >> (kSlotBits + 2); }
};

/// All that a sweep needs of a contact, but for its impulses.
struct alignas(16) Contact {
    static constexpr u32 kKeepsColour = 1;  ///< Clear if a lower colour is free: it then chooses again next step.
    static constexpr u32 kOnConveyor = 2;

    BodyLink a, b;
    u32 colour;
    u32 flags;
    Patch patch;
    Symmetric inverseInertiaA, inverseInertiaB;
};

/// The speed at which a patch was separating at the step's start: at its centre, and per metre along u and v.
struct alignas(16) Approach {
    Vec3 opening;
    float restitution;
};

/// B's conveyor velocity relative to A's, along u and v, without the bodies' own motion.
struct alignas(8) ConveyorSpeed {
    float u, v;
};

// A Contact is stored in two halves, so that the half which the next step does not need has no second copy.

struct alignas(16) CachedContact {
    BodyLink a, b;
    u32 colour;
    u32 flags;
    Vec3 normal;
    float friction;
    Vec3 armB;
    float inverseMassB;
    PerPoint u, v;
};

struct alignas(16) TransientContact {
    Vec3 armA;
    float inverseMassA;
    PerPoint separation;
    Symmetric inverseInertiaA, inverseInertiaB;
};

/// This step's contacts, in the order of their colours. Those that sleep come after `count`.
struct Contacts {
    Count count;
    Tiled<CachedContact> cached;
    Tiled<TransientContact> transient;
    Tiled<Impulses> impulses;
    Approach* approach;
    ConveyorSpeed* conveyorSpeed;
    float* stepImpulse;  ///< Along the normal, over the whole step. Null unless a body asks for events.

    [[nodiscard]] SCREE_HD Contact load(u32 index) const {
        const CachedContact c = cached.load(index);
        const TransientContact t = transient.load(index);
        return {c.a,
                c.b,
                c.colour,
                c.flags,
                {c.normal, c.friction, t.armA, t.inverseMassA, c.armB, c.inverseMassB, c.u, c.v, t.separation},
                t.inverseInertiaA,
                t.inverseInertiaB};
    }

    SCREE_HD void store(u32 index, const Contact& c) const {
        const Patch& p = c.patch;
        cached.store(index, {c.a, c.b, c.colour, c.flags, p.normal, p.friction, p.armB, p.inverseMassB, p.u, p.v});
        transient.store(index, {p.armA, p.inverseMassA, p.separation, c.inverseInertiaA, c.inverseInertiaB});
    }
};

}  // namespace scree
