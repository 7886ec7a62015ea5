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
                             orders.physics.substeps != orders_.physics.substeps;
    const bool changesControl = orders.physics != orders_.physics || orders.bodyCount != orders_.bodyCount;
    if (changesPlan) {
        finish();
        planned_ = false;
    } else if (changesControl) {
        awaitAll();
    }
    orders_ = orders;
    if (changesControl) {
        sendControl();
    }
}

void StepQueue::restart(u64 stepsTaken, u32 previousPairs) {
    finish();
    sendControl(previousPairs);
    stepsTaken_ = stepsTaken;
    previousPairs_ = previousPairs;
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
    backend_.edit(orders_.bodyCount, PublishFrame{views().bodies, frame});
    backend_.synchronize();
    publisher_.commit(frame, orders_.bodyCount, stepsTaken_);
    return true;
}

void StepQueue::replan() {
    for (Buffer<Transform>& mirror : mirrors_) {
        mirror.resize(orders_.switches.mirror ? room().bodies : 0);
    }
    backend_.plan({views(), {mirrors_[0].data(), mirrors_[1].data()}, orders_.profiling});
    planned_ = true;
}

void StepQueue::sendControl(u32 previousPairs) {
    const PhysicsSettings& physics = orders_.physics;
    const float substep = physics.timestep / static_cast<float>(physics.substeps);
    const StepSettings settings{toVec3(physics.gravity), physics.timestep, substep, 1 / substep};
    backend_.edit(1, SetControl{views().control, settings, orders_.bodyCount, previousPairs});
}

void StepQueue::submit() {
    const double begin = nowMilliseconds();
    if (!planned_) {
        replan();
    }
    FrameBody* frame = orders_.publishing ? publisher_.claim(room().bodies) : nullptr;
    const Submission submission{nextLane_, orders_.switches, uncopiedBodies_, frame == nullptr ? 0 : orders_.bodyCount,
                                frame};
    backend_.submit(submission);
    inFlight_.push_back({submission, {begin, nowMilliseconds()}});
    nextLane_ = 1 - nextLane_;
    uncopiedBodies_ = orders_.switches.mirror ? orders_.bodyCount : 0;
}

void StepQueue::awaitOldest() {
    const InFlight step = inFlight_.front();
    const double waitBegun = nowMilliseconds();
    Completion done = backend_.await(step.submission.lane);
    done.record.wait = {waitBegun, nowMilliseconds()};
    deliverMirror(done.mirror);
    const Counters& counts = done.report.counts;
    if (done.report.halted) {
        growAndReplay(counts);
        return;
    }
    inFlight_.pop_front();
    ++stepsTaken_;
    previousPairs_ = static_cast<u32>(counts.pairs);
    if (step.submission.frame != nullptr) {
        publisher_.commit(step.submission.frame, step.submission.frameBodies, stepsTaken_);
    }
    if (stepListener) {
        done.record.step = stepsTaken_;
        done.record.enqueue = step.enqueue;
        done.record.counts = {static_cast<u32>(counts.bodies),     static_cast<u32>(counts.entries),
                              static_cast<u32>(counts.candidates), static_cast<u32>(counts.pairs),
                              static_cast<u32>(counts.contacts),   counts.colours};
        stepListener(done.record);
    }
}

/// The oldest step overflowed. It and the steps behind it changed nothing, so they are simply submitted again.
void StepQueue::growAndReplay(const Counters& needed) {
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
    sendControl();
    resize(growRoom(room(), needed));
    ++growths_;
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
