#include "rigid/store/bodies/body_manager.h"

#include <fmt/format.h>

#include <numeric>

#include "rigid/store/bodies/body_record.h"
#include "rigid/store/edit_stages.h"

namespace scree {
namespace {

std::vector<u32> slotsFrom(u32 first, std::size_t count) {
    std::vector<u32> slots(count);
    std::iota(slots.begin(), slots.end(), first);
    return slots;
}

}  // namespace

void BodyManager::add(std::span<const BodyId> ids, std::span<const BodyDef> bodies, const Capacities& atLeast) {
    const u32 total = count() + static_cast<u32>(bodies.size());
    const u32 present = storage_.bodies.capacity();
    const u32 capacity = total <= present ? present : min(max(total, present / 4 * 5), kMaxBodies);
    insert(bodies, ids, slotsFrom(count(), ids.size()), total, largerOf(capacitiesFor(bodies, capacity), atLeast));
    table_.add(ids);
    trimShapes();
}

void BodyManager::change(std::span<const BodyId> ids, std::span<const BodyDef> bodies) {
    insert(bodies, ids, table_.slotsOf(ids), count(), storage_.neededBy(bodies, bufferScale_));
    trimShapes();
}

void BodyManager::remove(std::span<const BodyId> ids, std::span<const RowMove> moves) {
    ScratchArena& scratch = queue_.storage().scratch();
    const ScratchArena::Scope scope(scratch);
    // A body that moves keeps its contacts, which it finds by its previous slot.
    queue_.backend().forEach(static_cast<u32>(moves.size()), storage_.bodyColumns.moveRows(scratch.upload(moves)));
    table_.remove(ids, moves);
    for (const BodyId id : ids) {
        define(id.index, {});
    }
}

void BodyManager::replace(std::span<const BodyDef> bodies, BodyTable table, const Capacities& atLeast) {
    insert(bodies, table.idsBySlot(), slotsFrom(0, bodies.size()), table.size(), atLeast);
    table_ = std::move(table);
    for (u32 index = 0; index < defs_.size(); ++index) {
        if (!table_.hasIndex(index)) {
            define(index, {});
        }
    }
    defs_.resize(table_.size() + table_.freeIds().size());
    shapes_.keepOnly(bodies);
}

Capacities BodyManager::capacitiesFor(std::span<const BodyDef> bodies, u32 count) const {
    return largerOf(storage_.guess(count, bufferScale_), storage_.neededBy(bodies, bufferScale_));
}

void BodyManager::wakeAll() const {
    queue_.backend().forEach(count(), WakeBodies{arrays()});
}

void BodyManager::wake(std::span<const BodyId> ids) const {
    std::vector<u32> slots = table_.slotsOf(ids);
    std::sort(slots.begin(), slots.end());
    slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
    ScratchArena& scratch = queue_.storage().scratch();
    const ScratchArena::Scope scope(scratch);
    queue_.backend().forEach(static_cast<u32>(slots.size()), WakeListedBodies{arrays(), scratch.upload<u32>(slots)});
}

void BodyManager::forgetPreviousTransforms() const {
    storage_.memory.copy(storage_.bodyView(1 - queue_.currentCopy()).transform, arrays().transform,
                         count() * sizeof(Transform));
}

BodyStates BodyManager::readStates() const {
    queue_.awaitAll();
    const BodyArrays bodies = arrays();
    return {storage_.memory.read(bodies.transform, count()), storage_.memory.read(bodies.velocity, count())};
}

BodyStates BodyManager::readStates(std::span<const BodyId> ids) const {
    queue_.awaitAll();
    ScratchArena& scratch = queue_.storage().scratch();
    const ScratchArena::Scope scope(scratch);
    const GatherStates gather{arrays(), scratch.upload<u32>(table_.slotsOf(ids)), scratch.take<Transform>(ids.size()),
                              scratch.take<Velocity>(ids.size())};
    queue_.backend().forEach(static_cast<u32>(ids.size()), gather);
    return {storage_.memory.read(gather.transforms, ids.size()), storage_.memory.read(gather.velocities, ids.size())};
}

BodyArrays BodyManager::arrays() const {
    BodyArrays bodies = storage_.bodyView(queue_.currentCopy());
    bodies.count = {&storage_.control()->bodyCount, count()};
    return bodies;
}

std::optional<BodyId> BodyManager::find(std::string_view name) const {
    const std::optional<u32> index = names_.find(name);
    return index ? std::optional(table_.idOf(*index)) : std::nullopt;
}

/// All that can fail for lack of memory comes before any body is touched.
void BodyManager::insert(std::span<const BodyDef> bodies, std::span<const BodyId> ids, std::span<const u32> slots,
                         u32 total, const Capacities& atLeast) {
    try {
        HostRows rows(layoutOf<BodyArrays>(), bodies.size(),
                      atLeast[storage_.bodies].hasOptionalColumns ? ColumnChoice::All : ColumnChoice::Required);
        const auto view = rows.view<BodyArrays>();
        std::vector<RowMove> moves(bodies.size());
        std::size_t indices = defs_.size();
        for (u32 i = 0; i < bodies.size(); ++i) {
            writeBodyRow(view, i, bodies[i], ids[i], shapes_);
            moves[i] = {i, slots[i]};
            indices = std::max<std::size_t>(indices, ids[i].index + 1);
        }
        defs_.resize(indices);
        queue_.reserve(atLeast);

        ScratchArena& scratch = queue_.storage().scratch();
        const ScratchArena::Scope scope(scratch);
        queue_.backend().forEach(
            static_cast<u32>(moves.size()),
            storage_.bodyColumns.insertRows(rows, scratch.upload(rows.block()), scratch.upload<RowMove>(moves)));
    } catch (const OutOfMemory& error) {
        constexpr double kMegabytesPerBody = 0.0035;
        throw OutOfMemory(fmt::format("{} bodies need about {:.0f} MB; {}", total, std::ceil(kMegabytesPerBody * total),
                                      error.what()));
    }
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        define(ids[i].index, bodies[i]);
    }
}

void BodyManager::define(u32 index, const BodyDef& body) {
    names_.remove(defs_[index].name, index);
    names_.add(body.name, index);
    defs_[index] = body;
}

void BodyManager::trimShapes() {
    if (shapes_.hasDoubled()) {
        shapes_.keepOnly(defs_);
    }
}

}  // namespace scree
