#include "rigid/rigid_subsystem.h"

#include "pipeline/state_hash.h"
#include "rigid/store/edit_stages.h"
#include "rigid/store/invariants.h"

namespace scree {

void RigidSubsystem::detect(const StepContext& step) {
    const u32 next = 1 - step.lane;
    const bool hasOtherMatter = std::ranges::count_if(queue_.subsystems(), &Subsystem::isPresent) > 1;
    data_ = {.storage = &storage_,
             .bodies = storage_.bodyView(step.lane),
             .nextBodies = storage_.bodyView(next),
             .pairs = storage_.lastPairs(step.lane),
             .nextPairs = storage_.pairColumns.view(next),
             .controllers = storage_.controllerColumns.view(step.lane),
             .materials = store_.materials().view(),
             .refines = refines_,
             .hasOtherMatter = hasOtherMatter,
             .hasForces = store_.hasForces() || hasOtherMatter,
             .mirror = mirror_.target(step.lane)};
    data_.nextPairs.count = storage_.pairs.count();
    if (const JointBatch* batch = store_.joints().batch()) {
        data_.joints = batch->view(step.lane);
        data_.nextJoints = batch->view(next);
        data_.joints.count.value = data_.nextJoints.count.value = storage_.joints.value();
        data_.activeJoints = {data_.joints.count, batch->active()};
        data_.mechanisms = batch->graph();
        data_.mechanisms.couplingCount.value = storage_.couplings.value();
        data_.sweepsJoints = sweepsJoints_;
        data_.jointedPairs = batch->jointedPairs(step.lane);
        data_.jointBreaks = batch->breaks(step.lane, storage_.jointBreaks.value());
    }
    if (const DrivenBodies* driven = store_.driven()) {
        data_.driven = driven->view(storage_.driven.value());
    }
    step.launch(DetectRigid{{data_, step}});
}

void RigidSubsystem::prepare(const StepContext& step) {
    data_.takeSolverScratch(step.scratch);
    std::optional<ScratchArena::Scope> onlyThisPhase;
    if (refines_) {
        data_.takeRefinementScratch(step.scratch);
    } else {
        onlyThisPhase.emplace(step.scratch);
    }
    data_.takeGraphScratch(step.scratch);

    step.launch(CollideRigid{{data_, step}});
    step.launch(AssessRigid{{data_, step}});
    if (refines_) {
        step.launch(GroupRigid{{data_, step}});
        data_.groupVelocity = storage_.bodies.take<Velocity>(step.scratch);
    }
    step.launch(PrepareRigid{{data_, step}});
    if (refines_) {
        step.launch(BeginRefinement{{data_, step}});
    }
}

void RigidSubsystem::substep(const StepContext& step, u32 index) {
    if (data_.sweepsJoints) {
        step.launch(SweepJoints{{data_, step}, index});
    }
    if (refines_) {
        step.launch(SubstepWithGroups{{data_, step}, index});
    }
    if (!refines_ || data_.hasBothSweeps()) {
        step.launch(SubstepRigid{{data_, step}, index});
    }
}

void RigidSubsystem::finish(const StepContext& step) {
    step.launch(FinishRigid{{data_, step}});
    if (storage_.hasEvents()) {
        step.launch(ReportRigid{{data_, step}});
    }
}

void RigidSubsystem::commit(const StepContext& step) {
    data_.refines = refines_ && !keepsRefinement();  // Only then does the step count toward dropping those stages.
    step.launch(CommitRigid{{data_, step}});
}

void RigidSubsystem::plan() {
    refines_ = refines_ || keepsRefinement();
    sweepsJoints_ = store_.joints().batch() != nullptr && (sweepsJoints_ || store_.bodies().hasReserve());
    mirror_.plan();
    sendSettings();
}

void RigidSubsystem::onPhysicsChanged() {
    sendSettings();
    store_.bodies().wakeAll();
    store_.markEdited();
}

bool RigidSubsystem::recover(const StepReport& report) {
    if (storage_.recalls.in(report) > 0) {
        store_.dormant().activateRecalled();
        return true;
    }
    store_.bodies().forgetPreviousTransforms();  // The step may have overwritten them before it halted.
    if (storage_.stalls.in(report) > 0) {
        throw Error("a constraint's turn in the solver never came, which is a fault in Scree; the step was not taken");
    }
    if (storage_.wrongPlan.in(report) > 0 || storage_.unplannedJoints.in(report) > 0) {
        refines_ = storage_.wrongPlan.in(report) > 0 ? !refines_ : refines_;
        sweepsJoints_ = sweepsJoints_ || storage_.unplannedJoints.in(report) > 0;
        queue_.invalidatePlan();
        return true;
    }
    if (storage_.invalidBodies.in(report) > 0) {
        store_.removeInvalidBodies();
        return true;
    }
    return false;
}

std::span<const std::byte> RigidSubsystem::submit(Submission& submission) {
    store_.joints().updateOrder(store_.bodies().arrays(), &storage_.control()->activeJointCount);
    if (const DrivenBodies* driven = store_.driven()) {
        const TakeDrives stage{storage_.bodyView(submission.lane), driven->view(nullptr),
                               driven->submit(queue_.stepsQueued() + 1, submission), &storage_.control()->settings,
                               storage_.step.halted()};
        submission.before.emplace_back(
            [=](const Launcher& launch) { launch.forEach(stage.driven.count.capacity, stage); });
    }
    return mirror_.submit(submission);
}

void RigidSubsystem::collect(const StepReport& report, u32 lane, StepRecord& record) {
    fetchEvents(lane, storage_.events.in(report), record.step);
    store_.joints().fetchEvents(lane, storage_.jointBreaks.in(report), record.step, jointEvents_);
    collectWarnings(report, record.step);
    const auto countOf = [&](const Counter& counter) { return static_cast<u32>(counter.in(report)); };
    const u32 bodies = store_.bodies().count();
    const u32 active = storage_.hasDormant ? countOf(storage_.activeBodies) : bodies;
    record.counts = {.bodies = bodies,
                     .awake = queue_.config().physics.sleep ? countOf(storage_.awakeBodies) : bodies,
                     .substeps = record.counts.substeps,
                     .gridEntries = countOf(storage_.gridEntries),
                     .candidates = countOf(storage_.candidates),
                     .pairs = countOf(storage_.pairs),
                     .contacts = countOf(storage_.contacts) + countOf(storage_.refinedContacts),
                     .colours = countOf(storage_.colours),
                     .refined = countOf(storage_.refinedBodies),
                     .active = active};
    store_.dormant().policy().noteStep({bodies, active, countOf(storage_.idleBodies)}, queue_.backend().onGpu());
}

bool RigidSubsystem::isIdle(const StepReport& report) const {
    const DormancyPolicy::Step& step = store_.dormant().policy().lastStep();
    return step.idle == step.active && storage_.events.in(report) == 0 && store_.driven() == nullptr;
}

void RigidSubsystem::publish(FrameDraft& draft, u32 copy) {
    publishBodies(store_, draft, copy, gauge_, queue_.config().physics.sleep ? settings().stepsToSleep : 0);
}

void RigidSubsystem::hash(StateHash& hash) {
    const BodyStates states = store_.bodies().readStates();
    const BodyTable& table = store_.bodies().table();
    for (const BodyId id : table.ids()) {
        const auto [same, p, q, v, w] = states.stateAt(table.slotOf(id), id);
        hash.add({p.x, p.y, p.z, q.x, q.y, q.z, q.w, v.x, v.y, v.z, w.x, w.y, w.z});
    }
}

void RigidSubsystem::restore(const Snapshot& snapshot) {
    store_.restore(snapshot);
    warnings_ = {};  // The same ids may now name other bodies.
}

void RigidSubsystem::onRestart(u64 step) {
    dropEventsAfter(step, events_);
    dropEventsAfter(step, jointEvents_);
}

void RigidSubsystem::checkInvariants() {
    scree::checkInvariants(store_);
}

BodyCoupling RigidSubsystem::coupling() const {
    return {data_.bodies,
            data_.listed,
            data_.materials,
            data_.settings(),
            &storage_.control()->forces,
            const_cast<ExternalAcceleration*>(data_.bodies.acceleration),
            storage_.recalls.value(),
            data_.solver,
            data_.nodes,
            data_.groups.refinedIndex,
            data_.refinedBodies};
}

StepSettings RigidSubsystem::settings() const {
    const PhysicsSettings& physics = queue_.config().physics;
    const float substep = physics.timestep / static_cast<float>(queue_.substeps());
    return {.gravity = toVec3(physics.gravity),
            .timestep = physics.timestep,
            .substep = substep,
            .substepRate = 1 / substep,
            .stepsToSleep = static_cast<u32>(tolerance::kRestSeconds / physics.timestep) + 2,
            .substeps = queue_.substeps(),
            .bounceSpeed = physics.bounceSpeed.value_or(-1),
            .speedScale = 1};
}

void RigidSubsystem::sendSettings() const {
    queue_.backend().forEach(1, StoreValue<StepSettings>{&storage_.control()->settings, settings()});
}

void RigidSubsystem::fetchEvents(u32 lane, u64 count, u64 step) {
    if (count == 0) {
        return;
    }
    std::vector<ContactEvent> events(count);
    queue_.backend().fetch(events.data(), storage_.touchColumns.view(1 - lane).events, count * sizeof(ContactEvent));
    std::ranges::sort(events, {}, [](const ContactEvent& event) { return std::pair(event.type, touchOrder(event)); });
    for (ContactEvent& event : events) {
        event.step = step;
    }
    events_.insert(events_.end(), events.begin(), events.end());
}

void RigidSubsystem::collectWarnings(const StepReport& report, u64 step) {
    const BodyTable& table = store_.bodies().table();
    const auto collectFrom = [&](const Counter& counter, WarningType type) {
        if (const u64 found = counter.in(report); found > 0) {
            SCREE_ASSERT(table.hasIndex(static_cast<u32>(found - 1)));
            warnings_.add({step, type, table.idOf(static_cast<u32>(found - 1))});
        }
    };
    collectFrom(storage_.tooFast, WarningType::TooFast);
    collectFrom(storage_.tooSmall, WarningType::TooSmall);
    collectFrom(storage_.overloaded, WarningType::Overloaded);
}

}  // namespace scree
