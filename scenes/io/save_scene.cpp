#include "scenes/io/save_scene.h"

#include <algorithm>

#include "scenes/io/json/scene_json.h"
#include "scenes/io/snapshot/snapshot_file.h"
#include "scenes/io/spelling.h"

namespace scree {

Rain startScene(World& world, const Scene& scene) {
    if (scene.snapshot) {
        world.restore(*scene.snapshot);
        world.setPhysics(scene.physics);
    } else {
        world.reset(scene.physics, scene.bodies, scene.joints);
        world.setFields(scene.fields);
        world.setMaterialPairs(scene.materialPairs);
    }
    return Rain(scene.rain);
}

void saveWorld(OutputFile& file, World& world, const Rain& rain, std::span<const Cue> script) {
    if (sameName(file.path().extension().string(), ".json")) {
        const std::vector<BodyDef> bodies = world.describeBodies();
        const std::vector<BodyId> ids = world.bodyIds();
        std::vector<JointDef> joints = world.describeJoints();
        renameBodies(joints, [&](BodyId id) {
            return BodyId{
                static_cast<std::uint32_t>(std::ranges::lower_bound(ids, id.index, {}, &BodyId::index) - ids.begin()),
                0};
        });
        file.write(toSceneJson(world.physics(), bodies, joints, world.fields(), world.materialPairs()));
    } else {
        file.write(encodeSnapshot(world.snapshot(), rain.state(), script));
    }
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
