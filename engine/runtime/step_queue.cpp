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

static_assert(sizeof(BodyVelocity) == sizeof(Transform), "the two share a mirror, and travel in one copy");

u32 mirrorRecords(const PipelineSwitches& switches, u32 bodies) {
    return switches.mirror ? (switches.velocities ? 2 : 1) * bodies : 0;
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
                             orders.switches.velocities != orders_.switches.velocities ||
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
        ++revision_;
    }
}

void StepQueue::setJoints(const Joints& joints, const Exemptions& exemptions) {
    finish();
    joints_ = joints;
    exemptions_ = exemptions;
    planned_ = false;
}

void StepQueue::setMaterials(std::unique_ptr<MaterialSet> materials) {
    finish();
    materials_ = std::move(materials);
    planned_ = false;
}

void StepQueue::setDriven(std::unique_ptr<DriveSet> driven) {
    finish();
    driven_ = std::move(driven);
    spareDrives_.clear();
    planned_ = false;
}

StepData StepQueue::views() const {
    StepData data = storage_.views(shapeOf(orders_));
    data.joints = joints_;
    data.joints.count.value = &data.control->counts.joints;
    data.exemptions = exemptions_;
    data.materials = materials_->view();
    if (driven_) {
        data.driven = driven_->view(&data.control->counts.driven);
    }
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

void StepQueue::noteEdit(u32 bodyCount) {
    bodyCount_ = bodyCount;
    ++revision_;
    if (driven_) {
        driven_->locate();
    }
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

void StepQueue::enqueue(std::vector<Drive> drives) {
    while (inFlight_.size() == kLanes) {
        awaitOldest();
    }
    submit(std::move(drives));
    if (!backend_.onGpu()) {
        awaitAll();  // The CPU has already done the work.
    }
}

std::vector<Drive> StepQueue::blankDrives(std::size_t count) {
    std::vector<Drive> drives;
    if (!spareDrives_.empty()) {
        drives = std::move(spareDrives_.back());
        spareDrives_.pop_back();
    }
    drives.assign(count, {});
    return drives;
}

void StepQueue::secure() {
    // A halt lasts, so the newest step speaks for those before it.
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
    if (uncopiedRecords_ > 0) {
        deliverMirror(backend_.fetchMirror(1 - nextLane_, std::exchange(uncopiedRecords_, 0), orders_.switches));
    }
}

bool StepQueue::publishNow() {
    awaitAll();
    const std::optional<Publisher::Draft> draft = claimFrame();
    if (draft) {
        backend_.edit(draft->edits);
        backend_.synchronize();
        publisher_.commit(draft->frame, stepsTaken_);
    }
    return draft.has_value();
}

std::optional<Publisher::Draft> StepQueue::claimFrame() {
    return publisher_.claim({.bodyCount = bodyCount_, .models = models_, .gauge = orders_.gauge}, views(),
                            orders_.switches.velocities, orders_.physics.sleep ? stepsToSleep(orders_.physics) : 0);
}

void StepQueue::replan() {
    for (Buffer<Transform>& mirror : mirrors_) {
        mirror.resize(mirrorRecords(orders_.switches, room().bodies));
    }
    stepEvents_.resize(std::size_t{kLanes} * room().events());
    backend_.plan({views(),
                   {mirrors_[0].data(), mirrors_[1].data()},
                   {stepEvents_.data(), stepEvents_.data() + room().events()},
                   orders_.profiling});
    planned_ = true;
}

StepShape StepQueue::shapeOf(const Orders& orders) const {
    const PhysicsSettings& physics = orders.physics;
    const float sixtieths = max(physics.timestep * 60, 1.0F);
    const auto substeps = static_cast<u32>(std::lround(static_cast<float>(physics.substeps) * sixtieths));
    return {min(substeps << boost_, kMaxBoostedSubsteps), boost_, physics.sleep,
            !orders.fields.empty() || orders.grab || driven_};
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
                                .plainSubstep = substep * static_cast<float>(1U << boost_),
                                .impactRounds = tolerance::kImpactRounds};
    backend_.edit(1, SetControl{views().control, settings, bodyCount_, edited});
}

void StepQueue::submit(std::vector<Drive> drives) {
    const double begin = nowMilliseconds();
    if (!planned_) {
        replan();
    }
    std::optional<Publisher::Draft> draft = orders_.publishing ? claimFrame() : std::nullopt;
    try {
        Submission submission{nextLane_, orders_.switches, uncopiedRecords_};
        if (driven_) {
            driven_->prepare(submission, views(), drives);
        }
        if (draft) {
            submission.afterwards = std::move(draft->edits);
        }
        if (orders_.switches.mirror && orders_.switches.velocities) {
            auto* target = reinterpret_cast<BodyVelocity*>(mirrors_.at(nextLane_).data() + bodyCount_);
            submission.afterwards.emplace_back(bodyCount_, CopyVelocities{views().bodies.velocity, target});
        }
        backend_.submit(submission);
    } catch (...) {
        if (draft) {
            frames().abandon();
        }
        throw;
    }
    inFlight_.push_back(
        {nextLane_, draft ? std::optional(draft->frame) : std::nullopt, {begin, nowMilliseconds()}, std::move(drives)});
    nextLane_ = 1 - nextLane_;
    uncopiedRecords_ = mirrorRecords(orders_.switches, bodyCount_);
    ++revision_;
}

void StepQueue::awaitOldest() {
    const double waitBegun = nowMilliseconds();
    Completion done = backend_.await(inFlight_.front().lane);
    done.record.wait = {waitBegun, nowMilliseconds()};
    deliverMirror(done.mirror);
    if (done.report.halted) {
        mendAndReplay(done.report);
        return;
    }
    fetchEvents(inFlight_.front().lane, done.report.counts.events);
    InFlight step = std::move(inFlight_.front());
    inFlight_.pop_front();
    if (!step.drives.empty()) {
        spareDrives_.push_back(std::move(step.drives));
    }
    ++stepsTaken_;
    if (step.frame) {
        publisher_.commit(*step.frame, stepsTaken_);
    }
    done.record.enqueue = step.enqueue;
    reportStep(std::move(done.record), done.report.counts);
}

/// The oldest step halted. It and the steps behind it changed nothing, so they are simply submitted again.
void StepQueue::mendAndReplay(const StepReport& report) {
    std::deque<InFlight> voided = std::exchange(inFlight_, {});
    uncopiedRecords_ = 0;
    if (voided.size() > 1) {
        backend_.await(voided.back().lane);
    }
    for (const InFlight& step : voided) {
        if (step.frame) {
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
    for (InFlight& step : voided) {
        submit(std::move(step.drives));
    }
}

void StepQueue::deliverMirror(std::span<const Transform> records) const {
    if (mirrorListener && !records.empty()) {
        const std::size_t bodies = records.size() / mirrorRecords(orders_.switches, 1);
        mirrorListener({stepsTaken_,
                        records.first(bodies),
                        {reinterpret_cast<const BodyVelocity*>(records.data() + bodies), records.size() - bodies}});
    }
}

/// Of the oldest step, which has completed.
void StepQueue::fetchEvents(u32 lane, u64 count) {
    if (count == 0) {
        return;
    }
    std::vector<ContactEvent> events(count);
    backend_.fetch(events.data(), stepEvents_.data() + std::size_t{lane} * room().events(),
                   count * sizeof(ContactEvent));
    std::ranges::sort(events, {}, [](const ContactEvent& event) { return std::pair(event.type, touchOrder(event)); });
    for (ContactEvent& event : events) {
        event.step = stepsTaken_ + 1;
    }
    events_.insert(events_.end(), events.begin(), events.end());
}

void StepQueue::reportStep(StepRecord record, const Counters& counts) const {
    if (stepListener) {
        record.step = stepsTaken_;
        record.counts = {bodyCount_,
                         orders_.physics.sleep ? static_cast<u32>(counts.awake) : bodyCount_,
                         shapeOf(orders_).substeps,
                         static_cast<u32>(counts.entries),
                         static_cast<u32>(counts.candidates),
                         static_cast<u32>(counts.pairs),
                         static_cast<u32>(counts.contacts),
                         counts.colours};
        stepListener(record);
    }
}

}  // namespace scree
