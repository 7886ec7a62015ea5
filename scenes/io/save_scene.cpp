#include "scenes/io/save_scene.h"

#include "scenes/io/file_types.h"
#include "scenes/io/files.h"
#include "scenes/io/json/scene_json.h"
#include "scenes/io/snapshot/snapshot_file.h"
#include "scree/playback.h"

namespace scree {

void saveScene(OutputFile& file, const Scene& scene) {
    if (chooseFormat(file.path(), kSaveFile) == ".json") {
        file.write(toSceneJson(scene));
    } else if (scene.snapshot) {
        file.write(encodeSnapshot(scene));
    } else {
        World world({.backend = BackendChoice::Cpu});
        file.write(encodeSnapshot(Playback(world, scene).capture(world)));
    }
    file.commit();
}

void saveScene(const std::filesystem::path& path, const Scene& scene) {
    OutputFile file(path);
    saveScene(file, scene);
}

void saveWorld(const std::filesystem::path& path, World& world) {
    saveScene(path, captureScene(world.snapshot()));
}

std::filesystem::path saveRescue(const Scene& scene) {
    const std::string bytes = encodeSnapshot(scene);
    std::filesystem::path path = datedPath("scree-rescue", ".scree");
    try {
        writeFile(path, bytes);
    } catch (const Error&) {
        path = std::filesystem::temp_directory_path() / path.filename();
        writeFile(path, bytes);
    }
    return path;
}

}  // namespace scree
