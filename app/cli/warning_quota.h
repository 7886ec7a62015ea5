#pragma once

#include <map>
#include <optional>
#include <string>

#include "scree/world.h"

namespace scree {

/// Lets the first few warnings of each type through, since every grain of a heap may be past the same limit.
class WarningQuota {
public:
    static constexpr unsigned kPerType = 5;

    /// What to tell the user, if anything. The last message of a type says that it is the last.
    std::optional<std::string> admit(WarningType type, const std::string& message);

private:
    std::map<WarningType, unsigned> admitted_;
};

/// Takes the world's warnings, and prints on standard error those that the quota admits.
void printWarnings(World& world, WarningQuota& quota);

}  // namespace scree
