#include "rigid/store/joints/joint_manager.h"

#include <numeric>
#include <unordered_set>

namespace scree {
namespace {

void appendJoints(const JointList& added, JointList& list) {
    list.ids.insert(list.ids.end(), added.ids.begin(), added.ids.end());
    list.defs.insert(list.defs.end(), added.defs.begin(), added.defs.end());
    list.couplings.insert(list.couplings.end(), added.couplings.begin(), added.couplings.end());
}

void appendEntries(u32 first, std::size_t count, std::vector<u32>& entries) {
    entries.resize(entries.size() + count);
    std::iota(entries.end() - static_cast<std::ptrdiff_t>(count), entries.end(), first);
}

}  // namespace

JointManager::Prepared JointManager::prepare(JointList list, const BodyOf& bodyOf) const {
    if (list.defs.empty()) {
        return {};
    }
    list.fillStates();
    std::vector<u32> entries;
    appendEntries(0, list.defs.size(), entries);
    JointLayout layout(list, entries, bodyOf);
    auto batch = std::make_unique<JointBatch>(queue_.backend(), queue_.storage().scratch(), layout, list);
    return {std::move(list), std::move(batch)};
}

JointManager::Prepared JointManager::prepare(const JointEdit& edit, const BodyOf& bodyOf) const {
    std::optional<Prepared> patch = preparePatch(edit, bodyOf);
    Prepared prepared = patch ? std::move(*patch) : prepare(readListAfter(edit), bodyOf);
    std::vector<u32> changed;
    std::ranges::set_union(edit.removed, edit.remade, std::back_inserter(changed));
    prepared.disturbed = bodiesHeldBy(changed);
    for (const JointDef& joint : edit.added.defs) {
        if (!joint.broken) {
            forBodiesOf(joint, [&](BodyId body) { prepared.disturbed.push_back(body); });
        }
    }
    return prepared;
}

void JointManager::install(Prepared prepared) {
    invalidateOrder();
    if (!prepared.patch) {
        if (batch_ || prepared.batch) {
            queue_.invalidatePlan();
        }
        batch_ = std::move(prepared.batch);
        table_ = JointTable(std::move(prepared.list));
        return;
    }
    const u32 firstNew = batch_->size();
    batch_->patch(prepared.removed, *prepared.patch, prepared.list);
    std::ranges::for_each(prepared.removed, std::bind_front(&JointTable::remove, &table_));
    for (std::size_t i = 0; i < prepared.list.ids.size(); ++i) {
        if (prepared.patch->joints[i].entry >= firstNew) {
            table_.add(prepared.list.ids[i], std::move(prepared.list.defs[i]));
        }
    }
}

bool JointManager::changeInPlace(std::span<const ChangedJoint> changed) {
    const bool fits = batch_->rewriteRows(changed, table_.defsByEntry());
    if (fits) {
        std::ranges::for_each(changed, std::bind_front(&JointTable::change, &table_));
    }
    return fits;
}

void JointManager::followMoves(std::span<const RowMove> moves, const BodyTable& bodies) const {
    std::vector<BodyId> moved(moves.size());
    std::ranges::transform(moves, moved.begin(), [&](RowMove move) { return bodies.idAt(move.to); });
    const auto slotOf = [&](std::optional<BodyId> body) { return body ? bodies.slotOf(*body) : kNone; };
    std::vector<FollowSlots::Slots> slots;
    for (const u32 entry : table_.entriesAt(moved)) {
        const JointDef& joint = table_.defsByEntry()[entry];
        slots.push_back({entry, slotOf(joint.bodyA), slotOf(joint.bodyB)});
    }
    if (!slots.empty()) {
        batch_->followSlots(slots);
    }
}

void JointManager::updateOrder(const BodyArrays& bodies, u64* activeCount) {
    if (!isOrdered_) {
        batch_ ? batch_->sortActive(bodies, activeCount) : queue_.backend().clear(activeCount);
        isOrdered_ = true;
    }
}

std::vector<BodyId> JointManager::bodiesHeldBy(std::span<const u32> entries) const {
    std::vector<BodyId> bodies;
    if (entries.empty()) {
        return bodies;
    }
    const auto appendBodiesAt = [&](u32 entry) {
        forBodiesOf(table_.defsByEntry()[entry], [&](BodyId body) { bodies.push_back(body); });
    };
    const std::vector<u32> isBroken = batch_->readBroken(queue_.currentCopy(), entries);
    std::set<JointId> coupled;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (isBroken[i] == 0) {
            appendBodiesAt(entries[i]);
            if (table_.isCoupled(entries[i])) {
                coupled.insert(table_.idAt(entries[i]));
            }
        }
    }
    for (const CouplingDef& coupling :
         std::span(table_.couplings()).first(coupled.empty() ? 0 : table_.couplings().size())) {
        if (coupled.contains(coupling.jointA) || coupled.contains(coupling.jointB)) {
            appendBodiesAt(table_.entryOf(coupling.jointA));
            appendBodiesAt(table_.entryOf(coupling.jointB));
        }
    }
    return bodies;
}

std::vector<JointReading> JointManager::read(std::span<const JointId> wanted, const BodyArrays& bodies) const {
    if (wanted.empty()) {
        return {};
    }
    std::vector<ReadJoints::Request> requests;
    requests.reserve(wanted.size());
    for (const JointId id : wanted) {
        const u32 entry = table_.entryOf(id);
        requests.push_back({id, entry, travelAxisOf(table_.defsByEntry()[entry])});
    }
    ScratchArena& scratch = queue_.storage().scratch();
    const ScratchArena::Scope scope(scratch);
    const ReadJoints stage{batch()->view(queue_.currentCopy()), bodies, scratch.upload<ReadJoints::Request>(requests),
                           scratch.take<JointReading>(wanted.size())};
    queue_.backend().forEach(static_cast<u32>(wanted.size()), stage);
    return queue_.backend().memory().read(stage.readings, wanted.size());
}

void JointManager::fetchEvents(u32 lane, u64 count, u64 step, std::vector<JointEvent>& events) const {
    if (count == 0) {
        return;
    }
    std::vector<JointBreak> breaks(count);
    queue_.backend().fetch(breaks.data(), batch()->breaks(lane, nullptr).items, count * sizeof(JointBreak));
    std::ranges::sort(breaks, {}, &JointBreak::entry);
    for (const JointBreak& broken : breaks) {
        events.push_back({step, table_.idAt(broken.entry), toFloat3(broken.force), toFloat3(broken.torque)});
    }
}

JointProgress JointManager::readProgress() const {
    queue_.awaitAll();
    return batch_ ? batch_->readProgress(queue_.currentCopy(), table_.entries()) : JointProgress();
}

std::vector<JointDef> JointManager::readDefs() const {
    queue_.awaitAll();  // Before the table is read, since a halted step may remove a body and its joints.
    return readProgress().appliedTo(table_.defs());
}

JointList JointManager::readList() const {
    queue_.awaitAll();
    JointList list{table_.ids(), readDefs(), {}, {}, table_.couplings()};
    readStates(list);
    return list;
}

void JointManager::readStates(JointList& list) const {
    queue_.awaitAll();
    if (batch_) {
        batch_->readStates(queue_.currentCopy(), table_.entries(), list);
    }
}

std::vector<u32> JointManager::reachedBy(const JointEdit& edit, const BodyOf& bodyOf) const {
    std::unordered_set<u32> seen;
    std::vector<BodyId> frontier;
    const auto reachBody = [&](BodyId body) {
        if (seen.insert(body.index).second && bodyOf(body).inverseMass.linear > 0) {
            frontier.push_back(body);
        }
    };
    const auto reachJoints = [&](std::span<const u32> entries) {
        for (const u32 entry : entries) {
            forBodiesOf(table_.defsByEntry()[entry], reachBody);
        }
    };
    for (const JointDef& joint : edit.added.defs) {
        forBodiesOf(joint, reachBody);
    }
    reachJoints(edit.removed);
    reachJoints(edit.remade);
    std::vector<u32> reached = edit.remade;
    while (!frontier.empty()) {
        const std::vector<u32> entries = table_.entriesAt(std::exchange(frontier, {}));
        reachJoints(entries);
        reached.insert(reached.end(), entries.begin(), entries.end());
    }
    makeDistinct(reached);
    std::erase_if(reached, [&](u32 entry) { return std::ranges::binary_search(edit.removed, entry); });
    return reached;
}

std::optional<JointManager::Prepared> JointManager::preparePatch(const JointEdit& edit, const BodyOf& bodyOf) const {
    if (!batch_ || !edit.added.couplings.empty()) {
        return std::nullopt;
    }
    std::vector<u32> entries = reachedBy(edit, bodyOf);
    const auto isCoupled = std::bind_front(&JointTable::isCoupled, &table_);
    if (std::ranges::any_of(entries, isCoupled) || std::ranges::any_of(edit.removed, isCoupled)) {
        return std::nullopt;
    }
    JointList list = table_.listOf(entries);
    appendJoints(edit.added, list);
    list.fillStates();
    appendEntries(batch_->size(), edit.added.ids.size(), entries);
    auto layout = std::make_unique<JointLayout>(list, entries, bodyOf);
    if (!batch_->hasRoomFor(*layout, list)) {
        return std::nullopt;
    }
    return Prepared{std::move(list), nullptr, std::move(layout), edit.removed};
}

JointList JointManager::readListAfter(const JointEdit& edit) const {
    JointList list = readList();
    list.eraseIf([&](JointId id) { return std::ranges::binary_search(edit.removed, table_.entryOf(id)); });
    appendJoints(edit.added, list);
    return list;
}

}  // namespace scree
