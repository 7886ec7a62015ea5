#include "pipeline/step_queue.h"

#include "exec/dry_run_executor.h"
#include "pipeline/step.h"

namespace scree {

void StepQueue::add(Subsystem& subsystem, Matter matter) {
    SCREE_ASSERT(subsystems_.size() < kMaxBranches);
    invalidatePlan();
    subsystems_.push_back(&subsystem);
    matters_.push_back(matter);
}

void StepQueue::close() noexcept {
    try {
        for (const InFlight& step : std::exchange(inFlight_, {})) {
            backend_.await(step.lane);
        }
    } catch (const std::exception&) {
        return;  // A device that has failed runs nothing more.
    }
}

void StepQueue::configure(const StepConfig& config) {
    const bool changesPhysics = config.physics != config_.physics;
    if (changesPhysics) {
        awaitAll();
    }
    if (config.switches.mirror != config_.switches.mirror || config.switches.branches != config_.switches.branches ||
        config.switches.velocities != config_.switches.velocities || config.profiling != config_.profiling ||
        config.hasPublished != config_.hasPublished || config.physics.sleep != config_.physics.sleep ||
        substepsFor(config.physics) != substeps()) {
        invalidatePlan();
    }
    config_ = config;
    if (changesPhysics) {
        for (Subsystem* subsystem : subsystems_) {
            subsystem->onPhysicsChanged();
        }
        noteEdit();
    }
}

void StepQueue::invalidatePlan() {
    finish();
    isPlanned_ = false;
    ++changes_;
}

void StepQueue::resize(const Capacities& capacities) {
    if (capacities != storage_.capacities()) {
        invalidatePlan();
        storage_.resize(capacities, [&] { return dryRun().scratchBytes; });
    }
}

void StepQueue::release(u32 firstCounter, u32 endOfCounters) {
    try {
        resize(storage_.capacities().with({}, firstCounter, endOfCounters));
    } catch (const OutOfMemory&) {
        return;  // The larger arrays serve as well.
    }
}

void StepQueue::requireScratch() {
    if (storage_.scratch().capacity() == 0) {
        fitScratch();
    }
}

void StepQueue::restart(const PhysicsSettings& physics, u64 stepsTaken) {
    invalidatePlan();
    config_.physics = physics;
    stepsTaken_ = stepsTaken;
    growths_ = 0;
    for (Subsystem* subsystem : subsystems_) {
        subsystem->onRestart(stepsTaken);
    }
    if (restartListener) {
        restartListener(stepsTaken);
    }
}

void StepQueue::enqueue() {
    while (inFlight_.size() == kLanes ||
           (!inFlight_.empty() && (canSkipStep() || std::ranges::any_of(subsystems_, &Subsystem::needsUpkeep)))) {
        awaitOldest();
    }
    if (canSkipStep()) {
        const double now = nowMilliseconds();
        StepRecord record{.compute = {now, now}, .enqueue = {now, now}, .wait = {now, now}};
        ++revision_;
        collect(idle_->report, nextLane_, record);
        return conclude(record);
    }
    submit();
    if (!backend_.onGpu()) {
        awaitAll();  // The CPU has already done the work.
    }
}

void StepQueue::awaitCommit() {
    // A halt also stops the steps behind it, so if the newest step commits, they all do.
    if (!inFlight_.empty() && !backend_.willCommit(inFlight_.back().lane)) {
        awaitAll();
    }
}

void StepQueue::awaitAll() {
    while (!inFlight_.empty()) {
        awaitOldest();
    }
}

void StepQueue::finish() {
    awaitAll();
    if (!pendingMirror_.empty()) {
        deliverMirror(backend_.download({nextLane_, config_.switches, {}, std::exchange(pendingMirror_, {})}));
    }
}

bool StepQueue::publishNow() {
    awaitAll();
    requireScratch();
    const std::optional<FrameDraft> draft = claimFrame(currentCopy());
    if (draft) {
        for (const Job& job : draft->jobs) {
            backend_.run(job);
        }
        backend_.synchronize();
        publisher_.commit(draft->frame, stepsTaken_);
    }
    return draft.has_value();
}

u32 StepQueue::substepsFor(const PhysicsSettings& physics) {
    // The setting is for a step of up to 1/60 s.
    const float sixtieths = max(physics.timestep * 60, 1.0F);
    const auto requested = static_cast<u32>(std::lround(static_cast<float>(physics.substeps) * sixtieths));
    return clamp(requested, 1U, kMostWorldSubsteps);
}

void StepQueue::launch(const Launcher& launcher, u32 lane, StepReport* report) {
    std::vector<Subsystem*> present;
    std::ranges::copy_if(subsystems_, std::back_inserter(present), &Subsystem::isPresent);
    launchStep({launcher, storage_.scratch(), config_, substeps(), lane, storage_.halted()}, present, storage_, report);
}

StepQueue::StepNeeds StepQueue::dryRun() {
    DryRunExecutor executor;
    const std::size_t bytes = storage_.scratch().measure([&] { launch(Launcher(&executor), 0, nullptr); });
    // The branches that a subsystem forks for itself do not sort.
    const auto present = static_cast<u32>(std::ranges::count_if(subsystems_, &Subsystem::isPresent));
    return {bytes, executor.launches(), min(executor.branches(), present)};
}

void StepQueue::replan() {
    SCREE_ASSERT(inFlight_.empty() && pendingMirror_.empty());
    for (Subsystem* subsystem : subsystems_) {
        subsystem->plan();
    }
    const StepNeeds needs = dryRun();
    storage_.reserveScratch(needs.scratchBytes);
    backend_.plan({std::bind_front(&StepQueue::launch, this), config_.profiling ? needs.launches : 0, needs.branches});
    isPlanned_ = true;
}

std::optional<FrameDraft> StepQueue::claimFrame(u32 copy) {
    return publisher_.claim([&](FrameDraft& draft) {
        for (Subsystem* subsystem : subsystems_) {
            subsystem->publish(draft, copy);
        }
    });
}

void StepQueue::submit() {
    const double begin = nowMilliseconds();
    const bool plans = !isPlanned_;
    if (plans) {
        replan();
    }
    Submission submission{nextLane_, config_.switches, {}, pendingMirror_};
    ByteRanges mirror;
    for (Subsystem* subsystem : subsystems_) {
        mirror.push_back(subsystem->submit(submission));
    }
    const std::optional<FrameDraft> draft = config_.publishing ? claimFrame(1 - nextLane_) : std::nullopt;
    try {
        if (draft) {
            submission.after.insert(submission.after.end(), draft->jobs.begin(), draft->jobs.end());
        }
        backend_.submit(submission);
    } catch (...) {
        if (draft) {
            frames().abandon();
        }
        throw;
    }
    inFlight_.push_back(
        {nextLane_, draft ? std::optional(draft->frame) : std::nullopt, {begin, nowMilliseconds()}, plans, changes_});
    nextLane_ = 1 - nextLane_;
    pendingMirror_ = config_.switches.mirror ? std::move(mirror) : ByteRanges();
    ++revision_;
    ++submissions_;
}

void StepQueue::awaitOldest() {
    const double waitBegun = nowMilliseconds();
    Completion done = backend_.await(inFlight_.front().lane);
    StepRecord& record = done.record;
    record.wait = {waitBegun, nowMilliseconds()};
    deliverMirror(done.downloads);
    if (done.report.halted != 0) {
        return recoverAndReplay(done.report);
    }
    const InFlight& step = inFlight_.front();
    record.enqueue = step.enqueue;
    record.wasPlanned = step.wasPlanned;
    // No subsystem comes or goes while a step is in flight, so these are the ones that it was launched with.
    for (std::size_t i = 0; i < subsystems_.size() && !record.kernels.empty(); ++i) {
        if (subsystems_[i]->isPresent()) {
            record.branches.push_back(matters_[i]);
        }
    }
    for (const KernelSpan& kernel : record.kernels) {  // A subsystem that is alone may fork its own work.
        record.branches.resize(std::max<std::size_t>(record.branches.size(), kernel.branch + 1), matters_.front());
    }
    collect(done.report, step.lane, record);
    if (step.frame) {
        publisher_.commit(*step.frame, stepsTaken_);
    }
    const bool isIdle = std::ranges::all_of(subsystems_, [&](Subsystem* each) { return each->isIdle(done.report); });
    idle_ = isIdle ? std::optional(IdleStep{done.report, step.changes}) : std::nullopt;
    inFlight_.pop_front();
    conclude(record);
}

bool StepQueue::canSkipStep() const {
    return idle_ && idle_->changes == changes_ && !config_.publishing && !config_.profiling && !config_.switches.mirror;
}

void StepQueue::collect(const StepReport& report, u32 lane, StepRecord& record) {
    record.step = stepsTaken_ + 1;
    record.counts.substeps = substeps();
    for (Subsystem* subsystem : subsystems_) {
        subsystem->collect(report, lane, record);
    }
    ++stepsTaken_;
}

void StepQueue::conclude(const StepRecord& record) {
    for (Subsystem* subsystem : subsystems_) {
        if (inFlight_.empty() && subsystem->needsUpkeep()) {
            ++changes_;
            subsystem->upkeep();
        }
    }
    if (stepListener) {
        stepListener(record);
    }
}

/// The oldest step halted, so the copy that it read is still the state, and the steps behind it did nothing.
void StepQueue::recoverAndReplay(const StepReport& report) {
    const std::deque<InFlight> voided = std::exchange(inFlight_, {});
    nextLane_ = voided.front().lane;
    pendingMirror_.clear();
    if (voided.size() > 1) {
        backend_.await(voided.back().lane);
    }
    for (const InFlight& step : voided) {
        if (step.frame) {
            frames().abandon();
        }
    }
    backend_.clear(storage_.halted());

    bool isMended = false;
    for (Subsystem* subsystem : subsystems_) {
        isMended = subsystem->recover(report) || isMended;
    }
    if (!isMended) {
        const Capacities grown = storage_.grownFor(report);
        if (grown == storage_.capacities()) {
            throw Error("a step halted, and no subsystem could say why");
        }
        resize(grown);
        ++growths_;
    }
    for (const InFlight& step : voided) {
        submit();
        inFlight_.back().wasPlanned |= step.wasPlanned;
    }
}

void StepQueue::deliverMirror(const ByteRanges& arrays) const {
    if (mirrorListener && std::ranges::any_of(arrays, [](const auto& array) { return !array.empty(); })) {
        MirrorFrame frame{.step = stepsTaken_};
        for (std::size_t i = 0; i < arrays.size(); ++i) {
            subsystems_[i]->describeMirror(arrays[i], frame);
        }
        mirrorListener(frame);
    }
}

}  // namespace scree
