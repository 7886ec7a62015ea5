#include "exec/instantiate.h"
#include "fluid/step/fluid_step.h"
#include "fluid/step/schedule.h"
#include "fluid/step/solver/advection.h"
#include "fluid/step/solver/pressure.h"
#include "fluid/step/solver/tension.h"
#include "fluid/step/solver/viscosity.h"
#include "fluid/step/solver/wet_faces.h"

namespace scree {
namespace fluid {
namespace {

template <class Executor>
class FluidPhases {
public:
    FluidPhases(Executor& run, const FluidTask& task)
        : run_(run), data_(task.data), step_(task.step), done_(task.done) {}

    void begin() const {
        run_.section("Neighbours");
        run_.once(BeginFluids{stage_.control, step_.halted, storage_.particles.value(), data_.chunks()});
        run_.forEach(data_.chunks() * (Chunk::kCells + 1), ClearWords{data_.grid.counts->words.data()});
        sort(true);
        listNeighbours(running_.sorting);
    }

    void search() const {
        const ScratchArena::Scope scope(step_.scratch);
        const Proxies& proxies = stage_.proxies;
        auto* boxes = step_.scratch.template take<TreeBox>(data_.leafCapacity());
        const SurveyStage survey{stage_, data_.isReached};
        run_.section("Fluid walls");
        proxies.world.listed.forEach(run_, ListBodies{proxies.world.bodies, proxies.slots});
        run_.forEach(data_.leafCapacity(), BoxWalls{stage_, data_.particles(), boxes, survey.isReached});
        BuildBoxTree(boxes, data_.leafCapacity(), stage_.tree, data_.treeStatistics, step_.scratch)(run_);
        run_.forEach(stage_.tree.firstLeaf / TreeStage::kLeavesOfTwig, NumberTwigs{stage_});
        run_.forEach(data_.particles(), SurveyParticles{survey});
        run_.forEach(data_.leafCapacity(), WakeWalls{survey});

        const RecordIndex& index = data_.lastRecords;
        run_.once(ChooseSubsteps{stage_, data_.particles(), storage_.movers.value(), storage_.substeps.value()});
        run_.forEach(index.size, ClearWords{index.byOwner});
        run_.forEach(Count{&stage_.control->carryover.records, storage_.records.capacity()}, IndexRecords{index});
    }

    void observe() const {
        run_.section("Fluid walls");
        run_.forEach(
            data_.movers(),
            FollowOwners{{stage_, done_}, data_.lastRecords, data_.nextRecords, data_.isReached, data_.isWhole});
    }

    void solve() const {
        if (done_ > 0) {
            run_.section("Neighbours");
            listNeighbours(running_.listing);
        }
        run_.section("Fluid solve");
        run_.loop({&running_.substep, &running_.substeps}, [&] {
            findWalls();
            applyForces();
            solvePressure();
            measureWetFaces();
            move();
            sort(false);
            listNeighbours(running_.sorting);
        });
    }

    void exert() const {
        run_.section("Fluid walls");
        run_.forEach(data_.movers(), PushOwners{{stage_, done_}, data_.chunks()});
    }

    void sortAhead() const {
        run_.section("Neighbours");
        if (done_ + 1 < step_.substeps) {
            run_.loop({&running_.sort, &running_.sorts}, [&] { sort(false); });
        }
    }

private:
    void sort(bool beginsStep) const {
        const SortStage stage{stage_, data_.grid, beginsStep ? data_.before : data_.next, data_.arrivals, data_.tags};
        const Count particles{&running_.sorting, storage_.particles.capacity()};
        run_.forEach(particles, CountCells{stage});
        run_.forEach(Count{&running_.sortingChunks, data_.chunks()}, PlaceCells{stage});
        run_.forEach(particles, ScatterTags{stage});
        run_.forEach(particles, SortParticles{stage, beginsStep});
    }

    void listNeighbours(const u64& count) const {
        run_.forEach(Count{&count, storage_.particles.capacity()}, ListNeighbours{{stage_, data_.grid}});
    }

    void findWalls() const {
        for (u32 first = stage_.tree.firstLeaf; first > 2; first /= FitWalls::kWidth) {
            run_.forEachGroup(max(first / FitWalls::kWidth, 1U), FitWalls{{stage_}, data_.isWhole, first});
        }
        run_.forEach(data_.particles(), PairWithTwigs{stage_});
        run_.forEach(stage_.twigs.count(), PairWithWalls{stage_});
        run_.forEach(stage_.pairs.count(), ProbeWalls{stage_});
        run_.forEach(Count{&running_.walls, stage_.wallCapacity}, LinkWalls{stage_});
        run_.forEach(data_.particles(), ChooseWalls{stage_});
        if (const u32 points = stage_.proxies.surfaces.all.pointCount; points > 0) {
            run_.forEach(points, LendInertia{stage_});
        }
    }

    void applyForces() const {
        data_.features.isMixed ? run_.forEach(data_.particles(), MeasureDensity<true>{stage_})
                               : run_.forEach(data_.particles(), MeasureDensity<false>{stage_});
        if (data_.features.hasTension) {
            run_.forEach(data_.particles(), FindSurface{{stage_}});
            run_.forEach(data_.particles(), ApplyTension{{stage_}});
            run_.forEach(data_.particles(), SumTension{{stage_}});
            run_.forEach(data_.particles(), BalanceTension{{stage_}});
        }
        if (data_.features.isViscous) {
            run_.loop({&running_.viscousIteration, &running_.schedule.viscousIterations},
                      [&] { run_.forEach(data_.particles(), RelaxViscosity{{stage_}}); });
            run_.forEach(data_.particles(), FinishViscosity{{stage_}});
        }
    }

    void solvePressure() const {
        for (u32 i = 1; i <= tuning::kIterations; ++i) {
            const float momentum = i < tuning::kIterations ? tuning::kMomentum : 0;
            run_.forEach(data_.particles(), RelaxPressure{stage_, i == 1, data_.features.isViscous, momentum});
            run_.forEach(data_.particles(), ApplyPressure{stage_});
        }
    }

    void measureWetFaces() const {
        run_.forEach(data_.particles(), MeasureWetFaces{stage_});
        if (const u32 points = stage_.proxies.surfaces.all.pointCount; points > 0) {
            run_.forEach(points, SumWetPoints{stage_});
        }
    }

    void move() const {
        const AdvectionStage stage{stage_};
        const auto markOf = [](const Domain& domain) { return ListMark{domain.value(), domain.capacity()}; };
        run_.forEach(data_.particles(), SteerParticles{stage});
        run_.forEach(stage_.pairs.count(), StopAtWalls{stage});
        run_.forEach(data_.particles(), MoveParticles{stage, data_.next});
        run_.forEach(data_.movers(), MoveProxies{{stage_, done_},
                                                 markOf(storage_.twigs),
                                                 markOf(storage_.pairs),
                                                 markOf(storage_.walls),
                                                 data_.chunks()});
    }

    Executor& run_;
    const FluidStepData& data_;
    const StepContext& step_;
    u32 done_;
    const FluidStorage& storage_ = *data_.storage;
    const SolverStage& stage_ = data_.solver;
    Control::Running& running_ = data_.running();
};

}  // namespace

template <class Executor>
void FluidTask::operator()(Executor& run) const {
    const FluidPhases<Executor> phases(run, *this);
    switch (phase) {
        case Phase::Begin:
            return phases.begin();
        case Phase::Search:
            return phases.search();
        case Phase::Observe:
            return phases.observe();
        case Phase::Solve:
            return phases.solve();
        case Phase::Exert:
            return phases.exert();
        case Phase::Sort:
            return phases.sortAhead();
    }
}

}  // namespace fluid

SCREE_INSTANTIATE(fluid::FluidTask);
SCREE_INSTANTIATE(ForEach<fluid::CommitFluids>);

}  // namespace scree
