#include "runtime/storage.h"

#include <fmt/format.h>

#include "scree/error.h"

namespace scree {
namespace {

u32 wholeTiles(double count) {
    return (static_cast<u32>(count) / kTileSize + 1) * kTileSize;
}

template <class... Buffers>
void resizeAll(u32 capacity, Buffers&... buffers) {
    (buffers.resize(capacity), ...);
}

template <class... Buffers>
void resizeAllKeeping(u32 capacity, Buffers&... buffers) {
    (buffers.resizeKeeping(capacity), ...);
}

}  // namespace

Storage::Storage(Memory& memory) : memory_(memory) {
    control_.resize(1);
    forces_.resize(1);
    const Control blank{};
    memory.upload(control_.data(), &blank, sizeof blank);
}

void Storage::resize(Capacities room) {
    try {
        fit(room);
    } catch (...) {
        fit(room_);
        throw;
    }
    room_ = room;
}

void Storage::fit(Capacities room) {
    fitScratch({});  // Makes space for the old and the new lasting arrays side by side.
    resizeAllKeeping(room.bodies, transform_, previousTransform_, velocity_, surface_, inverseMass_, surfaceVelocity_,
                     remainder_, rest_, previousSlot_, id_);
    resizeAllKeeping(room.pairs, packed_, impulses_, previousKeys_, placeOfPair_);
    detail_.resizeKeeping(room.detailed ? room.bodies : 0);
    previousParts_.resizeKeeping(room.detailed ? room.pairs : 0);
    lastTouches_.resizeKeeping(room.watched);
    fitScratch(room);
}

void Storage::fitScratch(Capacities room) {
    resizeAll(room.bodies, colliders_, boxes_, buckets_, unbounded_, nodes_, hubWeights_, displacement_, substepStart_,
              worldInverseMass_, hubSums_, islandLinks_, pushes_);
    resizeAll(room.detailed ? room.pairs : 0, unsortedParts_, partScratch_, sortedParts_);
    resizeAll(room.entries, entries_, entryScratch_, sortedEntries_, cellBoxes_);
    resizeAll(room.candidates, candidates_);
    resizeAll(room.watched, touches_, touchScratch_, sortedTouches_);
    resizeAll(room.watched > 0 ? room.pairs : 0, stepImpulse_);
    resizeAll(room.pairs, unsortedKeys_, keyScratch_, keys_, manifolds_, edges_, uncoloured_, colourScratch_, byColour_,
              approach_, beltSpeed_);
}

StepData Storage::views(StepShape shape) const {
    Control* control = control_.data();
    Counters* counts = &control->counts;
    const Count bodies{&counts->bodies, room_.bodies};
    return {
        .control = control,
        .room = room_,
        .shape = shape,
        .settings = &control->settings,
        .bodies = {bodies, transform_.data(), previousTransform_.data(), velocity_.data(), surface_.data(),
                   inverseMass_.data(), surfaceVelocity_.data(), remainder_.data(), rest_.data(), previousSlot_.data(),
                   detail_.data(), shape.forces || room_.detailed ? pushes_.data() : nullptr, id_.data()},
        .colliders = colliders_.data(),
        .grid = {bodies,
                 boxes_.data(),
                 {entries_.data(), &counts->entries, room_.entries},
                 entryScratch_.data(),
                 sortedEntries_.data(),
                 cellBoxes_.data(),
                 buckets_.data(),
                 {unbounded_.data(), &counts->unbounded, room_.bodies},
                 &counts->occupiedLevels},
        .pairs = {{candidates_.data(), &counts->candidates, room_.candidates},
                  {unsortedKeys_.data(), &counts->pairs, room_.pairs},
                  keyScratch_.data(),
                  keys_.data(),
                  previousKeys_.data(),
                  &control->carried.pairs,
                  {unsortedParts_.data(), &counts->pairs, room_.pairs},
                  partScratch_.data(),
                  sortedParts_.data(),
                  previousParts_.data()},
        .graph = {{&counts->pairs, room_.pairs},
                  nodes_.data(),
                  edges_.data(),
                  {uncoloured_.data(), &counts->uncoloured, room_.pairs},
                  hubWeights_.data(),
                  colourScratch_.data(),
                  byColour_.data()},
        .contacts = {manifolds_.data(),
                     {packed_.data()},
                     {impulses_.data()},
                     approach_.data(),
                     beltSpeed_.data(),
                     placeOfPair_.data(),
                     &counts->contacts,
                     &counts->colours,
                     &counts->neededBoost,
                     stepImpulse_.data()},
        .solver = {velocity_.data(), displacement_.data(), substepStart_.data(), worldInverseMass_.data(),
                   hubSums_.data()},
        .islands = {islandLinks_.data()},
        .forces = forces_.data(),
        .pushes = pushes_.data(),
        .touches = {&counts->watchedPairs,
                    {touches_.data(), &counts->touches, room_.watched},
                    touchScratch_.data(),
                    sortedTouches_.data(),
                    {&counts->lastTouches, room_.watched},
                    lastTouches_.data()},
    };
}

Capacities guessRoom(u32 bodies, float scale) {
    const double scaled = static_cast<double>(bodies) * scale;
    return {max(bodies, 1U), wholeTiles(5 * scaled), wholeTiles(16 * scaled), wholeTiles(6 * scaled)};
}

Capacities growRoom(Capacities room, const Counters& needed) {
    if (needed.candidates > kMaxCandidates || needed.pairs > kMaxPairs) {
        throw Error(
            fmt::format("too many bodies are in one place: a step takes at most {} touching pairs, and {} pairs whose "
                        "bounds overlap",
                        kMaxPairs, kMaxCandidates));
    }
    const auto grown = [](u32 capacity, u64 need) {
        return need <= capacity ? capacity : wholeTiles(1.25 * static_cast<double>(need));
    };
    return {room.bodies,
            grown(room.entries, needed.entries),
            grown(room.candidates, needed.candidates),
            grown(room.pairs, needed.pairs),
            room.detailed,
            grown(room.watched, needed.watchedPairs)};
}

Capacities largerOf(Capacities a, Capacities b) {
    return {max(a.bodies, b.bodies), max(a.entries, b.entries), max(a.candidates, b.candidates),
            max(a.pairs, b.pairs),   a.detailed || b.detailed,  max(a.watched, b.watched)};
}

}  // namespace scree
