#include "app/cli/commands.h"

#include <utility>

#include "app/cli/console.h"
#include "scree/device.h"

namespace scree {

void applyOverrides(const Options& options, Scene& scene) {
    const auto apply = [&](PhysicsSettings& physics) {
        physics.substeps = options.substeps.value_or(physics.substeps);
        physics.sleep = options.sleep.value_or(physics.sleep);
    };
    apply(scene.physics);
    for (Cue& cue : scene.script) {  // A cue holds all the settings, so it would otherwise bring the scene's back.
        if (auto* physics = std::get_if<PhysicsSettings>(&cue.action)) {
            apply(*physics);
        }
    }
}

Scene loadSceneWith(const Options& options, const std::string& nameOrPath) {
    Scene scene = loadScene(nameOrPath, options.seed, options.bodies);
    applyOverrides(options, scene);
    if (!scene.note.empty()) {
        printMessage(std::exchange(scene.note, {}));
    }
    return scene;
}

std::uint64_t stepsFor(const Options& options, const Scene& scene) {
    return scene.ending && !options.stepsGiven ? scene.ending->step - scene.snapshot->step : options.steps;
}

void announceBackend(const Options& options) {
    if (options.world.backend != BackendChoice::Auto) {
        return;
    }
    const GpuProbe& probe = probeGpu(options.world.device);
    if (probe.gpu) {
        printMessage("using CUDA on " + probe.gpu->name);
    } else if (!options.world.device) {  // A GPU that was asked for is not replaced: making the world fails.
        printMessage("using the CPU, because " + probe.whyNot);
    }
}

}  // namespace scree
