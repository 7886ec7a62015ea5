#include "exec/instantiate.h"
#include "rigid/step/active_bodies.h"
#include "rigid/step/contacts/bounds.h"
#include "rigid/step/phases/find_pairs.h"
#include "spatial/crowds.h"

namespace scree {

// These are in control.cpp, which alone has the task's definition.
extern template void runTask(CpuExecutor&, const ControlRigid&);
extern template void runTask(DryRunExecutor&, const ControlRigid&);
extern template void runTask(KernelQueue&, const ControlRigid&);

namespace {

/// The sections of the detect phase, and the scratch that they share.
template <class Executor>
class Detection {
public:
    Detection(Executor& run, RigidStepData& data, const StepContext& step) : run_(run), data_(data), step_(step) {}

    void begin() const {
        run_.once(BeginRigidStep{storage_.control(),
                                 step_.halted,
                                 data_.refines,
                                 storage_.bodies.value(),
                                 storage_.slotSpans.value(),
                                 storage_.previousTouches.value(),
                                 storage_.wrongPlan.value(),
                                 storage_.recalls.value(),
                                 storage_.joints.value(),
                                 {storage_.couplings.value(), data_.mechanisms.couplingCount.capacity},
                                 {storage_.driven.value(), data_.driven.count.capacity}});
    }

    void listActiveBodies() {
        active_ = data_.listed = {data_.bodies.count};
        if (!data_.hasDormant()) {
            return;
        }
        const u32 capacity = storage_.bodies.capacity();
        const u32 words = capacity / DormantSet::kSlotsPerWord + 1;
        listed_ = {storage_.bodies.take<u32>(scratch_), storage_.listedBodies.value(), capacity};
        isListed_ = scratch_.take<u32>(words);
        const List<u32> active{listed_.items, storage_.activeBodies.value(), capacity};
        run_.forEach(Count{storage_.slotSpans.value(), words}, ListActiveBodies{data_.bodies, active, isListed_});
        run_.once(CopyCount{active.size, listed_.size});
        active_ = {active.count(), active.items};
        data_.listed = {listed_.count(), listed_.items};
    }

    void gatherAccelerations() {
        if (!data_.hasForces && !storage_.isDetailed()) {
            return;
        }
        data_.bodies.acceleration = accelerations_ = storage_.bodies.take<ExternalAcceleration>(scratch_);
        active_.forEach(
            run_, GatherAccelerations{data_.bodies, &storage_.control()->forces, data_.settings(), accelerations_});
        if (data_.driven.count.capacity > 0) {
            run_.forEach(data_.driven.count, AddDrives{data_.driven, accelerations_});
        }
    }

    void findPairsOfBodies() const {
        data_.colliders = storage_.bodies.take<Collider>(scratch_);
        data_.grid = Grid::take(scratch_, active_.count,
                                {nullptr, storage_.gridEntries.value(), storage_.gridEntries.capacity()},
                                storage_.unboundedBodies.value(), storage_.gridLevels.value());
        const ScratchArena::Scope scope(scratch_);
        Grid grid = data_.grid;
        grid.takeEntries(scratch_);
        run_.forEach(active_.count,
                     ComputeBounds{data_.bodies, data_.controllers.controller, active_, data_.settings(),
                                   data_.colliders, grid, storage_.invalidBodies.value(), storage_.idleBodies.value()});
        sortIntoCells(run_, scratch_, grid);

        run_.section("Pairs");
        const List<Candidate> candidates = storage_.candidates.takeList<Candidate>(scratch_);
        const PairSearch search{grid, candidates, storage_.crowdedEntries.value()};
        findCandidates(run_, search, [&](const auto&... jobs) { sideBySide(run_, {data_, step_}, {jobs...}); });
        findCandidatesInCrowds(run_, scratch_, search, storage_.crowdedEntries.capacity(),
                               ObbOfBody{data_.colliders, data_.bodies});
        if (data_.hasDormant()) {
            enlistDormant(candidates);
        }
        findPairs(run_, {data_, step_}, candidates);
        if (data_.hasDormant() && step_.config.physics.sleep) {
            run_.forEach(data_.nextPairs.count,
                         RecallPaired{data_.bodies, data_.nextPairs.key, storage_.recalls.value()});
        }
        if (storage_.controllers.capacity() > 0) {
            step_.launch(ControlRigid{{data_, step_}, candidates, accelerations_});
        }
    }

private:
    void enlistDormant(const List<Candidate>& candidates) const {
        const EnlistingStage stage{data_.bodies, data_.settings(), listed_, isListed_, data_.colliders, accelerations_};
        run_.forEach(active_.count, PairWithDormant{stage, data_.grid.boxes, candidates});
        if (data_.hasJoints()) {
            data_.activeJoints.forEach(run_, EnlistJointEnds{stage, data_.joints});
        }
    }

    Executor& run_;
    RigidStepData& data_;
    const StepContext& step_;
    const RigidStorage& storage_ = *data_.storage;
    ScratchArena& scratch_ = step_.scratch;
    Selection active_;
    List<u32> listed_;
    u32* isListed_ = nullptr;
    ExternalAcceleration* accelerations_ = nullptr;
};

}  // namespace

template <class Executor>
void DetectRigid::operator()(Executor& run) const {
    Detection<Executor> detection(run, data, step);
    run.section("Grid");
    detection.begin();
    detection.listActiveBodies();
    detection.gatherAccelerations();
    detection.findPairsOfBodies();
}

SCREE_INSTANTIATE(DetectRigid);

}  // namespace scree
