#pragma once

#include "rigid/rigid_subsystem.h"
#include "tests/support/worlds.h"

namespace scree::test {

inline std::unique_ptr<Backend> backendFor(BackendChoice choice, u32 threads = 0) {
    return choice == BackendChoice::Cpu ? makeCpuBackend(threads)
                                        : makeCudaBackend(probeGpu().gpu.value_or(GpuInfo{}).device);
}

/// The parts of a world, for a test to reach into. On the CPU it can read the arrays in place.
struct OpenWorld {
    explicit OpenWorld(const std::vector<BodyDef>& bodies, BackendChoice choice = BackendChoice::Cpu,
                       const PhysicsSettings& physics = kAwake, u32 threads = 0)
        : backend(backendFor(choice, threads)) {
        queue.add(rigid, Matter::Bodies);
        store.reset(bodies, {}, {});
        queue.restart(physics, 0);
    }
    OpenWorld(const OpenWorld&) = delete;
    OpenWorld& operator=(const OpenWorld&) = delete;
    ~OpenWorld() { queue.close(); }

    void step(u32 count = 1) {
        for (u32 i = 0; i < count; ++i) {
            queue.enqueue();
        }
        queue.finish();
    }

    BodyArrays bodies() { return store.bodies().arrays(); }
    [[nodiscard]] PairArrays pairs() const { return storage.lastPairs(queue.currentCopy()); }

    std::unique_ptr<Backend> backend;
    StepQueue queue{*backend};
    RigidStore store{queue, 1, 0};
    RigidSubsystem rigid{store};
    const RigidStorage& storage = store.storage();
};

}  // namespace scree::test
