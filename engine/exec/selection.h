#pragma once

#include "exec/list.h"

namespace scree {

SCREE_HD u32 selectedIndex(const u32* indices, u32 i) {
    return indices == nullptr ? i : indices[i];
}

/// A stage that is called with the indices in a Selection, and not with their places in it.
template <class Stage>
struct Selected : Stage {
    const u32* indices;

    SCREE_HD void operator()(u32 i) const { Stage::operator()(selectedIndex(indices, i)); }
    [[nodiscard]] SCREE_HD u32 phase(u32 i) const { return Stage::phase(selectedIndex(indices, i)); }
    [[nodiscard]] SCREE_HD auto begin(u32 i) const { return Stage::begin(selectedIndex(indices, i)); }
};

/// Some of the rows of a table.
struct Selection {
    Count count{};
    const u32* indices = nullptr;  ///< Null for the first `count` rows.

    SCREE_HD u32 operator[](u32 i) const { return selectedIndex(indices, i); }

    template <class Executor, class Stage>
    void forEach(Executor& run, const Stage& stage) const {
        run.forEach(count, Selected<Stage>{stage, indices});
    }
    /// The indices must be in the order of their colours.
    template <class Executor, class Stage>
    void sweep(Executor& run, const Stage& stage) const {
        run.sweep(count, Selected<Stage>{stage, indices});
    }
};

}  // namespace scree
