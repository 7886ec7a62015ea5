#pragma once

#include "deformable/step/step_arrays.h"
#include "pipeline/step_storage.h"

namespace scree::soft {

/// The deformables' domains and counters.
struct DeformableStorage {
    DeformableStorage(Memory& backendMemory, StepStorage& stepStorage) : memory(backendMemory), step(stepStorage) {}

    Memory& memory;
    StepStorage& step;
    const u32 firstCounter = step.counterCount();
    const Domain::Limit crowding{kMostPairs, "too many parts of deformables are in one place: a search takes at most " +
                                                 std::to_string(kMostPairs) + " pairs"};

    Columns<CacheArrays> cacheColumns{memory};

    Domain leaves{step}, proxies{step};
    Domain pairs{step, nullptr, crowding}, unevenPairs{step, nullptr, crowding};
    Domain bodyPairs{step, nullptr, crowding}, tests{step, nullptr, crowding};
    Domain candidates{step, nullptr, crowding}, bodyCandidates{step, nullptr, crowding};
    Domain contacts{step, &cacheColumns, crowding};

    Counter awakePoints{step}, unsettled{step}, substeps{step}, searches{step};
    Counter invalid{step, 0};  ///< One more than the index of an object that is no longer finite or within range.

    const u32 endOfCounters = step.counterCount();

    /// A first guess at what these need beside this many bodies.
    [[nodiscard]] Capacities guess(const DeformableArrays& all, u32 bodies, float scale) const {
        const double primitives = static_cast<double>(all.primitiveCount) * scale;
        Capacities guessed;
        guessed[leaves].rows = rowsFor(all.primitiveCount + bodies);
        guessed[proxies].rows = rowsFor(0);
        guessed[pairs].rows = rowsFor(12 * primitives);
        guessed[unevenPairs].rows = guessed[tests].rows = rowsFor(6 * primitives);
        guessed[bodyPairs].rows = rowsFor(2 * primitives);
        guessed[candidates].rows = rowsFor(2 * primitives);
        guessed[bodyCandidates].rows = rowsFor(primitives + all.anchorCount);
        guessed[contacts].rows = rowsFor(primitives + all.anchorCount);
        return guessed;
    }
};

}  // namespace scree::soft
