#pragma once

// The fluids' share of a step, as tasks for the phases of pipeline/step.h.

#include "fluid/step/neighbours.h"
#include "fluid/step/solver/forces.h"
#include "fluid/step/walls/exchange.h"
#include "fluid/store/fluid_storage.h"
#include "pipeline/subsystem.h"

namespace scree::fluid {

/// The stages that a step needs only for some fluids.
struct Features {
    bool isMixed = false;  ///< They differ in density.
    bool isViscous = false, hasTension = false;

    friend bool operator==(const Features&, const Features&) = default;
};

/// The views that the phases share. The scratch lasts for the step.
struct FluidStepData {
    const FluidStorage* storage;
    Features features;
    ParticleArrays before, next;
    RecordIndex lastRecords;
    List<ProxyRecord> nextRecords;
    SolverStage solver;
    ParticleGrid grid;
    u32 *arrivals, *tags, *isWhole, *isReached;
    TreeStatistics* treeStatistics;

    [[nodiscard]] Control::Running& running() const { return solver.control->running; }
    [[nodiscard]] u32 chunks() const { return 1U << grid.bits; }
    [[nodiscard]] u32 leafCapacity() const { return solver.proxies.firstBodyMover() + storage->bodyProxies.capacity(); }
    [[nodiscard]] Count particles() const { return storage->particles.count(); }
    [[nodiscard]] Count movers() const {
        return {storage->movers.value(), leafCapacity() + solver.proxies.surfaces.all.pointCount};
    }
};

enum class Phase : std::uint8_t {
    Begin,    ///< The first substep's neighbours.
    Search,   ///< The tree of walls, waking, and the number of substeps.
    Observe,  ///< The proxies follow their owners.
    Solve,    ///< All the substeps of an interval, if one begins.
    Exert,    ///< The owners get their impulses.
    Sort      ///< The next interval's grid, beside the others' substep. The next Solve lists the neighbours.
};

struct FluidTask {
    Phase phase;
    const FluidStepData& data;
    const StepContext& step;
    u32 done = 0;  ///< The world's substeps so far.

    template <class Executor>
    void operator()(Executor& run) const;
};

}  // namespace scree::fluid
