#include "scree/scene.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "scenes/io/files.h"
#include "scenes/io/import/gltf.h"
#include "scenes/io/import/mesh_files.h"
#include "scenes/io/json/scene_json.h"
#include "scenes/io/snapshot/snapshot_file.h"
#include "scenes/io/spelling.h"
#include "scenes/samples/catalogue.h"
#include "scree/error.h"

namespace scree {

namespace {

Scene readSceneFile(const std::filesystem::path& path) {
    const auto endsIn = [&](std::string_view ending) { return sameName(path.extension().string(), ending); };
    const std::string source = path.string();
    std::string bytes = readFile(path, endsIn(".scree") ? kMaxSnapshotBytes : kMaxSceneBytes);
    if (endsIn(".gltf") || endsIn(".glb") || bytes.starts_with("glTF")) {
        return parseGltf(bytes, path.parent_path(), source);
    }
    if (endsIn(".obj")) {
        return parseObj(bytes, path.parent_path(), source);
    }
    if (endsIn(".stl")) {
        return parseStl(bytes, source);
    }
    return endsIn(".scree") || looksLikeSnapshot(bytes) ? decodeSnapshot(bytes, source) : parseSceneJson(bytes, source);
}

/// It also has the loader's thread cut the dynamic meshes into pieces, which a world would otherwise do.
void noteDoubtfulMeshes(Scene& scene) {
    const auto warnOf = [&](const auto& isDoubtful, std::string_view problem) {
        const auto applies = [&](const BodyDef& body) {
            return (body.motion == Motion::Dynamic || !hasTriangles(body.shape)) &&
                   isDoubtful(decompositionOf(body.shape));
        };
        if (const auto first = std::ranges::find_if(scene.bodies, applies); first != scene.bodies.end()) {
            scene.note +=
                fmt::format("{}warning: the mesh of body {} {} ({} here)", scene.note.empty() ? "" : "; ",
                            first - scene.bodies.begin(), problem, std::count_if(first, scene.bodies.end(), applies));
        }
    };
    warnOf([](const Decomposition& cut) { return cut.hasShell; },
           "is not closed, so it collides and weighs as a thin shell: close it if it is meant to be solid");
    warnOf([](const Decomposition& cut) { return !cut.isWithinTolerance; },
           "needs too many convex pieces, so its finest hollows are filled: split it into a compound of meshes");
}

}  // namespace

std::vector<std::string> builtInSceneNames() {
    std::vector<std::string> names;
    for (const CatalogueEntry& entry : catalogue()) {
        names.emplace_back(entry.name);
    }
    return names;
}

Scene loadScene(const std::string& nameOrPath, std::uint64_t seed, std::optional<std::uint32_t> bodyCount) {
    const CatalogueEntry* builtIn = findBuiltIn(nameOrPath);
    if (bodyCount && (builtIn == nullptr || builtIn->group != SceneGroup::Showcase)) {
        throw InputError(
            fmt::format("{} has a fixed number of bodies; only showcase scenes can be scaled", nameOrPath));
    }
    if (builtIn != nullptr) {
        return builtIn->make({seed, bodyCount.value_or(builtIn->bodyCount)});
    }
    const std::filesystem::path path(nameOrPath);
    std::error_code ignored;
    if (!path.has_parent_path() && !path.has_extension() && !std::filesystem::exists(path, ignored)) {
        const std::vector<std::string> builtIns = builtInSceneNames();
        const std::vector<std::string_view> names(builtIns.begin(), builtIns.end());
        throw InputError(
            fmt::format("there is no scene or file named \"{}\"; the nearest is \"{}\", and `scree list` "
                        "shows all",
                        nameOrPath, nearestName(nameOrPath, names)));
    }
    Scene scene = readSceneFile(path);
    noteDoubtfulMeshes(scene);
    scene.fileName = path.filename().string();
    scene.sourceFiles.push_back(nameOrPath);
    return scene;
}

}  // namespace scree
