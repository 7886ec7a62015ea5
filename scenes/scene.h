#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "scree/settings.h"

namespace scree {

/// Bodies that keep falling from a disc in the sky. Past the limit, the oldest make way.
struct RainDef {
    Float3 centre{0, 30, 0};
    float radius = 10;
    std::uint32_t bodiesPerSecond = 600;
    std::uint32_t limit = 20000;
    std::uint64_t seed = 1;
};

struct Scene {
    std::string name;
    PhysicsSettings physics{};
    std::vector<BodyDef> bodies{};
    std::optional<RainDef> rain{};
};

/// A built-in scene's name, or the path of a file. Throws InputError if it is neither.
Scene loadScene(const std::string& nameOrPath, std::uint64_t seed = 1);

}  // namespace scree
