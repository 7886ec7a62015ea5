#include "scenes/playing.h"

#include "scenes/scene_json.h"
#include "scenes/snapshot_file.h"
#include "scenes/spelling.h"

namespace scree {

Rain startScene(World& world, const Scene& scene) {
    if (scene.snapshot) {
        world.restore(*scene.snapshot);
        world.setPhysics(scene.physics);
    } else {
        world.reset(scene.physics, scene.bodies);
    }
    return Rain(scene.rain);
}

void saveWorld(OutputFile& file, World& world, const Rain& rain) {
    const bool asJson = sameName(file.path().extension().string(), ".json");
    file.write(asJson ? toSceneJson(world.physics(), world.describeBodies())
                      : encodeSnapshot(world.snapshot(), rain.state()));
    file.commit();
}

std::filesystem::path saveRescue(const Snapshot& checkpoint) {
    const std::string bytes = encodeSnapshot(checkpoint, std::nullopt);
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
