#include "scree/worker.h"

#include <algorithm>
#include <utility>

namespace scree {
namespace {

using namespace std::chrono_literals;

/// The worker catches up after a delay this short. After a longer one the world falls behind the clock.
constexpr auto kMostCatchUp = 100ms;
constexpr auto kPublishRetry = 1ms;
constexpr std::size_t kMostRecords = 1024;

Clock::duration toDuration(double seconds) {
    return std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

}  // namespace

PhysicsWorker::PhysicsWorker(const WorldDef& def, Pacing pacing) : world_(def), nextStepDue_(Clock::now()) {
    status_.pacing = pacing;
    world_.setPublishing(true);
    world_.onStep([this](const StepRecord& record) { noteStep(record); });
    world_.onMirror([this](const MirrorFrame& frame) {
        const std::scoped_lock lock(mutex_);
        status_.mirroredStep = frame.step;
    });
    world_.onBroken([this](BodyId id) { notify(describeBroken(id)); });
    world_.onRestart([this](std::uint64_t step) {
        const std::scoped_lock lock(mutex_);
        dropEventsAfter(step, events_);
        dropEventsAfter(step, jointEvents_);
    });
    noteWorld();
    thread_ = std::thread([this] { loop(); });
}

PhysicsWorker::~PhysicsWorker() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

void PhysicsWorker::post(Command command) {
    const std::scoped_lock lock(mutex_);
    commands_.push_back(std::move(command));
    status_.busy = true;
    wake_.notify_one();
}

void PhysicsWorker::setBeforeStep(Command command) {
    post([this, command = std::move(command)](World&) { beforeStep_ = command; });
}

void PhysicsWorker::setPacing(Pacing pacing) {
    const std::scoped_lock lock(mutex_);
    status_.pacing = pacing;
    wake_.notify_one();
}

void PhysicsWorker::advance(std::uint64_t steps) {
    const std::scoped_lock lock(mutex_);
    requestedSteps_ += steps;
    status_.busy = true;
    wake_.notify_one();
}

WorkerStatus PhysicsWorker::status() const {
    const std::scoped_lock lock(mutex_);
    return status_;
}

std::deque<StepRecord> PhysicsWorker::takeRecords() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(records_, {});
}

std::vector<std::string> PhysicsWorker::takeNotices() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(notices_, {});
}

std::vector<ContactEvent> PhysicsWorker::takeEvents() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(events_, {});
}

std::vector<JointEvent> PhysicsWorker::takeJointEvents() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(jointEvents_, {});
}

std::vector<DescribedWarning> PhysicsWorker::takeWarnings() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(warnings_, {});
}

void PhysicsWorker::loop() {
    while (runCommands()) {
        std::unique_lock lock(mutex_);
        const Pacing pacing = status_.pacing;
        const bool onRequest = requestedSteps_ > 0;
        if (!commands_.empty() || stopping_) {
            continue;
        }
        if (onRequest || (!pacing.paused && Clock::now() >= nextStepDue_)) {
            requestedSteps_ -= onRequest ? 1 : 0;
            status_.busy = onRequest;
            lock.unlock();
            takeStep(pacing, onRequest);
            continue;
        }

        lock.unlock();
        idle(pacing);
    }
}

/// Makes sure that the newest frame shows the present state, and then sleeps until there is work.
void PhysicsWorker::idle(const Pacing& pacing) {
    const bool settled = attempt([&](World& world) {
        pacing.paused ? world.finish() : world.awaitSteps();
        if (pacing.paused) {
            world.refreshCheckpoint();  // Only steps renew it otherwise, so a rescue would lack edits made in a pause.
        }
        unpublished_ = (unpublished_ || frames().newest()->step != world.stepsTaken()) && !world.publishNow();
    });
    unpublished_ = unpublished_ && settled;
    noteWorld();

    std::unique_lock lock(mutex_);
    status_.pacing.paused = status_.pacing.paused || !settled;
    if (!commands_.empty() || requestedSteps_ > 0 || stopping_) {
        return;
    }
    status_.busy = false;
    if (!status_.pacing.paused) {
        wake_.wait_until(lock, unpublished_ ? std::min(nextStepDue_, Clock::now() + kPublishRetry) : nextStepDue_);
    } else if (unpublished_ || !pacing.paused) {
        wake_.wait_for(lock, kPublishRetry);
    } else {
        wake_.wait(lock);
        nextStepDue_ = Clock::now();
    }
}

/// False once the worker is to stop.
bool PhysicsWorker::runCommands() {
    std::unique_lock lock(mutex_);
    while (!stopping_ && !commands_.empty()) {
        const Command command = std::move(commands_.front());
        commands_.pop_front();
        lock.unlock();
        attempt(command);
        unpublished_ = true;
        noteWorld();
        lock.lock();
    }
    return !stopping_;
}

void PhysicsWorker::takeStep(const Pacing& pacing, bool onRequest) {
    const Clock::time_point begun = Clock::now();
    const bool rationed = pacing.budget < 1 && !onRequest;
    const bool stepped = attempt([&](World& world) {
        if (beforeStep_) {
            beforeStep_(world);
        }
        world.enqueueStep();
        if (rationed) {
            world.awaitSteps();
        }
    });
    noteWorld();
    if (pacing.flatOut || onRequest) {
        nextStepDue_ = begun;
    } else {
        nextStepDue_ = std::max(nextStepDue_, begun - kMostCatchUp) +
                       toDuration(world_.physics().timestep / std::max(pacing.timeScale, 0.001F));
    }
    if (rationed) {
        const std::chrono::duration<double> took = Clock::now() - begun;
        nextStepDue_ = std::max(nextStepDue_, begun + toDuration(took.count() / std::max(pacing.budget, 0.01F)));
    }
    if (!stepped) {
        const std::scoped_lock lock(mutex_);
        status_.pacing.paused = true;
        requestedSteps_ = 0;
    }
}

bool PhysicsWorker::attempt(const Command& work) {
    try {
        work(world_);
        return true;
    } catch (const DeviceError& error) {
        const std::scoped_lock lock(mutex_);
        if (!std::exchange(status_.deviceFailed, true)) {
            notices_.emplace_back(error.what());
        }
    } catch (const std::exception& error) {
        notify(error.what());
    }
    return false;
}

void PhysicsWorker::notify(std::string notice) {
    const std::scoped_lock lock(mutex_);
    if (notices_.size() < kMostRecords) {
        notices_.push_back(std::move(notice));
    }
}

void PhysicsWorker::noteStep(const StepRecord& record) {
    const std::scoped_lock lock(mutex_);
    if (records_.size() == kMostRecords) {
        records_.pop_front();
    }
    records_.push_back(record);
    status_.counts = record.counts;
    status_.step = record.step;
    status_.simulatedSeconds += world_.physics().timestep;
    ++status_.totalSteps;
    const std::vector<ContactEvent> events = world_.takeEvents();
    events_.insert(events_.end(), events.begin(), events.end());
    const std::vector<JointEvent> jointEvents = world_.takeJointEvents();
    jointEvents_.insert(jointEvents_.end(), jointEvents.begin(), jointEvents.end());
    if (warnings_.size() < kMaxWarnings) {  // Otherwise they wait in the world, whose list is bounded too.
        for (const Warning& warning : world_.takeWarnings()) {
            warnings_.push_back({warning, describeWarning(warning, world_)});
        }
    }
}

void PhysicsWorker::noteWorld() {
    const std::scoped_lock lock(mutex_);
    status_.physics = world_.physics();
    status_.switches = world_.switches();
    status_.memory = world_.memory();
    status_.bodies = world_.bodyCount();
    status_.step = world_.stepsTaken();
}

}  // namespace scree
