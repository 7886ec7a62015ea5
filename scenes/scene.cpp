#include "scenes/scene.h"

#include <fmt/format.h>

#include <filesystem>

#include "scenes/catalogue.h"
#include "scenes/files.h"
#include "scenes/scene_json.h"
#include "scenes/snapshot_file.h"
#include "scenes/spelling.h"
#include "scree/error.h"

namespace scree {

Scene loadScene(const std::string& nameOrPath, std::uint64_t seed) {
    if (const CatalogueEntry* entry = findBuiltIn(nameOrPath)) {
        return entry->make({seed, entry->bodyCount});
    }
    const std::filesystem::path path(nameOrPath);
    std::error_code ignored;
    if (!path.has_parent_path() && !path.has_extension() && !std::filesystem::exists(path, ignored)) {
        std::vector<std::string_view> names;
        for (const CatalogueEntry& entry : catalogue()) {
            names.push_back(entry.name);
        }
        throw InputError(
            fmt::format("there is no scene or file named \"{}\"; the nearest is \"{}\", and `scree list` "
                        "shows all",
                        nameOrPath, nearestName(nameOrPath, names)));
    }
    const bool namedSnapshot = path.extension() == ".scree";
    std::string bytes = readFile(path, namedSnapshot ? kMaxSnapshotBytes : kMaxSceneBytes);
    Scene scene = namedSnapshot || looksLikeSnapshot(bytes) ? decodeSnapshot(bytes, nameOrPath)
                                                            : parseSceneJson(std::move(bytes), nameOrPath);
    scene.name = path.filename().string();
    return scene;
}

}  // namespace scree
