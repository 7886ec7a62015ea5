#include "scenes/io/save_scene.h"

#include "scenes/io/json/scene_json.h"
#include "scenes/io/snapshot/snapshot_file.h"
#include "scenes/io/spelling.h"

namespace scree {

void saveScene(OutputFile& file, const Scene& scene) {
    file.write(sameName(file.path().extension().string(), ".json") ? toSceneJson(scene) : encodeSnapshot(scene));
    file.commit();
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
