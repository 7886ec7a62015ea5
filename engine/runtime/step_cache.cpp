#include "runtime/step_cache.h"

#include <algorithm>
#include <cstring>
#include <string>

#include "scree/error.h"

namespace scree {
namespace {

static_assert(sizeof(SavedPair) == 112 && sizeof(Carried) == 32,
              "a change to the cache needs a new kPhysicsVersion, and no padding");
static_assert(sizeof(SavedPair) <= sizeof(Manifold));

/// Between steps the manifolds are free, and hold a record for every pair.
SavedPair* stagingOf(const StepData& data) {
    return reinterpret_cast<SavedPair*>(data.contacts.manifolds);
}

void require(bool holds, const char* what) {
    if (!holds) {
        throw InputError(std::string("the snapshot's cache is damaged: ") + what);
    }
}

template <class T>
void append(std::vector<std::byte>& bytes, const std::vector<T>& items) {
    const auto raw = std::as_bytes(std::span(items));
    bytes.insert(bytes.end(), raw.begin(), raw.end());
}

template <class T>
std::vector<T> take(std::span<const std::byte>& bytes, std::size_t count) {
    require(bytes.size() >= count * sizeof(T), "it is too short");
    std::vector<T> items(count);
    std::copy_n(bytes.begin(), count * sizeof(T), std::as_writable_bytes(std::span(items)).begin());
    bytes = bytes.subspan(count * sizeof(T));
    return items;
}

void checkSlots(std::span<const u32> previousSlots) {
    std::vector<bool> taken(kMaxBodies);
    for (const u32 slot : previousSlots) {
        if (slot != kNone) {
            require(slot < kMaxBodies && !taken[slot], "two bodies claim the same contacts");
            taken[slot] = true;
        }
    }
}

bool anyIsOfParts(std::span<const SavedPair> pairs) {
    return std::ranges::any_of(pairs, [](const SavedPair& pair) { return pair.key.isOfParts(); });
}

void checkPairs(std::span<const SavedPair> pairs, std::span<const PartIndices> parts) {
    const auto orderOf = [&](std::size_t i) {
        return std::pair(pairs[i].key.bits, pairs[i].key.isOfParts() ? parts[i].order() : 0);
    };
    std::vector<u64> colours;
    const auto use = [&](u32 slot, Role role, u32 colour) {
        require(role <= Role::Hub, "a contact has an unknown role");
        if (role == Role::Owned) {
            colours.resize(std::max<std::size_t>(colours.size(), slot + 1));
            require((colours[slot] >> colour & 1U) == 0, "two contacts of a body share a colour");
            colours[slot] |= u64{1} << colour;
        }
    };
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        const SavedPair& pair = pairs[i];
        require(i == 0 || orderOf(i - 1) < orderOf(i), "its pairs are out of order");
        require(pair.colour <= kIdle, "a contact has an unknown colour");
        if (pair.colour != kIdle) {
            use(pair.key.slotA(), pair.roleA, pair.colour);
            use(pair.key.slotB(), pair.roleB, pair.colour);
        }
    }
}

}  // namespace

StepCache StepCache::read(Backend& backend, const StepData& data, u32 bodyCount) {
    Memory& memory = backend.memory();
    const Carried carried = memory.read(&data.control->carried, 1).front();
    backend.edit(static_cast<u32>(carried.pairs), SavePairs{data.pairs, data.contacts, stagingOf(data)});
    StepCache cache{carried, memory.read(data.bodies.previousSlot, bodyCount),
                    memory.read(data.bodies.remainder, bodyCount), memory.read(data.bodies.rest, bodyCount),
                    memory.read(stagingOf(data), carried.pairs)};
    if (anyIsOfParts(cache.pairs)) {
        cache.parts = memory.read(data.pairs.previousParts, carried.pairs);
    }
    return cache;
}

void StepCache::write(Backend& backend, const StepData& data) const {
    Memory& memory = backend.memory();
    memory.write(&data.control->carried, std::vector{carried});
    memory.write(data.bodies.previousSlot, previousSlots);
    memory.write(data.bodies.remainder, remainders);
    memory.write(data.bodies.rest, rests);
    memory.write(stagingOf(data), pairs);
    memory.write(data.pairs.previousParts, parts);
    backend.edit(static_cast<u32>(pairs.size()), RestorePairs{data.pairs, data.contacts, stagingOf(data)});
}

std::vector<std::byte> StepCache::encode() const {
    std::vector<std::byte> bytes;
    append(bytes, std::vector{carried});
    append(bytes, previousSlots);
    append(bytes, remainders);
    append(bytes, rests);
    append(bytes, pairs);
    append(bytes, parts);
    append(bytes, joints.states);
    append(bytes, joints.rowImpulses);
    return bytes;
}

StepCache StepCache::decode(std::span<const std::byte> bytes, std::size_t bodyCount, std::span<const JointDef> joints) {
    StepCache cache{take<Carried>(bytes, 1).front(),
                    take<u32>(bytes, bodyCount),
                    take<PaddedVec3>(bytes, bodyCount),
                    take<Rest>(bytes, bodyCount),
                    {}};
    require(cache.carried.pairs <= bytes.size() / sizeof(SavedPair), "it holds the wrong number of pairs");
    cache.pairs = take<SavedPair>(bytes, cache.carried.pairs);
    cache.parts = take<PartIndices>(bytes, anyIsOfParts(cache.pairs) ? cache.pairs.size() : 0);
    cache.joints.states = take<JointState>(bytes, joints.size());
    cache.joints.rowImpulses = take<float>(bytes, rowCountOf(joints));
    require(bytes.empty(), "it holds the wrong number of pairs or joints");
    require(cache.carried.boost <= tolerance::kMaxBoost, "it asks for too many substeps");
    checkSlots(cache.previousSlots);
    checkPairs(cache.pairs, cache.parts);
    return cache;
}

}  // namespace scree
