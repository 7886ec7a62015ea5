#include "rigid/store/bodies/body_manager.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "backend/row_transfer.h"
#include "exec/large_batches.h"
#include "rigid/store/bodies/body_record.h"
#include "rigid/store/edit_stages.h"
#include "validation/requirements.h"

namespace scree {
namespace {

std::vector<u32> slotsFrom(u32 first, std::size_t count) {
    std::vector<u32> slots(count);
    std::iota(slots.begin(), slots.end(), first);
    return slots;
}

void writeBodyRows(const BodyArrays& rows, std::span<const BodyDef> bodies, std::span<const BodyId> ids,
                   ShapeStore& shapes, u32 threads) {
    // Only a body with extras uses the store of shapes, which is for one thread.
    std::vector<std::uint8_t> isLeft(bodies.size());
    splitBatch(bodies.size(), threads, [&](u32 begin, u32 end) {
        for (u32 i = begin; i < end; ++i) {
            isLeft[i] = needsExtras(bodies[i]) ? 1 : 0;
            if (isLeft[i] == 0) {
                writeBodyRow(rows, i, bodies[i], ids[i], shapes);
            }
        }
    });
    for (u32 i = 0; i < bodies.size(); ++i) {
        if (isLeft[i] != 0) {
            writeBodyRow(rows, i, bodies[i], ids[i], shapes);
        }
    }
}

}  // namespace

void BodyManager::add(std::span<const BodyId> ids, std::span<const BodyDef> bodies, const Capacities& atLeast) {
    const u32 total = count() + static_cast<u32>(bodies.size());
    const u32 present = storage_.bodies.capacity();
    const u32 capacity = total <= present ? present : min(max(total, present / 4 * 5), kMaxBodies);
    insert(bodies, ids, slotsFrom(count(), ids.size()), total, largerOf(capacitiesFor(bodies, capacity), atLeast),
           controllers_);
    table_.add(ids);
    trimShapes();
}

void BodyManager::change(std::span<const BodyId> ids, std::span<const BodyDef> bodies) {
    insert(bodies, ids, table_.slotsOf(ids), count(), storage_.neededBy(bodies, bufferScale_), controllers_);
    trimShapes();
}

void BodyManager::remove(std::span<const BodyId> ids, std::span<const RowMove> moves) {
    ScratchArena& scratch = queue_.storage().scratch();
    const ScratchArena::Scope scope(scratch);
    // A body that moves keeps its contacts, which it finds by its previous slot.
    queue_.backend().forEach(static_cast<u32>(moves.size()), storage_.bodyColumns.moveRows(scratch.upload(moves)));
    noteMoved(table_.slotsOf(ids));
    noteMoved(slotsFrom(count() - static_cast<u32>(ids.size()), ids.size()));
    table_.remove(ids, moves);
    for (const BodyId id : ids) {
        controllers_.release(id.index);
        define(id.index, {});
    }
}

void BodyManager::replace(std::span<const BodyDef> bodies, BodyTable table, const Capacities& atLeast) {
    ControllerRows controllers;
    insert(bodies, table.idsBySlot(), slotsFrom(0, bodies.size()), table.size(), atLeast, controllers);
    controllers_ = std::move(controllers);
    moved_.addAll();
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
    return largerOf(largerOf(storage_.guess(count, bufferScale_), roomFor(reserved_)),
                    storage_.neededBy(bodies, bufferScale_));
}

void BodyManager::reserve(u32 count) {
    requireAtMost(count, kMaxBodies, "bodies");
    queue_.invalidatePlan();
    queue_.reserve(roomFor(count));
    defs_.reserve(count);
    reserved_ = count;
}

Capacities BodyManager::roomFor(u32 reserved) const {
    constexpr u32 kMostRefined = 4096;
    constexpr u32 kItemsPerRefined = 8;
    Capacities room = storage_.guess(reserved, bufferScale_);
    room[storage_.refinedBodies].rows = min(reserved, kMostRefined);
    room[storage_.refinedItems].rows = kItemsPerRefined * room[storage_.refinedBodies].rows;
    return room;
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

ControllerStates BodyManager::readControllers() const {
    return readControllersAt(controllers_.indices());
}

ControllerStates BodyManager::readControllers(std::span<const BodyId> ids) const {
    std::vector<u32> indices;
    for (const BodyId id : ids) {
        if (controllers_.rowOf(id.index) != kNone) {
            indices.push_back(id.index);
        }
    }
    return readControllersAt(indices);
}

ControllerStates BodyManager::readControllersAt(std::span<const u32> indices) const {
    ControllerStates byIndex;
    if (indices.empty()) {
        return byIndex;
    }
    std::vector<u32> rows(indices.size());
    std::ranges::transform(indices, rows.begin(), [&](u32 index) { return controllers_.rowOf(index); });
    const std::vector<ControllerState> states = readRows(storage_.controllerColumns.view(queue_.currentCopy()).state,
                                                         rows, queue_.backend(), queue_.storage().scratch());
    for (std::size_t i = 0; i < indices.size(); ++i) {
        byIndex.emplace(indices[i], states[i]);
    }
    return byIndex;
}

void BodyManager::writeControllers(const ControllerStates& states) const {
    RowPatch<ControllerState> patch;
    for (const auto& [index, state] : states) {
        patch.set(controllers_.rowOf(index), state);
    }
    patch.writeTo({storage_.controllerColumns.view(0).state, storage_.controllerColumns.view(1).state},
                  queue_.backend(), queue_.storage().scratch());
}

void BodyManager::requireControlled(BodyId id) const {
    if (!defOf(table_.idAt(table_.slotOf(id))).isControlled()) {
        throw InputError(fmt::format("body {} is no character or vehicle", id.index));
    }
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

std::shared_ptr<const ModelList> BodyManager::models() {
    const auto hasGeometry = [](const BodyDef& body) { return body.shape.geometry != nullptr; };
    if (!shapes_.isDrawn() && std::ranges::any_of(defs_, hasGeometry)) {
        std::vector<BodyExtras> extras = storage_.memory.read(arrays().extras, count());
        for (u32 slot = 0; slot < count(); ++slot) {
            shapes_.drawModel(defOf(table_.idAt(slot)), extras[slot]);
        }
        storage_.memory.write(arrays().extras, extras);
    }
    shapes_.setDrawn();
    return shapes_.models();
}

/// All that can fail for lack of memory comes before any body is touched.
void BodyManager::insert(std::span<const BodyDef> bodies, std::span<const BodyId> ids, std::span<const u32> slots,
                         u32 total, Capacities atLeast, ControllerRows& controllers) {
    try {
        HostRows rows(layoutOf<BodyArrays>(), bodies.size(),
                      atLeast[storage_.bodies].hasOptionalColumns ? ColumnChoice::All : ColumnChoice::Required,
                      storage_.hostThreads);
        const auto view = rows.view<BodyArrays>();
        writeBodyRows(view, bodies, ids, shapes_, storage_.hostThreads);
        std::vector<RowMove> moves(bodies.size());
        std::size_t indices = defs_.size();
        for (u32 i = 0; i < bodies.size(); ++i) {
            moves[i] = {i, slots[i]};
            indices = std::max<std::size_t>(indices, ids[i].index + 1);
        }
        reserveLarge(defs_, indices, storage_.hostThreads);
        defs_.resize(indices);

        std::vector<RowMove> controllerMoves;
        const std::vector<u32> controllerRows = controllers.plan(ids, bodies);
        HostRows controlled(layoutOf<ControllerArrays>(),
                            controllerRows.size() - std::ranges::count(controllerRows, kNone), ColumnChoice::All);
        for (u32 i = 0; i < controllerRows.size(); ++i) {
            if (const u32 row = controllerRows[i]; row != kNone) {
                const auto own = controlled.view<ControllerArrays>();
                own.controller[controllerMoves.size()] = makeController(bodies[i], shapes_);
                own.state[controllerMoves.size()] = makeControllerState(bodies[i]);
                controllerMoves.push_back({static_cast<u32>(controllerMoves.size()), row});
                view.extras[i].controller = row;
                if (u32& room = atLeast[storage_.controllers].rows; row >= max(room, storage_.controllers.capacity())) {
                    room = grownRowsFor(row);
                }
            }
        }
        queue_.reserve(atLeast);

        ScratchArena& scratch = queue_.storage().scratch();
        const ScratchArena::Scope scope(scratch);
        const auto stageFor = [&](const ColumnTable& table, const HostRows& added, std::span<const RowMove> to) {
            return table.insertRows(added, scratch.upload(added.block()), scratch.upload(to));
        };
        const CopyRows bodyRows = stageFor(storage_.bodyColumns, rows, moves);
        if (!controllerMoves.empty()) {
            queue_.backend().forEach(static_cast<u32>(controllerMoves.size()),
                                     stageFor(storage_.controllerColumns, controlled, controllerMoves));
        }
        queue_.backend().forEach(static_cast<u32>(moves.size()), bodyRows);
    } catch (const OutOfMemory& error) {
        constexpr double kMegabytesPerBody = 0.0035;
        throw OutOfMemory(fmt::format("{} bodies need about {:.0f} MB; {}", total, std::ceil(kMegabytesPerBody * total),
                                      error.what()));
    }
    controllers.assign(ids, bodies);
    noteMoved(slots);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        define(ids[i].index, bodies[i]);
    }
}

void BodyManager::define(u32 index, const BodyDef& body) {
    names_.remove(defs_[index].name, index);
    names_.add(body.name, index);
    if (body.environment) {
        bodiesInEnvironments_.resize(max(environmentCount(), *body.environment + 1));
        ++bodiesInEnvironments_[*body.environment];
    }
    if (const std::optional<u32> former = defs_[index].environment) {
        --bodiesInEnvironments_[*former];
        while (!bodiesInEnvironments_.empty() && bodiesInEnvironments_.back() == 0) {
            bodiesInEnvironments_.pop_back();
        }
    }
    defs_[index] = body;
    ++definitionSerial_;
}

void BodyManager::trimShapes() {
    if (shapes_.hasDoubled()) {
        shapes_.keepOnly(defs_);
    }
}

}  // namespace scree
