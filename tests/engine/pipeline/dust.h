#pragma once

// The smallest subsystem that uses the whole seam: grains that fall, and bounce at a height of zero. It finds out how
// many have landed only at the end of a step, so that its list overflows after everything else has been solved.

#include "pipeline/state_hash.h"
#include "pipeline/step_queue.h"

namespace scree::test {

struct Grain {
    float height, speed;
};

struct GrainArrays : ColumnSet {
    Grain* grain = column<Grain>(kStepped | kSaved);
};

struct CountGrains {
    static constexpr const char* kName = "count grains";
    u64* counter;
    u32 count;
    const u32* halted;

    SCREE_HD void operator()(u32 /*only*/) const { *counter = *halted != 0 ? 0 : count; }
};

struct DustSubstep {
    static constexpr const char* kName = "drop grains";
    Count count;
    const Grain* from;
    Grain* to;
    float gravity, time;

    SCREE_HD void operator()(u32 i) const {
        const float speed = mad(gravity, time, from[i].speed);
        to[i] = {mad(speed, time, from[i].height), speed};
    }

    template <class Executor>
    void operator()(Executor& run) const {
        run.forEach(count, *this);
    }
};

struct ListLanded {
    static constexpr const char* kName = "list landed";
    const Grain* grains;
    List<u32> landed;

    SCREE_HD void operator()(u32 i) const {
        if (grains[i].height < 0) {
            landed.append(i);
        }
    }
};

struct BounceLanded {
    static constexpr const char* kName = "bounce landed";
    Grain* grains;
    List<u32> landed;

    SCREE_HD void operator()(u32 i) const { grains[landed[i]] = {0, -grains[landed[i]].speed}; }
};

struct DustLanding {
    Count count;
    Grain* grains;
    List<u32> landed;

    template <class Executor>
    void operator()(Executor& run) const {
        run.forEach(count, ListLanded{grains, landed});
        run.forEach(landed.count(), BounceLanded{grains, landed});
    }
};

class Dust final : public Subsystem {
public:
    Dust(StepQueue& queue, const std::vector<Grain>& grains, u32 landedCapacity) : queue_(queue) {
        queue.add(*this, Matter::Fluids);
        Capacities capacities;
        capacities[grains_].rows = static_cast<u32>(grains.size());
        capacities[landed_].rows = landedCapacity;
        queue.reserve(capacities);
        memory_.write(columns_.view(queue.currentCopy()).grain, grains);
    }

    void detect(const StepContext& step) override {
        step.launch.forEach(1, CountGrains{grains_.value(), grains_.capacity(), step.halted});
    }

    void substep(const StepContext& step, u32 index) override {
        const PhysicsSettings& physics = step.config.physics;
        Grain* next = columns_.view(1 - step.lane).grain;
        step.launch(DustSubstep{grains_.count(), index == 0 ? columns_.view(step.lane).grain : next, next,
                                physics.gravity.y, physics.timestep / static_cast<float>(step.substeps)});
    }

    void finish(const StepContext& step) override {
        step.launch(
            DustLanding{grains_.count(), columns_.view(1 - step.lane).grain, landed_.takeList<u32>(step.scratch)});
    }

    void publish(FrameDraft& draft, u32 copy) override {
        const DustSubstep copying{
            {}, columns_.view(copy).grain, draft.addStream<Grain>("grains", count(), count()), 0, 0};
        draft.jobs.emplace_back([=, this](const Launcher& launch) { launch.forEach(count(), copying); });
    }

    void hash(StateHash& hash) override {
        queue_.awaitAll();
        for (const Grain grain : memory_.read(columns_.view(queue_.currentCopy()).grain, count())) {
            hash.add(grain.height);
            hash.add(grain.speed);
        }
    }

    std::shared_ptr<const SavedState> save(SaveDepth /*depth*/) override {
        queue_.awaitAll();
        return std::make_shared<Saved>(columns_.readSaved(queue_.currentCopy(), count()));
    }

    void rewind(const SavedState& state) override {
        queue_.finish();
        columns_.write(queue_.currentCopy(), dynamic_cast<const Saved&>(state).rows);
    }

    void restore(const Snapshot& /*snapshot*/) override {}  // A Snapshot has no place for dust.

private:
    struct Saved final : SavedState {
        explicit Saved(HostRows saved) : rows(std::move(saved)) {}
        void addTo(Snapshot& /*snapshot*/, SaveDepth /*depth*/) const override {}
        [[nodiscard]] std::size_t bytes() const override { return rows.block().size(); }

        HostRows rows;
    };

    [[nodiscard]] u32 count() const { return grains_.capacity(); }

    StepQueue& queue_;
    Memory& memory_ = queue_.backend().memory();
    Columns<GrainArrays> columns_{memory_};
    Domain grains_{queue_.storage(), &columns_};
    Domain landed_{queue_.storage()};
};

}  // namespace scree::test
