#include "runtime/publisher.h"

namespace scree {
namespace {

Edits gauging(const StepData& data, u32 bodyCount, Gauge gauge) {
    if (gauge != Gauge::ContactForce && gauge != Gauge::Island) {
        return {};
    }
    Edits edits = mapPresentSlots(data, bodyCount);
    edits.emplace_back(bodyCount, BeginGauges{data.islands});
    edits.emplace_back(data.room.pairs, GaugeContacts{lastPairsOf(data), data.islands, gauge});
    edits.emplace_back(data.joints.count.capacity, GaugeJoints{data.joints, data.islands});
    return edits;
}

}  // namespace

std::optional<Publisher::Draft> Publisher::claim(Frame frame, const StepData& data, bool withVelocities,
                                                 u32 stepsToSleep) {
    const std::optional<unsigned> claimed = exchange_.claim();
    if (!claimed) {
        return std::nullopt;
    }
    Slot& slot = slots_.at(*claimed);
    try {
        slot.bodies.resize(data.room.bodies);
        slot.velocities.resize(withVelocities ? data.room.bodies : 0);
    } catch (...) {
        exchange_.abandon();
        throw;
    }
    frame.bodies = slot.bodies.data();
    frame.velocities = slot.velocities.data();
    frame.onDevice = onDevice_;
    Edits edits = gauging(data, frame.bodyCount, frame.gauge);
    edits.emplace_back(frame.bodyCount,
                       PublishFrame{data.bodies, slot.bodies.data(), frame.gauge, data.islands, stepsToSleep});
    if (withVelocities) {
        edits.emplace_back(frame.bodyCount, CopyVelocities{data.bodies.velocity, slot.velocities.data()});
    }
    return Draft{std::move(frame), std::move(edits)};
}

void Publisher::commit(Frame frame, u64 step) {
    frame.step = step;
    frame.publishedAt = Clock::now();
    exchange_.commit(frame);
}

}  // namespace scree
