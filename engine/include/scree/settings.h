#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "scree/body.h"

namespace scree {

enum class BackendChoice : std::uint8_t { Auto, Cuda, Cpu };

/// What the result depends on, apart from the bodies.
struct PhysicsSettings {
    Float3 gravity{0, -9.81F, 0};
    float timestep = 1.0F / 60;
    /// Solver passes in a step of up to 1/60 s; contact stiffness grows with the square of this. A longer step takes
    /// more. A body that is small, fast or heavily loaded divides them further by itself.
    std::uint32_t substeps = 16;
    bool sleep = true;  ///< Lets bodies at rest drop out of the work.
    /// Slower impacts do not bounce. Without it, the speed scales with the size of the smaller body.
    std::optional<float> bounceSpeed{};
    friend bool operator==(const PhysicsSettings&, const PhysicsSettings&) = default;
};

inline constexpr std::uint32_t kMaxSubsteps = 64;

/// Throws InputError, naming the field, if a world would refuse these settings.
void validate(const PhysicsSettings& settings);

/// How work reaches the device and frames reach the host. These change the timing, never the result.
struct PipelineSwitches {
    bool overlap = true;      ///< Copy frame N on a stream of its own while step N+1 computes.
    bool graph = true;        ///< Launch a step as one graph instead of kernel by kernel.
    bool pinned = true;       ///< Keep the host mirror in page-locked memory.
    bool mirror = false;      ///< Copy every step's transforms to the host.
    bool velocities = false;  ///< Put velocities into the mirror and the published frames too.
    bool branches = true;     ///< Run independent work side by side on the GPU, such as the kinds of matter.
    friend bool operator==(const PipelineSwitches&, const PipelineSwitches&) = default;
};

struct WorldDef {
    BackendChoice backend = BackendChoice::Auto;
    PhysicsSettings physics{};
    PipelineSwitches switches{};
    std::uint32_t threads = 0;  ///< CPU backend. Zero takes every core.
    /// Scales the first guess at the collision buffers' sizes. They grow when a step needs more.
    float bufferScale = 1;
    std::size_t memoryLimit = 0;   ///< Bytes. Zero allows all that the backend has.
    double checkpointSeconds = 3;  ///< Of wall-clock time between copies of the world for World::lastCheckpoint.
    /// The number of the GPU, as CUDA counts them. Without one, the world takes its creating thread's current device.
    std::optional<int> device{};
};

}  // namespace scree
