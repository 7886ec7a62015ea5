#pragma once

#include <optional>
#include <set>
#include <string>

#include "exec/portable.h"

namespace scree {

/// Finds the lowest number that has a name. Empty names are not kept.
class NameIndex {
public:
    void add(const std::string& name, u32 number) {
        if (!name.empty()) {
            entries_.emplace(name, number);
        }
    }

    void remove(const std::string& name, u32 number) {
        if (!name.empty()) {
            entries_.erase({name, number});
        }
    }

    [[nodiscard]] std::optional<u32> find(std::string_view name) const {
        const auto found = entries_.lower_bound({std::string(name), 0});
        return found != entries_.end() && found->first == name ? std::optional(found->second) : std::nullopt;
    }

private:
    std::set<std::pair<std::string, u32>> entries_;
};

}  // namespace scree
