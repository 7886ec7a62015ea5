#pragma once

#include "scree/scene.h"
#include "scree/world.h"

namespace scree {

/// Drops scattered through the air within `halfHeight` of the rain's centre.
std::vector<BodyDef> makeDrops(const RainDef& def, std::uint32_t count, float halfHeight, std::uint64_t seed);

/// Throws InputError for a rain that could not be poured.
void validate(const RainDef& rain);

/// Pours a RainDef into a world. What it adds depends only on the step number, so a run can be repeated.
class Rain {
public:
    /// Without a definition it stays dry.
    explicit Rain(std::optional<RainDef> def = {}) : def_(std::move(def)) {}

    /// Call before each step.
    void pour(World& world);
    [[nodiscard]] const std::optional<RainDef>& state() const { return def_; }

private:
    std::optional<RainDef> def_;
};

}  // namespace scree
