#include "scree/scene.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "scenes/io/files.h"
#include "scenes/io/import/model_files.h"
#include "scenes/io/import/volume_meshes.h"
#include "scenes/io/json/scene_json.h"
#include "scenes/io/snapshot/snapshot_file.h"
#include "scenes/io/spelling.h"
#include "scenes/model/doubtful_meshes.h"
#include "scenes/model/unused_values.h"
#include "scenes/samples/catalogue.h"
#include "scree/error.h"

namespace scree {

namespace {

/// The mesh keeps the file's coordinates, and the ground lies a quarter of its size below it.
Scene sceneAboveGround(ImportedMesh mesh) {
    const auto rangeOf = [&](float Float3::*axis) {
        const auto [low, high] = std::ranges::minmax(mesh.deformable.points, {}, axis);
        return std::pair(low.*axis, high.*axis - low.*axis);
    };
    const auto [bottom, height] = rangeOf(&Float3::y);
    const float size = std::max({rangeOf(&Float3::x).second, height, rangeOf(&Float3::z).second});
    Scene scene{
        .bodies = {{.shape = ShapeDef::plane(), .motion = Motion::Static, .position = {0, bottom - size / 4, 0}}}};
    scene.deformables.push_back(std::move(mesh.deformable));
    for (const std::string& warning : mesh.warnings) {
        addWarning(scene, warning);
    }
    return scene;
}

/// With an object or a comment, after any white space and byte-order mark. An empty file counts, and is called empty.
bool beginsLikeJson(std::string_view bytes) {
    using namespace std::string_view_literals;
    const std::size_t first = bytes.find_first_not_of(" \t\r\n\0\xEF\xBB\xBF\xFE\xFF"sv);
    return first == std::string_view::npos || bytes[first] == '{' || bytes[first] == '/';
}

Scene readSceneFile(const std::filesystem::path& path) {
    const auto endsIn = [&](std::string_view ending) { return sameName(path.extension().string(), ending); };
    const std::string source = path.string();
    std::string bytes = readFile(path, endsIn(".scree") ? kMaxSnapshotBytes : kMaxSceneBytes);
    if (std::optional<Scene> model = parseModelFile(bytes, path)) {
        return std::move(*model);
    }
    if (endsIn(".msh") || endsIn(".vtk")) {
        return sceneAboveGround(endsIn(".msh") ? parseGmsh(bytes, source) : parseVtk(bytes, source));
    }
    if (endsIn(".scree") || looksLikeSnapshot(bytes)) {
        return decodeSnapshot(bytes, source);
    }
    if (!endsIn(".json") && !beginsLikeJson(bytes)) {
        throw InputError(fmt::format(
            "{}: it is not a kind of file that Scree reads; those end in .json, .scree, .gltf, .glb, {}, .msh or .vtk",
            source, fmt::join(kModelEndings, ", ")));
    }
    return parseSceneJson(bytes, source, path.parent_path());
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
