#pragma once

// The scratch of the fluids' step.

#include "exec/control_flow.h"
#include "exec/list.h"
#include "fluid/particles.h"
#include "fluid/smoothing_kernel.h"
#include "rigid/step/step_settings.h"

namespace scree::fluid {

/// Counts speeds in bins that are an eighth of an octave wide.
class SpeedHistogram {
public:
    SCREE_HD void add(float speed) {
        atomicIncrement(bins_[clamp(__builtin_bit_cast(u32, speed) >> kShift, kFirst, kFirst + kBins - 1) - kFirst]);
    }

    /// The speed that no more than this many are above, or zero.
    [[nodiscard]] SCREE_HD float exceededBy(u32 count) const {
        u32 bin = kBins;
        for (u32 above = 0; bin > 0 && above + bins_[bin - 1] <= count; --bin) {
            above += bins_[bin - 1];
        }
        return bin == 0 ? 0 : __builtin_bit_cast(float, ((kFirst + bin) << kShift) - (1U << (kShift - 1)));
    }

private:
    static constexpr u32 kShift = 20, kBins = 160;
    static constexpr u32 kFirst = __builtin_bit_cast(u32, 1.0F / 128) >> kShift;

    std::array<u32, kBins> bins_{};
};

/// How a step is divided. The fluids exchange forces with other matter once in an interval, which is a whole number of
/// the world's substeps and of their own.
struct Schedule {
    u32 stride;         ///< The world's substeps in an interval.
    u32 substeps;       ///< The fluids' own.
    float substep;      ///< Seconds.
    float toTravel;     ///< From m/s to spacings a substep.
    float toSpeed;      ///< And back.
    float toPressure;   ///< From the solver's multipliers to pascals.
    float diffusion;    ///< From Pa s to the solver's viscosity.
    float capillarity;  ///< From N/m to its tension.
    /// The share of a squeeze that a substep undoes. It makes the stiffness follow the rate that is needed, where the
    /// whole number of substeps would make it jump and stir the liquid.
    float recovery;
    u32 viscousIterations;
    float spectrum;  ///< A bound on the eigenvalues of the viscous operator.
};

/// The state that is not any one particle's.
struct Control {
    Mixture mixture;
    u32 particleCount = 0;
    Carryover carryover;

    // ---- Each step begins these afresh.
    struct Running {
        SpeedHistogram speeds, waves;
        AtomicMaximum wallSpeed;
        u32 isCoupled;  ///< Some particle may touch something that it can move.
        Rates rates;
        Schedule schedule;
        u64 sorting, sortingChunks, listing, sorted, twigs, pairs, walls;
        u32 substep, substeps, sort, sorts, viscousIteration;  ///< Of the loops.
        std::array<float, 2> chebyshevWeights;
    } running{};
};

/// Four neighbours' rows. A list is filled up with the particle's own, which adds no force.
struct alignas(16) NeighbourPack {
    std::array<u32, 4> rows;
};

/// The packs of 32 particles are interleaved, so that a warp loads them together.
struct NeighbourLists {
    static constexpr u32 kPacks = tuning::kMostNeighbours / 4, kLanes = 32;
    NeighbourPack* packs;
    u32* packCounts;

    [[nodiscard]] SCREE_HD NeighbourPack* firstOf(u32 particle) const {
        return packs + (std::size_t{particle / kLanes} * kPacks * kLanes + particle % kLanes);
    }
    [[nodiscard]] SCREE_HD u32& at(u32 particle, u32 entry) const {
        return firstOf(particle)[std::size_t{entry / 4} * kLanes].rows[entry % 4];
    }

    template <class Visit>
    SCREE_HD void forEach(u32 particle, const Visit& visit) const {
        const NeighbourPack* pack = firstOf(particle);
        SCREE_ROLLED
        for (u32 left = packCounts[particle]; left > 0; --left, pack += kLanes) {
            const NeighbourPack loaded = loadWide(*pack);
            SCREE_UNROLL
            for (const u32 row : loaded.rows) {
                visit(row);
            }
        }
    }
};

struct alignas(16) Vector {
    Vec3 value;
    float extra;
};

/// A particle's row of the pressure equations.
struct alignas(16) DensityRow {
    float error;     ///< The part of its density over that at rest, less one, that this substep is to undo.
    float gain;      ///< The pressure that an iteration adds for each unit of error.
    float start;     ///< The pressure that the substep began with.
    float pressure;  ///< Of the last iteration, before the momentum is added.
};

/// What all stages of the step read.
struct StepStage {
    Control* control;
    const StepSettings* settings;
    ParticleArrays sorted;  ///< The particles at the start of the substep, cell by cell.
    NeighbourLists neighbours;

    [[nodiscard]] SCREE_HD const ParticleSpace& space() const { return control->mixture.space; }
    [[nodiscard]] SCREE_HD const Schedule& schedule() const { return control->running.schedule; }
    [[nodiscard]] SCREE_HD const Liquid& liquidOf(const Place& place) const {
        return control->mixture.liquids[place.fluid()];
    }
};

}  // namespace scree::fluid
