// A reader may refuse its input with an InputError. Whatever it accepts must step, and be read back when it is saved.

#include <algorithm>
#include <cmath>

#include "scenes/io/import/gltf.h"
#include "scenes/io/import/mesh_files.h"
#include "scenes/io/import/volume_meshes.h"
#include "scenes/io/json/scene_json.h"
#include "scenes/io/snapshot/snapshot_file.h"
#include "scenes/model/fluid_actions.h"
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
    if (kReader == "ply") {
        return scree::parsePly(bytes, "input");
    }
    return kReader == "stl" ? scree::parseStl(bytes, "input") : scree::parseSceneJson(bytes, "input");
}

/// A few bytes can ask for millions of particles, which are valid and too slow to step here.
bool hasMuchFluid(const scree::Scene& scene) {
    const auto isLarge = [](const scree::FluidDef& fluid) { return scree::estimateParticles(fluid) > 2000; };
    const auto isWide = [&](const scree::SpoutDef& spout) {
        const float speed = std::hypot(spout.velocity.x, spout.velocity.y, spout.velocity.z);
        return std::ranges::any_of(scene.fluids, [&](const scree::FluidDef& fluid) {
            const float metres = speed * scene.physics.timestep;
            return spout.radius * spout.radius * (metres + fluid.spacing) > 1000 * std::pow(fluid.spacing, 3.0F);
        });
    };
    return std::ranges::any_of(scene.fluids, isLarge) || std::ranges::any_of(scene.spouts, isWide) ||
           std::ranges::any_of(scene.script, [&](const scree::Cue& cue) {
               return std::ranges::any_of(scree::fluidsAddedBy(cue.action), isLarge);
           });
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
    if (hasMuchFluid(scene)) {
        return 0;
    }
    static scree::World world({.backend = scree::BackendChoice::Cpu, .threads = 1});
    scree::Playback playback(world, scene);
    for (int step = 0; step < 2; ++step) {
        playback.beforeStep(world);
        world.step();
    }
    return 0;
}
