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
    world.onBrokenDeformable([this](DeformableId id) { add(describeBroken(id)); });
}

void FailureLog::checkFinalState(World& world) {
    const auto isFinite = [](const auto& state) {
        return std::ranges::all_of(dumpValues(state), [](float value) { return std::isfinite(value); });
    };
    for (const BodyState& body : world.readBodies()) {
        if (!isFinite(body)) {
            add(fmt::format("the state of body {} is no longer finite", body.id.index));
        }
    }
    const std::vector<PointState> points = world.readPoints();
    for (const DeformableReading& deformable : world.readDeformables()) {
        if (!std::ranges::all_of(std::span(points).subspan(deformable.firstPoint, deformable.pointCount), isFinite)) {
            add(fmt::format("the state of deformable {} is no longer finite", deformable.id.serial));
        }
    }
    const std::vector<ParticleState> particles = world.readParticles();
    if (const auto broken = std::ranges::find_if_not(particles, isFinite); broken != particles.end()) {
        add(fmt::format("the state of fluid {} is no longer finite", broken->fluid.serial));
    }
}

const char* FailureLog::describe(const std::exception& error) {
    return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of host memory" : error.what();
}

}  // namespace scree
