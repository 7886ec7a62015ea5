#include "runtime/prober.h"

#include <algorithm>

#include "world/input_validation.h"

namespace scree {

StepData Prober::settled() {
    queue_.awaitAll();
    StepData data = queue_.views();
    data.bodies.push = nullptr;
    return data;
}

std::vector<BodyId> Prober::bodiesWithin(const Ball& ball) {
    validate(ball);
    const FindWithin probe{settled().bodies, ball, {}};
    std::vector<BodyId> ids = collector_.collect(table_.size(), probe, &FindWithin::found);
    std::ranges::sort(ids, {}, &BodyId::index);
    return ids;
}

std::optional<Bounds> Prober::extent() {
    const BodyArrays bodies = settled().bodies;
    bounds_.resize(1);
    backend_.clear(bounds_.data());
    backend_.edit(table_.size(), MeasureExtent{bodies, bounds_.data()});
    const SharedBounds found = backend_.memory().read(bounds_.data(), 1).front();
    return found.isEmpty() ? std::nullopt : std::optional(Bounds{toFloat3(found.low()), toFloat3(found.high())});
}

std::vector<ContactInfo> Prober::contacts(u32 onlySlot, const Ball& ball, u32 most) {
    const StepData data = settled();
    backend_.edit(mapPresentSlots(data, table_.size()));
    std::vector<ContactInfo> found = collector_.collect(
        data.room.pairs, ListContacts{lastPairsOf(data), onlySlot, ball, {}}, &ListContacts::found, most);
    std::ranges::sort(found, {},
                      [](const ContactInfo& c) { return std::tuple(c.bodyA.index, c.bodyB.index, c.colour, c.force); });
    return found;
}

std::vector<ContactInfo> Prober::contactsOf(BodyId id) {
    queue_.awaitAll();
    return contacts(table_.slotOf(id), {}, kNone);
}

std::vector<ContactInfo> Prober::contactsWithin(const Ball& ball, u32 most) {
    validate(ball);
    return contacts(kNone, ball, most);
}

std::vector<GridBounds> Prober::boundsWithin(const Ball& ball, u32 most) {
    validate(ball);
    const StepData data = settled();
    return collector_.collect(table_.size(), ListBounds{data.bodies, data.settings, ball, {}}, &ListBounds::found,
                              most);
}

std::vector<TriggerOverlap> Prober::triggerOverlaps() {
    const StepData data = settled();
    backend_.edit(mapPresentSlots(data, table_.size()));
    std::vector<TriggerOverlap> found =
        collector_.collect(data.room.detailed ? data.room.pairs : 0, ListOverlaps{lastPairsOf(data), data.settings, {}},
                           &ListOverlaps::found);
    std::ranges::sort(found, {}, [](const TriggerOverlap& o) { return std::pair(o.trigger.index, o.other.index); });
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

}  // namespace scree
