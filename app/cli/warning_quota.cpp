#include "app/cli/warning_quota.h"

#include "app/cli/console.h"

namespace scree {

std::optional<std::string> WarningQuota::admit(WarningType type, const std::string& message) {
    unsigned& admitted = admitted_[type];
    if (admitted == kPerType) {
        return std::nullopt;
    }
    ++admitted;
    return "warning: " + message + (admitted == kPerType ? " (further bodies past this limit are not listed)" : "");
}

void printWarnings(World& world, WarningQuota& quota) {
    for (const Warning& warning : world.takeWarnings()) {
        if (const std::optional<std::string> message = quota.admit(warning.type, describeWarning(warning, world))) {
            printMessage(*message);
        }
    }
}

}  // namespace scree
