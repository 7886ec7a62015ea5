#include "runtime/step_queue.h"

#include <algorithm>
#include <utility>
#include "scree/error.h"
#include "scree/world.h"

namespace scree {

namespace {

u32 stepsToSleep(const PhysicsSettings& physics) {
    return static_cast<u32>(tolerance::kRestSeconds / physics.timestep) + 2;
}

}  // namespace

static_assert(World::kMaxStepsInFlight == kLanes);

StepQueue::~StepQueue() {
    try {
        for (const InFlight& step : inFlight_) {
            backend_.await(step.lane);  // A copy may still be reading the buffers that go with this queue.
        }
    } catch (const Error&) {
        inFlight_.clear();  // A failed device runs nothing more.
    }
}

void StepQueue::apply(const Orders& orders) {
    const bool changesPlan = orders.switches.mirror != orders_.switches.mirror ||
                             orders.profiling != orders_.profiling || shapeOf(orders) != shapeOf(orders_);
    const bool changesPhysics = orders.physics != orders_.physics;
    const bool changesForces = orders.fields != orders_.fields || orders.grab != orders_.grab;
    if (changesPlan) {
        finish();
        planned_ = false;
    } else if (changesPhysics || changesForces) {
        awaitAll();
    }
    orders_ = orders;
    if (changesPhysics) {
        backend_.edit(bodyCount_, WakeBodies{views().bodies.rest});
    }
    if (changesForces) {
        sendForces();
    }
    if (changesPhysics || changesForces) {
        sendControl(true);
    }
}

void StepQueue::setJoints(const Joints& joints, const Exemptions& exemptions) {
    finish();
    joints_ = joints;
    exemptions_ = exemptions;
    planned_ = false;
}

StepData StepQueue::views() const {
    StepData data = storage_.views(shapeOf(orders_));
    data.joints = joints_;
    data.joints.count.value = &data.control->counts.joints;
    data.exemptions = exemptions_;
    return data;
}

void StepQueue::sendForces() {
    ActiveForces forces{{}, static_cast<u32>(orders_.fields.size()), kNone, Vec3(0), Vec3(0)};
    std::ranges::transform(orders_.fields, forces.fields.begin(), [](FieldDef field) {
        field.direction = toFloat3(directionOr(toVec3(field.direction), {0, 1, 0}));
        return field;
    });
    if (const std::optional<Grab>& grab = orders_.grab) {
        forces.grabbedIndex = grab->body.index;
        forces.grabPoint = toVec3(grab->point);
        forces.grabTarget = toVec3(grab->target);
    }
    backend_.edit(1, SetForces{views().forces, forces});
}

Edits StepQueue::publishing(FrameBody* frame) const {
    const StepData data = views();
    const Gauge gauge = orders_.gauge;
    Edits edits;
    if (gauge == Gauge::ContactForce || gauge == Gauge::Island) {
        edits = mapPresentSlots(data, bodyCount_);
        edits.emplace_back(bodyCount_, BeginGauges{data.islands});
        edits.emplace_back(data.room.pairs, GaugeContacts{lastPairsOf(data), data.islands, gauge});
        edits.emplace_back(data.joints.count.capacity, GaugeJoints{data.joints, data.islands});
    }
    edits.emplace_back(bodyCount_, PublishFrame{data.bodies, frame, gauge, data.islands,
                                                orders_.physics.sleep ? stepsToSleep(orders_.physics) : 0});
    return edits;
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
    backend_.edit(publishing(frame));
    backend_.synchronize();
    publisher_.commit({.bodies = frame, .bodyCount = bodyCount_, .models = models_, .gauge = orders_.gauge},
                      stepsTaken_);
    return true;
}

void StepQueue::replan() {
    for (Buffer<Transform>& mirror : mirrors_) {
        mirror.resize(orders_.switches.mirror ? room().bodies : 0);
    }
    backend_.plan({views(), {mirrors_[0].data(), mirrors_[1].data()}, orders_.profiling});
    planned_ = true;
}

StepShape StepQueue::shapeOf(const Orders& orders) const {
    const PhysicsSettings& physics = orders.physics;
    const float sixtieths = greater(physics.timestep * 60, 1.0F);
    const auto substeps = static_cast<u32>(std::lround(static_cast<float>(physics.substeps) * sixtieths));
    return {lesser(substeps << boost_, kMaxBoostedSubsteps), boost_, physics.sleep,
            !orders.fields.empty() || orders.grab};
}

void StepQueue::sendControl(bool edited) {
    const PhysicsSettings& physics = orders_.physics;
    const float substep = physics.timestep / static_cast<float>(shapeOf(orders_).substeps);
    const StepSettings settings{.gravity = toVec3(physics.gravity),
                                .timestep = physics.timestep,
                                .substep = substep,
                                .substepRate = 1 / substep,
                                .stepsToSleep = stepsToSleep(physics),
                                .boostImpulse = tolerance::kBoostAcceleration * substep,
                                .plainSubstep = substep * static_cast<float>(1U << boost_)};
    backend_.edit(1, SetControl{views().control, settings, bodyCount_, edited});
}

void StepQueue::submit() {
    const double begin = nowMilliseconds();
    if (!planned_) {
        replan();
    }
    FrameBody* frame = orders_.publishing ? publisher_.claim(room().bodies) : nullptr;
    const Submission submission{nextLane_, orders_.switches, uncopiedBodies_,
                                frame == nullptr ? Edits{} : publishing(frame)};
    try {
        backend_.submit(submission);
    } catch (...) {
        if (frame != nullptr) {
            frames().abandon();
        }
        throw;
    }
    inFlight_.push_back({nextLane_,
                         {.bodies = frame, .bodyCount = bodyCount_, .models = models_, .gauge = orders_.gauge},
                         {begin, nowMilliseconds()}});
    nextLane_ = 1 - nextLane_;
    uncopiedBodies_ = orders_.switches.mirror ? bodyCount_ : 0;
}

void StepQueue::awaitOldest() {
    const InFlight step = inFlight_.front();
    const double waitBegun = nowMilliseconds();
    Completion done = backend_.await(step.lane);
    done.record.wait = {waitBegun, nowMilliseconds()};
    deliverMirror(done.mirror);
    const Counters& counts = done.report.counts;
    if (done.report.halted) {
        mendAndReplay(done.report);
        return;
    }
    inFlight_.pop_front();
    ++stepsTaken_;
    if (step.frame.bodies != nullptr) {
        publisher_.commit(step.frame, stepsTaken_);
    }
    if (stepListener) {
        done.record.step = stepsTaken_;
        done.record.enqueue = step.enqueue;
        done.record.counts = {bodyCount_,
                              orders_.physics.sleep ? static_cast<u32>(counts.awake) : bodyCount_,
                              shapeOf(orders_).substeps,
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
        backend_.await(voided.back().lane);
    }
    for (const InFlight& step : voided) {
        if (step.frame.bodies != nullptr) {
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
