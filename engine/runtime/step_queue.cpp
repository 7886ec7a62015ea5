#include "runtime/step_queue.h"

#include "scree/error.h"
#include "scree/world.h"

namespace scree {

static_assert(World::kMaxStepsInFlight == kLanes);

StepQueue::~StepQueue() {
    try {
        for (const InFlight& step : inFlight_) {
            backend_.await(step.submission.lane);  // A copy may still be reading the buffers that go with this queue.
        }
    } catch (const Error&) {
        inFlight_.clear();  // A failed device runs nothing more.
    }
}

void StepQueue::apply(const Orders& orders) {
    const bool changesPlan = orders.switches.mirror != orders_.switches.mirror ||
                             orders.profiling != orders_.profiling ||
                             shapeOf(orders.physics) != shapeOf(orders_.physics);
    const bool changesPhysics = orders.physics != orders_.physics;
    if (changesPlan) {
        finish();
        planned_ = false;
    } else if (changesPhysics) {
        awaitAll();
    }
    orders_ = orders;
    if (changesPhysics) {
        backend_.edit(bodyCount_, WakeBodies{views().bodies.rest});
        sendControl(true);
    }
}

void StepQueue::noteEdit(u32 bodyCount) {
    bodyCount_ = bodyCount;
    sendControl(true);
}

void StepQueue::restart(u64 stepsTaken) {
    stepsTaken_ = stepsTaken;
    growths_ = 0;
}

void StepQueue::resize(Capacities room) {
    if (room != storage_.room()) {
        finish();
        planned_ = false;
        storage_.resize(room);
    }
}

void StepQueue::enqueue() {
    while (inFlight_.size() == kLanes) {
        awaitOldest();
    }
    submit();
    if (!backend_.onGpu()) {
        awaitAll();  // The CPU has already done the work.
    }
}

void StepQueue::awaitAll() {
    while (!inFlight_.empty()) {
        awaitOldest();
    }
}

void StepQueue::finish() {
    awaitAll();
    if (uncopiedBodies_ > 0) {
        deliverMirror(backend_.fetchMirror(1 - nextLane_, std::exchange(uncopiedBodies_, 0), orders_.switches));
    }
}

bool StepQueue::publishNow() {
    awaitAll();
    FrameBody* frame = publisher_.claim(room().bodies);
    if (frame == nullptr) {
        return false;
    }
    backend_.edit(bodyCount_, PublishFrame{views().bodies, frame});
    backend_.synchronize();
    publisher_.commit(frame, bodyCount_, stepsTaken_);
    return true;
}

void StepQueue::replan() {
    for (Buffer<Transform>& mirror : mirrors_) {
        mirror.resize(orders_.switches.mirror ? room().bodies : 0);
    }
    backend_.plan({views(), {mirrors_[0].data(), mirrors_[1].data()}, orders_.profiling});
    planned_ = true;
}

StepShape StepQueue::shapeOf(const PhysicsSettings& physics) const {
    const float sixtieths = greater(physics.timestep * 60, 1.0F);
    const auto substeps = static_cast<u32>(std::lround(static_cast<float>(physics.substeps) * sixtieths));
    return {lesser(substeps << boost_, kMaxBoostedSubsteps), boost_, physics.sleep};
}

void StepQueue::sendControl(bool edited) {
    const PhysicsSettings& physics = orders_.physics;
    const float substep = physics.timestep / static_cast<float>(shapeOf(physics).substeps);
    const StepSettings settings{.gravity = toVec3(physics.gravity),
                                .timestep = physics.timestep,
                                .substep = substep,
                                .substepRate = 1 / substep,
                                .stepsToSleep = static_cast<u32>(tolerance::kRestSeconds / physics.timestep) + 2,
                                .boostImpulse = tolerance::kBoostAcceleration * substep};
    backend_.edit(1, SetControl{views().control, settings, bodyCount_, edited});
}

void StepQueue::submit() {
    const double begin = nowMilliseconds();
    if (!planned_) {
        replan();
    }
    FrameBody* frame = orders_.publishing ? publisher_.claim(room().bodies) : nullptr;
    const Submission submission{nextLane_, orders_.switches, uncopiedBodies_, frame == nullptr ? 0 : bodyCount_, frame};
    try {
        backend_.submit(submission);
    } catch (...) {
        if (frame != nullptr) {
            frames().abandon();
        }
        throw;
    }
    inFlight_.push_back({submission, {begin, nowMilliseconds()}});
    nextLane_ = 1 - nextLane_;
    uncopiedBodies_ = orders_.switches.mirror ? bodyCount_ : 0;
}

void StepQueue::awaitOldest() {
    const InFlight step = inFlight_.front();
    const double waitBegun = nowMilliseconds();
    Completion done = backend_.await(step.submission.lane);
    done.record.wait = {waitBegun, nowMilliseconds()};
    deliverMirror(done.mirror);
    const Counters& counts = done.report.counts;
    if (done.report.halted) {
        mendAndReplay(done.report);
        return;
    }
    inFlight_.pop_front();
    ++stepsTaken_;
    if (step.submission.frame != nullptr) {
        publisher_.commit(step.submission.frame, step.submission.frameBodies, stepsTaken_);
    }
    if (stepListener) {
        done.record.step = stepsTaken_;
        done.record.enqueue = step.enqueue;
        done.record.counts = {bodyCount_,
                              orders_.physics.sleep ? static_cast<u32>(counts.awake) : bodyCount_,
                              shapeOf(orders_.physics).substeps,
                              static_cast<u32>(counts.entries),
                              static_cast<u32>(counts.candidates),
                              static_cast<u32>(counts.pairs),
                              static_cast<u32>(counts.contacts),
                              counts.colours};
        stepListener(done.record);
    }
}

/// The oldest step halted. It and the steps behind it changed nothing, so they are simply submitted again.
void StepQueue::mendAndReplay(const StepReport& report) {
    const std::deque<InFlight> voided = std::exchange(inFlight_, {});
    uncopiedBodies_ = 0;
    if (voided.size() > 1) {
        backend_.await(voided.back().submission.lane);
    }
    for (const InFlight& step : voided) {
        if (step.submission.frame != nullptr) {
            frames().abandon();
        }
    }
    planned_ = planned_ && boost_ == report.boost;
    boost_ = report.boost;
    sendControl(false);
    if (report.counts.brokenBodies > 0) {
        removeBrokenBodies();
    } else if (const Capacities needed = growRoom(room(), report.counts); needed != room()) {
        resize(needed);
        ++growths_;
    }
    for (std::size_t i = 0; i < voided.size(); ++i) {
        submit();
    }
}

void StepQueue::deliverMirror(std::span<const Transform> transforms) const {
    if (mirrorListener && !transforms.empty()) {
        mirrorListener({stepsTaken_, transforms});
    }
}

}  // namespace scree
