#pragma once

// Islands of bodies that touch or are jointed, by a union-find that many threads work on at once.

#include "exec/atomics.h"
#include "exec/math.h"

namespace scree {

/// By slot. In a root, the last four fields are totals for its whole island.
struct IslandLink {
    u32 parent;
    u32 disturbed;  ///< Something keeps this body awake in this step.
    u32 bodies;
    u32 restless;   ///< Bodies that have not been at rest for long enough.
    u32 hold;       ///< As SleepTimer::hold.
    u32 supported;  ///< It rests on, or is jointed to, something fixed.
};

/// `Link` has a `parent`, which starts as its own index.
template <class Link>
struct UnionFind {
    Link* links;

    /// Halves the path on the way. Parents only ever get lower, so a race leaves a longer path, never a wrong one.
    [[nodiscard]] SCREE_HD u32 rootOf(u32 slot) const {
        u32 parent = relaxedLoad(links[slot].parent);
        while (parent != slot) {
            const u32 grandparent = relaxedLoad(links[parent].parent);
            if (grandparent != parent) {
                relaxedStore(links[slot].parent, grandparent);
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
        } while (a != b && !compareAndSwap(links[max(a, b)].parent, max(a, b), min(a, b)));
    }
};

using Islands = UnionFind<IslandLink>;

}  // namespace scree
