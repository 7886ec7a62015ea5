#pragma once

#include "collision/collider.h"
#include "dynamics/colouring.h"
#include "exec/tiled.h"

namespace scree {

/// A manifold as a flat patch: a centre, where friction acts, and points given along the normal's tangents.
struct alignas(16) Patch {
    Vec3 normal;  ///< From A to B.
    float friction;
    Vec3 armA;  ///< From each body to the centre.
    float inverseMassA;
    Vec3 armB;
    float inverseMassB;
    PerPoint u, v;
    PerPoint separation;  ///< At the step's start; kFar for an unused point.
};

/// What a contact applies to B in one substep.
struct alignas(16) Impulses {
    static constexpr u32 kStruck = 1U << kMaxPoints;  ///< The bodies began the step closing fast.
    static constexpr u32 kWasStruck = 2 * kStruck;  ///< The step before. A blow at its very end runs on into this one.

    PerPoint normal;
    float u, v, twist;
    u32 pushedPoints;  ///< A bit for each point that has pushed in this step, and those two.
};

struct Manifold {
    Patch patch;
    Impulses impulses;
};

/// How a constraint reaches one of its bodies.
struct BodyLink {
    u32 bits;

    /// `turn` is the number of lower colours at that body.
    SCREE_HD static BodyLink of(u32 slot, Role role, u32 turn) {
        return {slot | static_cast<u32>(role) << kSlotBits | turn << (kSlotBits + 2)};
    }
    [[nodiscard]] SCREE_HD u32 slot() const { return bits & kSlotMask; }
    [[nodiscard]] SCREE_HD Role role() const { return static_cast<Role>(bits >> kSlotBits & 3U); }
    [[nodiscard]] SCREE_HD u32 turn() const { return bits >> (kSlotBits + 2); }
};

struct alignas(16) Contact {
    static constexpr u32 kKeepsColour = 1;  ///< Not if a lower colour is free: then it chooses again next step.
    static constexpr u32 kOnBelt = 2;

    BodyLink a, b;
    u32 colour;
    u32 flags;
    Patch patch;
    Symmetric inverseInertiaA, inverseInertiaB;
};

/// The speed at which a patch was opening at the step's start: at its centre, and per metre along u and v.
struct alignas(16) Approach {
    Vec3 opening;
    float restitution;
};

/// How fast B's surface runs over A's, along u and v, apart from the bodies' own motion.
struct alignas(8) BeltSpeed {
    float u, v;
};

struct Contacts {
    Manifold* manifolds;  ///< By pair.
    // By colour. These last until the next step has taken over their impulses.
    Tiled<Contact> packed;
    Tiled<Impulses> impulses;
    Approach* approach;
    BeltSpeed* beltSpeed;
    u32* placeOfPair;  ///< From a pair's index to its place above, or kNone.
    u64* packedCount;
    u32* colourCount;
    u32* neededBoost;
    float* stepImpulse;  ///< By place: along the normal, over the whole step. Null unless a body asks for events.

    [[nodiscard]] SCREE_HD Count count(u32 capacity) const { return {packedCount, capacity}; }
};

}  // namespace scree
