#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "exec/portable.h"

namespace scree {

/// The slots whose bodies edits have placed, moved or removed, for a structure that follows them at leisure.
class MovedSlots {
public:
    /// Past `most`, it keeps only that there were many.
    void add(std::span<const u32> slots, std::size_t most) {
        if (slots_ && slots_->size() + slots.size() <= most) {
            slots_->insert(slots_->end(), slots.begin(), slots.end());
        } else {
            addAll();
        }
    }
    void addAll() { slots_.reset(); }

    /// Each slot once, or nothing if any may have changed.
    std::optional<std::vector<u32>> take() {
        if (slots_) {
            std::ranges::sort(*slots_);
            slots_->erase(std::unique(slots_->begin(), slots_->end()), slots_->end());
        }
        return std::exchange(slots_, std::vector<u32>());
    }

private:
    std::optional<std::vector<u32>> slots_;
};

}  // namespace scree
