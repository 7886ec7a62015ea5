#pragma once

#include <deque>

#include "scenes/scene.h"
#include "scree/world.h"

namespace scree {

/// Drops scattered through the air within `halfHeight` of the rain's centre.
std::vector<BodyDef> makeDrops(const RainDef& def, std::uint32_t count, float halfHeight, std::uint64_t seed);

/// Pours a RainDef into a world. What it adds depends only on the step number, so a run can be repeated.
class Rain {
public:
    /// Without a definition it stays dry.
    explicit Rain(const std::optional<RainDef>& def = {}) : def_(def.value_or(RainDef{.bodiesPerSecond = 0})) {}

    /// Call before each step.
    void pour(World& world);

private:
    RainDef def_;
    std::uint64_t steps_ = 0;
    std::uint64_t poured_ = 0;
    double due_ = 0;
    std::deque<BodyId> fallen_;
};

}  // namespace scree
