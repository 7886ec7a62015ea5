// A reader may refuse its input with an InputError. Whatever it accepts must step, and be read back when it is saved.

#include "scenes/io/import/gltf.h"
#include "scenes/io/import/mesh_files.h"
#include "scenes/io/import/volume_meshes.h"
#include "scenes/io/json/scene_json.h"
#include "scenes/io/snapshot/snapshot_file.h"
#include "scree/playback.h"

namespace {

scree::Scene read(std::string_view bytes) {
    constexpr std::string_view kReader = SCREE_FUZZ_READER;
    constexpr const char* kNoFolder = "/nonexistent";
    if (kReader == "snapshot") {
        return scree::decodeSnapshot(bytes, "input");
    }
    if (kReader == "gltf") {
        return scree::parseGltf(bytes, kNoFolder, "input");
    }
    if (kReader == "gmsh" || kReader == "vtk") {
        return {.deformables = {(kReader == "gmsh" ? scree::parseGmsh : scree::parseVtk)(bytes, "input").deformable}};
    }
    if (kReader == "obj") {
        return scree::parseObj(bytes, kNoFolder, "input");
    }
    return kReader == "stl" ? scree::parseStl(bytes, "input") : scree::parseSceneJson(bytes, "input");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    scree::Scene scene;
    try {
        scene = read({reinterpret_cast<const char*>(data), size});
    } catch (const scree::InputError&) {
        return 0;
    }
    scree::parseSceneJson(scree::toSceneJson(scene), "saved");
    scree::decodeSnapshot(scree::encodeSnapshot(scene), "saved");
    static scree::World world({.backend = scree::BackendChoice::Cpu, .threads = 1});
    scree::Playback playback(world, scene);
    for (int step = 0; step < 2; ++step) {
        playback.beforeStep(world);
        world.step();
    }
    return 0;
}
