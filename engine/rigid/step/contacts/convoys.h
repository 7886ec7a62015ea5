#pragma once

// A pair is kept if its bodies would touch when a third stops either one. In a convoy of small, fast bodies that makes
// each a partner of all that are ahead of it, although nothing may be near that could stop them. So the candidates
// within a convoy wait until the others are known, and those say how far each body's path may be upset. Only the
// candidates whose upsets could close their gap go on.

#include "collision/collider.h"
#include "spatial/grid_pairs.h"

namespace scree {

struct Convoys {
    /// Two bodies that travel together.
    struct Link {
        float gap;    ///< The least that they keep in the step, if neither is upset.
        float knock;  ///< By how much they would upset each other.
    };

    const Collider* colliders;
    List<Candidate> waiting;  ///< Its size is null in a world that is to have no convoys.
    Link* links;              ///< For each of those.
    /// By slot: the metres by which its travel may change in this step. Null until a step has had a convoy.
    AtomicMaximum* upsets;
    bool areKnown = false;  ///< The upsets are, and the stage is going through the waiting candidates.

    /// Whether the stage that prunes the candidates is to leave this one out.
    [[nodiscard]] SCREE_HD bool holdBack(u32 index, Candidate candidate, const Collider& a, const Collider& b) const {
        if (areKnown) {
            return !couldClose(index);
        }
        const float travel = min(squared(a.travel), squared(b.travel));
        const bool travelTogether = travel > 4 * squared(a.travel - b.travel) && waiting.size != nullptr &&
                                    travel > square(2 * max(a.radius, b.radius)) &&
                                    travel > square(2 * max(a.size(), b.size()));
        if (travelTogether) {
            waiting.append(candidate);
        }
        return travelTogether;
    }

    /// Notes a candidate that that stage has kept. Either body may be thrown back by the other.
    SCREE_HD void keep(Candidate candidate, const Collider& a, const Collider& b) const {
        if (upsets != nullptr && !areKnown) {
            const float upset = 2 * (length(a.travel) + length(b.travel) + (a.boundsPadding + b.boundsPadding));
            raise(candidate.first, upset);
            raise(candidate.second, upset);
        }
    }

    [[nodiscard]] SCREE_HD float upsetOf(u32 slot) const { return AtomicMaximum{relaxedLoad(upsets[slot].bits)}.get(); }
    [[nodiscard]] SCREE_HD bool couldClose(u32 index) const {
        return links[index].gap <= upsetOf(waiting[index].first) + upsetOf(waiting[index].second);
    }
    /// Returns whether it was lower.
    SCREE_HD bool raise(u32 slot, float upset) const {  // NOLINT(modernize-use-nodiscard)
        const bool isLower = upsetOf(slot) < upset;
        if (isLower) {
            upsets[slot].raise(upset);
        }
        return isLower;
    }
};

}  // namespace scree
