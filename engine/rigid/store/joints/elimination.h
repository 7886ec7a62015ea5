#pragma once

// Orders the nodes of a graph for a sparse Cholesky factorisation.

#include <optional>
#include <set>
#include <vector>

#include "exec/portable.h"

namespace scree {

struct Elimination {
    struct Step {
        u32 node, round;
        std::vector<u32>
            later;  ///< Its neighbours when its turn comes, which include those that earlier steps have added.
    };

    std::vector<Step> steps;  ///< In the order of their rounds.

    /// Each round takes nodes of nearly the least degree that do not neighbour each other. A chain of n nodes so takes
    /// log n rounds, and a tree adds few neighbours. Empty if the work would pass `mostUpdates` products of blocks.
    static std::optional<Elimination> of(std::vector<std::set<u32>> neighbours, u64 mostUpdates);
};

}  // namespace scree
