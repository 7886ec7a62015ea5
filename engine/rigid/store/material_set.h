#pragma once

#include "exec/memory.h"
#include "rigid/step/contacts/materials.h"

namespace scree {

/// A valid table of material pairs, and its copy in a backend's memory.
class MaterialSet {
public:
    MaterialSet(Memory& memory, std::span<const MaterialPair> pairs)
        : pairs_(pairs.begin(), pairs.end()), entries_(memory, entriesOf(pairs)) {}

    [[nodiscard]] const std::vector<MaterialPair>& pairs() const { return pairs_; }
    [[nodiscard]] MaterialTable view() const { return {entries_.data(), static_cast<u32>(pairs_.size())}; }

private:
    static std::vector<MaterialEntry> entriesOf(std::span<const MaterialPair> pairs) {
        std::vector<MaterialEntry> entries;
        for (const MaterialPair& pair : pairs) {
            entries.push_back({MaterialEntry::idsOf(pair.a, pair.b), pair.friction,
                               pair.staticFriction.value_or(pair.friction), pair.restitution});
        }
        std::ranges::sort(entries, {}, &MaterialEntry::ids);
        return entries;
    }

    std::vector<MaterialPair> pairs_;
    Buffer<MaterialEntry> entries_;
};

}  // namespace scree
