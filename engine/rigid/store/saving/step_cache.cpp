#include "rigid/store/saving/step_cache.h"

#include <algorithm>
#include <string>

namespace scree {
namespace {

static_assert(sizeof(SavedPair) == 144 && sizeof(PersistentState) == 16,
              "a change to the cache needs a new kPhysicsVersion, and no padding");

[[noreturn]] void refuseCache(const char* what) {
    throw InputError(std::string("the snapshot's cache is damaged: ") + what);
}

template <class Items>
void append(std::vector<std::byte>& bytes, const Items& items) {
    const auto raw = std::as_bytes(std::span(items));
    bytes.insert(bytes.end(), raw.begin(), raw.end());
}

std::span<const std::byte> takeBytes(std::span<const std::byte>& bytes, std::size_t count) {
    if (bytes.size() < count) {
        refuseCache("it is too short");
    }
    return std::exchange(bytes, bytes.subspan(count)).first(count);
}

template <class T>
std::vector<T> takeItems(std::span<const std::byte>& bytes, std::size_t count) {
    const std::span<const std::byte> taken = takeBytes(bytes, count * sizeof(T));
    std::vector<T> items(count);
    std::ranges::copy(taken, std::as_writable_bytes(std::span(items)).begin());
    return items;
}

bool areDistinctSlots(std::span<const u32> slots) {
    std::vector<bool> taken(kMaxBodies);
    return std::ranges::all_of(slots, [&](u32 slot) {
        const bool isFree = slot < kMaxBodies && !taken[slot];
        if (isFree) {
            taken[slot] = true;
        }
        return isFree || slot == kNone;
    });
}

const char* findDamageIn(std::span<const SavedPair> pairs) {
    const auto orderOf = [&](std::size_t i) {
        return std::pair(pairs[i].key.bits, pairs[i].key.isOfParts() ? pairs[i].parts.order() : 0);
    };
    std::vector<u64> colours;
    const auto isTaken = [&](u32 slot, Role role, u32 colour) {
        colours.resize(std::max<std::size_t>(colours.size(), slot + 1));
        const u64 bit = role == Role::Owned ? u64{1} << colour : 0;
        return (std::exchange(colours[slot], colours[slot] | bit) & bit) != 0;
    };
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        const SavedPair& pair = pairs[i];
        if (i > 0 && orderOf(i - 1) >= orderOf(i)) {
            return "its pairs are out of order";
        }
        if (pair.colour > kIdle) {
            return "a contact has an unknown colour";
        }
        if (pair.hasContact() && max(pair.roleA(), pair.roleB()) > Role::MassSplit) {
            return "a contact has an unknown role";
        }
        const bool isOutOfSweep =
            (pair.flags & (Contact::kRefined | Contact::kInactive)) != 0 && (pair.flags & Contact::kKeepsColour) == 0;
        if (pair.hasContact() && !isOutOfSweep &&
            (isTaken(pair.key.slotA(), pair.roleA(), pair.colour) ||
             isTaken(pair.key.slotB(), pair.roleB(), pair.colour))) {
            return "two contacts of a body share a colour";
        }
    }
    return nullptr;
}

}  // namespace

StepCache StepCache::read(StepQueue& queue, const RigidStorage& storage, const DormantBodies& dormant, u32 bodyCount) {
    StepCache cache{storage.memory.read(&storage.control()->persistent, 1).front(),
                    storage.bodyColumns.readSaved(queue.currentCopy(), bodyCount)};
    const ScratchArena::Scope scope(storage.step.scratch());
    const std::span<const SavedPair> pairs = dormant.gatherAllPairs();
    cache.pairs = storage.memory.read(pairs.data(), pairs.size());
    cache.persistent.pairs = pairs.size();
    return cache;
}

void StepCache::write(StepQueue& queue, const RigidStorage& storage) const {
    static_assert(sizeof(SavedPair) <= sizeof(PreparedContact) + sizeof(TransientContact),
                  "the step has scratch for one of each of those for each pair");
    storage.memory.write(&storage.control()->persistent, {persistent});
    storage.bodyColumns.write(queue.currentCopy(), bodies);
    const ScratchArena::Scope scope(storage.step.scratch());
    queue.backend().forEach(
        static_cast<u32>(pairs.size()),
        RestorePairs{storage.lastPairs(queue.currentCopy()), storage.step.scratch().upload<SavedPair>(pairs)});
}

bool StepCache::hasParts() const {
    return std::ranges::any_of(pairs, [](const SavedPair& pair) { return pair.key.isOfParts(); });
}

const char* StepCache::findDamage() const {
    const std::span memories(bodies.view<BodyArrays>().rateMemory, bodies.size());
    if (std::ranges::any_of(memories, [](RateMemory held) { return held.level > tolerance::kMaxLevel + 1; })) {
        return "it asks for too many substeps";
    }
    if (!areDistinctSlots({bodies.view<BodyArrays>().previousSlot, bodies.size()})) {
        return "two bodies claim the same contacts";
    }
    return findDamageIn(pairs);
}

std::vector<std::byte> StepCache::encode() const {
    const auto first = std::as_bytes(std::span(&persistent, 1));
    std::vector<std::byte> bytes(first.begin(), first.end());
    for (std::size_t i = 0; i < bodies.columnCount(); ++i) {
        append(bytes, bodies.column(i));
    }
    append(bytes, pairs);
    append(bytes, joints.states);
    append(bytes, joints.rowImpulses);
    return bytes;
}

StepCache StepCache::decode(std::span<const std::byte> bytes, std::size_t bodyCount, std::span<const JointDef> joints) {
    StepCache cache{takeItems<PersistentState>(bytes, 1).front(),
                    HostRows(layoutOf<BodyArrays>(), bodyCount, ColumnChoice::Saved)};
    for (std::size_t i = 0; i < cache.bodies.columnCount(); ++i) {
        const std::span<std::byte> column = cache.bodies.column(i);
        std::ranges::copy(takeBytes(bytes, column.size()), column.begin());
    }
    if (cache.persistent.pairs > bytes.size() / sizeof(SavedPair)) {
        refuseCache("it holds the wrong number of pairs");
    }
    cache.pairs = takeItems<SavedPair>(bytes, cache.persistent.pairs);
    cache.joints.states = takeItems<JointState>(bytes, joints.size());
    cache.joints.rowImpulses = takeItems<float>(bytes, rowCountOf(joints));
    if (const char* damage = bytes.empty() ? cache.findDamage() : "it holds the wrong number of pairs or joints") {
        refuseCache(damage);
    }
    return cache;
}

}  // namespace scree
