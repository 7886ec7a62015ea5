#pragma once

// The world's substep, and one manifold a step, suit bodies of ordinary size and speed. Any other body is refined: it
// takes shorter substeps, and makes its manifolds again during the step. Its contacts and joints say what they demand,
// and from that it gets a rate. Only the body's own surroundings count, never the device or the rest of the world.

#include "exec/atomics.h"

namespace scree {

/// Two powers of two, each kept as one bit, so that the finest of several rates is the union of their bits.
struct Rate {
    static constexpr u32 kLevelBits = 8;
    static constexpr u32 kMaxManifoldLevel = 13;
    u32 bits = 0;  ///< Zero for a body that needs no refinement.

    SCREE_HD static Rate of(u32 level, u32 manifoldLevel) { return {1U << level | 1U << (kLevelBits + manifoldLevel)}; }

    [[nodiscard]] SCREE_HD bool isSet() const { return bits != 0; }
    /// Doublings of the world's substeps.
    [[nodiscard]] SCREE_HD u32 level() const { return bitWidth(bits & ((1U << kLevelBits) - 1)) - 1; }
    /// Doublings of the manifolds in a step.
    [[nodiscard]] SCREE_HD u32 manifoldLevel() const { return bitWidth(bits >> kLevelBits) - 1; }
};

/// By slot. Errors fall with the square of a time, so demands are squares too: 4 asks for half the time.
struct alignas(8) Demand {
    static constexpr u32 kBounces = 1;  ///< It is refined for a bounce.
    /// It hangs in a taut chain of contacts, whose swing a manifold that lagged at all would feed. It takes one a
    /// substep.
    static constexpr u32 kPulled = 2;
    static constexpr u32 kStirred = 4, kInHeap = 8, kLiesFlat = 16;  ///< See Support.

    AtomicMaximum load;       ///< The speed that its most loaded contact gives it in a substep, but for impacts.
    AtomicMaximum flatLoad;   ///< The same among those where it lies flat.
    AtomicMaximum sag;        ///< For substeps, so that a load does not squeeze its contacts or stretch its joints.
    AtomicMaximum swing;      ///< For substeps, so that they resolve a spring or a taut rope.
    AtomicMaximum pileUp;     ///< For substeps, so that those behind it do not drive it into what it strikes.
    AtomicMaximum manifolds;  ///< For manifolds in a step. Anything above zero has the body refined.
    AtomicMaximum heavierBy;  ///< The most of its Supports.
    u32 isJointed = 0;
    u32 flags = 0;
    Rate rate;

    SCREE_HD void set(u32 more) { fetchOr(flags, more); }
    [[nodiscard]] SCREE_HD bool has(u32 flag) const { return (flags & flag) != 0; }
};

/// The halvings of a time that bring a demand down to 1.
SCREE_HD u32 levelFor(float demand, u32 most) {
    u32 level = 0;
    for (; level < most && demand > 1; ++level) {
        demand *= 0.25F;
    }
    return level;
}

}  // namespace scree
