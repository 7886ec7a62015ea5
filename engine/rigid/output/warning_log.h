#pragma once

#include <unordered_map>
#include <utility>
#include <vector>

#include "scree/warning.h"

namespace scree {

/// The warnings that wait to be taken. Steps find the same body again and again, so it remembers what it has passed on.
class WarningLog {
public:
    void add(const Warning& warning);
    std::vector<Warning> take() { return std::exchange(waiting_, {}); }

private:
    struct Reported {
        std::uint32_t generation = 0;
        std::uint32_t types = 0;  ///< A bit for each WarningType.
    };

    std::vector<Warning> waiting_;
    /// By the index of a body, so that it does not grow as bodies come and go.
    std::unordered_map<std::uint32_t, Reported> reported_;
};

}  // namespace scree
