// A reader may refuse its input with an InputError. Whatever it accepts, a world must load and step.

#include "scenes/playing.h"
#include "scenes/scene_json.h"
#include "scenes/snapshot_file.h"

namespace {

scree::Scene read(std::string_view bytes) {
#ifdef SCREE_FUZZ_SNAPSHOTS
    return scree::decodeSnapshot(bytes, "input");
#else
    return scree::parseSceneJson(std::string(bytes), "input");
#endif
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    scree::Scene scene;
    try {
        scene = read({reinterpret_cast<const char*>(data), size});
    } catch (const scree::InputError&) {
        return 0;
    }
    static scree::World world({.backend = scree::BackendChoice::Cpu, .threads = 1});
    scree::startScene(world, scene);
    world.step(2);
    return 0;
}
