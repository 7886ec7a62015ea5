#pragma once

#include "deformable/store/deformable_store.h"
#include "fluid/step/fluid_step.h"
#include "fluid/store/fluid_state.h"
#include "query/scene_queries.h"

namespace scree::fluid {

/// The fluids of a world, and the edits that World offers for them. Each edit checks its input, waits for the steps in
/// flight, and either does all that it says or changes nothing.
class FluidStore {
public:
    FluidStore(soft::DeformableStore& deformables, SceneQueries& queries, float bufferScale)
        : deformables_(deformables), queries_(queries), bufferScale_(bufferScale) {}

    std::vector<FluidId> add(std::span<const FluidDef> defs);
    void remove(std::span<const FluidId> ids);
    void change(FluidId id, const FluidDef& to);
    u32 pour(FluidId id, std::span<const Float3> places, Float3 velocity);
    u32 drain(const ShapeDef& shape, const Pose& pose);
    void blast(const Blast& blast);
    /// For when the deformables' points have been numbered anew.
    void forgetProxies();

    [[nodiscard]] FluidState save() const;
    /// Takes the memory that `install` needs for this state. That cannot fail.
    void prepare(const FluidState& state);
    void install(const FluidState& state);

    [[nodiscard]] std::optional<Bounds> widen(std::optional<Bounds> bounds) const;
    [[nodiscard]] const std::vector<Fluid>& all() const { return fluids_; }
    [[nodiscard]] u32 particleCount() const;
    [[nodiscard]] bool contains(FluidId id) const { return std::ranges::binary_search(fluids_, id, {}, &Fluid::id); }
    /// Throws InputError for a stale id.
    [[nodiscard]] u32 placeOf(FluidId id) const;
    [[nodiscard]] const ParticleSpace& space() const { return space_; }
    [[nodiscard]] const Features& features() const { return features_; }
    [[nodiscard]] const std::shared_ptr<const FrameFluids>& drawn() const { return drawn_; }
    [[nodiscard]] Control* control() const { return control_.data(); }
    /// The arrays as the queued steps will leave them.
    [[nodiscard]] ParticleArrays arrays() const { return storage_.particleColumns.view(queue_.currentCopy()); }
    [[nodiscard]] const FluidStorage& storage() const { return storage_; }
    [[nodiscard]] RigidStore& rigid() const { return deformables_.rigid(); }
    [[nodiscard]] StepQueue& queue() const { return queue_; }

private:
    /// Those of the places that nothing takes, nor any of the particles that are about to be added.
    [[nodiscard]] std::vector<Float3> vacantAmong(std::vector<Float3> places, const FluidDef& def,
                                                  const ParticleSpace& space, std::span<const Place> coming);
    void reserve(std::size_t particles, std::size_t records);
    /// Puts rows after the present ones. `fluids` counts both.
    void append(const ParticleRows& rows, std::vector<Fluid> fluids, const ParticleSpace& space);
    /// The same, where there is room for them.
    void write(const ParticleRows& rows, std::vector<Fluid> fluids, const ParticleSpace& space);
    void sendCount();
    void sendFluids();

    soft::DeformableStore& deformables_;
    SceneQueries& queries_;
    float bufferScale_;
    StepQueue& queue_ = deformables_.queue();
    Backend& backend_ = queue_.backend();
    FluidStorage storage_{backend_.memory(), queue_.storage()};
    Buffer<Control> control_{backend_.memory()};
    ResultCollector collector_{backend_};

    std::vector<Fluid> fluids_;
    FluidId nextId_;
    ParticleSpace space_;
    Features features_;
    std::shared_ptr<const FrameFluids> drawn_;
};

}  // namespace scree::fluid
