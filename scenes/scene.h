#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scree/snapshot.h"

namespace scree {

/// Bodies that keep falling from a disc in the sky. Past the limit, the oldest make way.
struct RainDef {
    Float3 centre{0, 30, 0};
    float radius = 10;
    std::uint32_t bodiesPerSecond = 600;
    std::uint32_t limit = 20000;
    std::uint64_t seed = 1;

    // How far it has got.
    std::uint64_t steps = 0;
    std::uint64_t poured = 0;
    double due = 0;
    std::deque<BodyId> fallen{};
};

struct Scene {
    std::string name;
    PhysicsSettings physics{};
    std::vector<BodyDef> bodies{};
    std::optional<RainDef> rain{};
    std::shared_ptr<const Snapshot> snapshot{};  ///< Set if the scene is a saved moment, to be gone on from.
    std::string note{};                          ///< Something that the user should be told on loading it.
};

/// A built-in scene's name, or the path of a file. Throws InputError if it is neither.
Scene loadScene(const std::string& nameOrPath, std::uint64_t seed = 1);

}  // namespace scree
