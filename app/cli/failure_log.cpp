#include "app/cli/failure_log.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/cli/console.h"
#include "scenes/io/export/dump.h"

namespace scree {

void FailureLog::add(std::string_view message) {
    hasFailed_ = true;
    printMessage(message);
}

void FailureLog::watch(World& world) {
    world.onBroken([this](BodyId id) { add(describeBroken(id)); });
}

void FailureLog::checkFinalState(World& world) {
    for (const BodyState& body : world.readBodies()) {
        if (!std::ranges::all_of(dumpValues(body), [](float value) { return std::isfinite(value); })) {
            add(fmt::format("the state of body {} is no longer finite", body.id.index));
        }
    }
}

const char* FailureLog::describe(const std::exception& error) {
    return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of host memory" : error.what();
}

}  // namespace scree
