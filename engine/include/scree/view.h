#pragma once

#include "scree/deformable.h"
#include "scree/fluid.h"
#include "scree/frame.h"

struct CUevent_st;

namespace scree {

/// The same type as cudaEvent_t. Null on the CPU backend, where work is complete when its call returns.
using DeviceEvent = CUevent_st*;

/// A world's own arrays, which all have one order. They are good until its next step or edit starts.
struct BodyView {
    const BodyId* ids = nullptr;
    const Transform* transforms = nullptr;
    const BodyVelocity* velocities = nullptr;
    std::uint32_t count = 0;
    bool onDevice = false;  ///< The arrays are in CUDA device memory, and not the host's.
    std::uint64_t step = 0;
    DeviceEvent ready = nullptr;  ///< Read nothing before it. It belongs to the world.
};

/// The same for the points of all deformables, in the order of World::readPoints.
struct PointView {
    const PointPosition* positions = nullptr;
    const PointVelocity* velocities = nullptr;
    std::uint32_t count = 0;
    bool onDevice = false;
    std::uint64_t step = 0;
    DeviceEvent ready = nullptr;
};

/// The same for the particles of all fluids. Each lies at `origin + spacing * offset`.
struct ParticleView {
    const ParticlePlace* places = nullptr;
    const ParticleMotion* motions = nullptr;
    Float3 origin{};
    float spacing = 0;
    std::uint32_t count = 0;
    bool onDevice = false;
    std::uint64_t step = 0;
    DeviceEvent ready = nullptr;
};

}  // namespace scree
