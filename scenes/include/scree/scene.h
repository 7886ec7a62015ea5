#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scree/actions.h"
#include "scree/error.h"
#include "scree/shapes.h"

namespace scree {

/// Where a scene is best watched from.
struct Vantage {
    Float3 centre;
    float radius = 10;
    float yaw = 0.55F, pitch = 0.33F;
};

/// Where a recording stops, and the hash that the world had there.
struct Ending {
    std::uint64_t step = 0;
    std::string hash;
};

struct Scene {
    std::string name;
    PhysicsSettings physics{};
    std::vector<BodyDef> bodies{};
    std::optional<RainDef> rain{};
    std::shared_ptr<const Snapshot> snapshot{};  ///< Set if the scene is a saved moment, to be gone on from.
    std::string note{};                          ///< Something that the user should be told on loading it.
    std::vector<JointDef> joints{};              ///< They name bodies by their place in `bodies`.
    std::vector<FieldDef> fields{};
    std::vector<Cue> script{};  ///< In the order of their steps.
    std::optional<Ending> ending{};
    std::optional<Vantage> vantage{};
    std::vector<std::uint32_t> labels{};  ///< What a dump calls each body, if not by its place: a glTF node's index.
    bool isScenery = false;               ///< It is one static body, from a file that has no physics.
    std::vector<MaterialPair> materialPairs{};
};

/// Runs a reader, and puts the name of its source before any complaint.
template <class Read>
Scene naming(std::string_view source, const Read& read) {
    try {
        return read();
    } catch (const InputError& error) {
        throw InputError(std::string(source) + ": " + error.what());
    }
}

/// A built-in scene's name, or the path of a file. Throws InputError if it is neither.
Scene loadScene(const std::string& nameOrPath, std::uint64_t seed = 1);
/// The same, with about this many bodies in a showcase scene.
Scene loadScene(const std::string& nameOrPath, std::uint64_t seed, std::optional<std::uint32_t> bodyCount);

}  // namespace scree
