#pragma once

#include "collision/collider.h"
#include "exec/tiled.h"
#include "rigid/step/solver/colouring.h"
#include "rigid/store/axis_locks.h"

namespace scree {

/// For Edge::priority.
SCREE_HD u32 priorityOf(const Collider& a, const Collider& b) {
    return scramble(scramble(a.order) + b.order);
}

/// A manifold as a flat patch: a centre, where friction acts, and points given along the normal's tangents.
template <class Real>
struct alignas(4 * sizeof(Real)) PatchOf {
    Vec3Of<Real> normal;  ///< From A to B.
    Real friction;
    Vec3Of<Real> armA;  ///< From each body's centre of mass to the patch's centre.
    Real inverseMassA;
    Vec3Of<Real> armB;
    Real inverseMassB;
    PerPointOf<Real> u, v;
    PerPointOf<Real> separation;  ///< When the manifold was made; kFar for an unused point.

    /// From B's centre.
    [[nodiscard]] SCREE_HD Vec3 point(u32 i, const Tangents& tangents) const {
        return mad(tangents.u, u[i], mad(tangents.v, v[i], armB));
    }
};
using Patch = PatchOf<float>;

/// What a contact applies to B in one substep.
struct alignas(16) Impulses {
    static constexpr u32 kImpact = 1U << kMaxPoints;  ///< The bodies began the step closing fast.
    /// They did so in the last step, whose impact may run on into this.
    static constexpr u32 kLastImpact = 2 * kImpact;
    static constexpr u32 kAnyImpact = kImpact | kLastImpact;

    PerPoint normal;
    float u, v, twist;
    u32 flags;  ///< A bit for each point that had a normal impulse in this step, and the flags above.

    [[nodiscard]] SCREE_HD Impulses scaledBy(float scale) const {
        return {{normal[0] * scale, normal[1] * scale, normal[2] * scale, normal[3] * scale},
                u * scale,
                v * scale,
                twist * scale,
                flags};
    }
};

/// A pair's manifold with the impulses that it starts from, before it has a colour.
struct alignas(16) PreparedContact {
    Patch patch;
    Impulses impulses;
};

/// A constraint's reference to one of its bodies: the slot, the role and the turn, packed into one word.
struct BodyLink {
    u32 bits;

    /// `turn` is the number of contacts of lower colour at that body: the version of its velocity to wait for.
    SCREE_HD static BodyLink of(u32 slot, Role role, u32 turn, bool endsSubstep = false) {
        return {slot | static_cast<u32>(role) << kSlotBits | turn << (kSlotBits + 2) | (endsSubstep ? 1U << 31U : 0)};
    }
    [[nodiscard]] SCREE_HD u32 slot() const { return bits & kSlotMask; }
    [[nodiscard]] SCREE_HD Role role() const { return static_cast<Role>(bits >> kSlotBits & 3U); }
    [[nodiscard]] SCREE_HD u32 turn() const { return bits >> (kSlotBits + 2) & 63U; }
    /// It has the body's last turn in the world's sweep, and no group moves that body.
    [[nodiscard]] SCREE_HD bool endsSubstep() const { return bits >> 31U != 0; }
};

/// Where a contact stands in the order of a sweep.
struct SweepPlace {
    u32 bits;

    /// `phase` is that of SweepOrder.
    SCREE_HD static SweepPlace of(u32 colour, u32 phase = 0) { return {colour | phase << 8U}; }
    [[nodiscard]] SCREE_HD u32 colour() const { return bits & 0xFFU; }
    [[nodiscard]] SCREE_HD u32 phase() const { return bits >> 8U; }
};

/// All that a sweep needs of a contact, but for its impulses.
struct alignas(16) Contact {
    using Real = float;
    static constexpr bool kMayHaveLocks = true;

    static constexpr u32 kKeepsColour = 1;  ///< Clear if a lower colour is free: it then chooses again next step.
    static constexpr u32 kOnConveyor = 2;
    static constexpr u32 kResistsRolling = 4;
    static constexpr u32 kRefined = 8;  ///< A group solves it, with colours of its own.
    static constexpr u32 kEmpty = 16;   ///< A group has had it earlier in the step, but has no manifold for it now.
    /// That body turns, and carries the other, so its arm follows the rider. An arm that stayed would send the rider
    /// off along a tangent in every step.
    static constexpr u32 kRidesOnA = 32;
    static constexpr u32 kRidesOnB = 64;
    static constexpr u32 kRebounds = 128;  ///< It has a Rebound.
    static constexpr u32 kOnMover = 256;   ///< One of its bodies is kinematic, and moves.
    static constexpr u32 kInactive = 512;  ///< See Edge::isInactive.
    static constexpr u32 kLockShift = 10;  ///< Above those lie the locks on A's travel, and then those on B's.

    BodyLink a, b;
    SweepPlace place;
    u32 flags;
    Patch patch;
    Symmetric inverseInertiaA, inverseInertiaB;

    [[nodiscard]] SCREE_HD bool rides() const { return (flags & (kRidesOnA | kRidesOnB)) != 0; }

    [[nodiscard]] SCREE_HD bool hasLocks() const { return flags >> kLockShift != 0; }
    [[nodiscard]] SCREE_HD AxisLocks locksOfA() const { return {flags >> kLockShift & 7U}; }
    [[nodiscard]] SCREE_HD AxisLocks locksOfB() const { return {flags >> (kLockShift + 3) & 7U}; }

    /// Moves the carrier's arm along with B's motion relative to A.
    SCREE_HD void followRider(Vec3 shift) {
        patch.armA += select((flags & kRidesOnA) != 0, shift, Vec3(0));
        patch.armB -= select((flags & kRidesOnB) != 0, shift, Vec3(0));
    }
};

/// For a contact in the world's sweep: the speed at which each point leaves if it strikes in this step, or zero.
struct alignas(16) Rebound {
    PerPoint speed;
};

/// Along u and v, and only for a contact with the flags for it.
struct alignas(16) SurfaceMotion {
    float conveyorU, conveyorV;  ///< B's conveyor velocity relative to A's, without the bodies' own motion.
    float leadU, leadV;          ///< How far a carrier's stored arm is ahead of the first substep's.
};

// A Contact is stored in two halves, so that the half which the next step does not need has no second copy.

struct alignas(16) CachedContact {
    BodyLink a, b;
    SweepPlace place;
    u32 flags;
    Vec3 normal;
    float friction;
    Vec3 armB;
    float inverseMassB;
    PerPoint u, v;
    PerPoint separation;
};

struct alignas(16) TransientContact {
    Vec3 armA;
    float inverseMassA;
    Symmetric inverseInertiaA, inverseInertiaB;
};

/// Whether the world's sweep has a body whose mass is split. No version orders the contacts of such a body.
enum class Sharing : u32 {
    None,
    InSweep,
    WithGroup,  ///< A group moves such a body.
};

/// This step's contacts, in the order of their phases. Those that sleep or are inactive come after `count`.
struct Contacts {
    Count count;
    Tiled<CachedContact> cached;
    Tiled<TransientContact> transient;
    Tiled<Impulses> impulses;
    Rebound* rebound;
    // These two are null unless the step is detailed, and only for a contact with Contact::kResistsRolling.
    Vec3* rolling;      ///< The angular impulse against rolling, on B, in one substep.
    float* rollingArm;  ///< The most that it can be, over the normal impulse.
    SurfaceMotion* surfaceMotion;
    float* stepImpulse;  ///< Along the normal, over the whole step. Null unless a body asks for events.

    template <Caching kCaching = Caching::Kept>
    [[nodiscard]] SCREE_HD Contact load(u32 index) const {
        const CachedContact c = cached.load<kCaching>(index);
        const TransientContact t = transient.load<kCaching>(index);
        return {c.a,
                c.b,
                c.place,
                c.flags,
                {c.normal, c.friction, t.armA, t.inverseMassA, c.armB, c.inverseMassB, c.u, c.v, c.separation},
                t.inverseInertiaA,
                t.inverseInertiaB};
    }

    template <Caching kCaching = Caching::Kept>
    SCREE_HD void store(u32 index, const Contact& c) const {
        const Patch& p = c.patch;
        cached.store<kCaching>(
            index, {c.a, c.b, c.place, c.flags, p.normal, p.friction, p.armB, p.inverseMassB, p.u, p.v, p.separation});
        transient.store<kCaching>(index, {p.armA, p.inverseMassA, c.inverseInertiaA, c.inverseInertiaB});
    }
};

}  // namespace scree
