#pragma once

#include "fluid/particles.h"
#include "pipeline/subsystem.h"

namespace scree::fluid {

struct Fluid {
    FluidId id;
    std::shared_ptr<const FluidDef> def;  ///< Without its shape and its particles.
    u32 count = 0;
    u32 made = 0;  ///< The serial of its next particle.
};

/// `def` without its shape and its particles.
std::shared_ptr<const FluidDef> settingsOf(const FluidDef& def);

/// Particles on the host, in any order.
struct ParticleRows {
    std::vector<Place> places;
    std::vector<Flow> flows;

    /// They become the newest of the fluid with this place among all. There is one velocity, or one for each.
    void append(u32 place, Fluid& fluid, const ParticleSpace& space, std::span<const Float3> points,
                std::span<const Float3> velocities);
    /// The rows by their tags: fluid by fluid, and in the order in which they were made.
    [[nodiscard]] std::vector<u32> order() const;
};

/// An origin among the points, or the world's if that is near enough.
Vec3 originAmong(std::span<const Float3> points, float spacing);
/// The distance from the highest of the points to the lowest, unless those are stray drops.
float depthOf(std::span<const Float3> points, Float3 gravity);

/// All of a world's fluids between two steps.
struct FluidState final : SavedState {
    std::vector<Fluid> fluids;  ///< In the order of their ids.
    FluidId nextId;
    ParticleSpace space;
    Carryover carryover;
    ParticleRows rows;
    std::vector<ProxyRecord> records;

    /// Throws InputError, naming the cause, if the snapshot is not valid.
    static FluidState from(const Snapshot& snapshot);

    /// Takes out the fluids at these places, and numbers the others' particles from zero.
    void compact(const std::vector<bool>& isRemoved);
    [[nodiscard]] std::vector<ParticleState> particles() const;
    [[nodiscard]] std::vector<FluidDef> describe() const { return describe(rows.order()); }

    void addTo(Snapshot& snapshot, SaveDepth depth) const override;
    [[nodiscard]] std::size_t bytes() const override;

private:
    [[nodiscard]] std::vector<FluidDef> describe(std::span<const u32> order) const;
    void readCache(std::span<const std::byte> cache);
};

}  // namespace scree::fluid
