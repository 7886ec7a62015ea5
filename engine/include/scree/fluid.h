#pragma once

// Incompressible liquids, made of particles.

#include <compare>

#include "scree/body.h"

namespace scree {

/// SI units, in world space. It starts as a `shape` that is filled, as a list of `points`, or empty, to be poured
/// later.
struct FluidDef {
    std::string name{};

    /// Filled on a lattice along its own axes, but for the places that other matter takes. A mesh must be closed.
    std::optional<ShapeDef> shape{};
    Float3 position{};
    Rotation rotation{};
    std::vector<Float3> points{};  ///< Each becomes a particle, whatever is in the way.
    Float3 velocity{};             ///< Of all particles, unless there are `velocities`.
    std::vector<Float3> velocities{};

    /// Between particles, each of which stands for a cube of this side. All of a world's fluids have the same.
    float spacing = 0.05F;
    float density = 1000;
    float viscosity = 0.001F;  ///< Pa s.
    float surfaceTension = 0;  ///< N/m.
    Filter filter{};           ///< Which bodies and deformables are walls to it.

    /// 0xAARRGGBB: what twelve spacings of it leave of white light. Zero leaves the choice to the renderer.
    std::uint32_t colour = 0;

    [[nodiscard]] float particleMass() const { return density * spacing * spacing * spacing; }

    friend bool operator==(const FluidDef&, const FluidDef&) = default;
};

inline constexpr std::uint32_t kMaxFluids = 256;
/// For all of a world's fluids together.
inline constexpr std::uint32_t kMaxParticles = 1U << 23U;

/// Throws InputError, naming the field, if a world would refuse it whatever else that holds.
void validate(const FluidDef& fluid);
/// The same for fluids that are to share a world. If they would have too many particles, the message names a spacing
/// that fits.
void validate(std::span<const FluidDef> fluids);

/// Where its particles start in a world that holds nothing else.
std::vector<Float3> particlesOf(const FluidDef& fluid);
/// About as many as `particlesOf` gives, without the work of making them.
double estimateParticles(const FluidDef& fluid);

/// Never used twice in one world, until it is reset.
struct FluidId {
    std::uint32_t serial = 0;

    friend auto operator<=>(const FluidId&, const FluidId&) = default;  // NOLINT(modernize-use-nullptr)
};

struct ParticleState {
    FluidId fluid;
    Float3 position;
    Float3 velocity;
    float mass = 0;
    float pressure = 0;  ///< Pascals above the air's.
};

/// Where a ray enters a liquid.
struct FluidHit {
    FluidId fluid;
    Float3 point;  ///< On the ray, half a spacing before it passes the first particle.
    float distance = 0;
};

/// A world's own rows, whose order changes in every step. See ParticleView.
struct alignas(16) ParticlePlace {
    static constexpr std::uint32_t kSerialBits = 24;

    Float3 offset;  ///< In spacings from the view's origin.
    std::uint32_t tag =
        0;  ///< Its fluid's place among World::fluidIds, and below that a number that rises as they are made.

    [[nodiscard]] constexpr std::uint32_t fluid() const { return tag >> kSerialBits; }
};
struct alignas(16) ParticleMotion {
    Float3 velocity;
    float pressure = 0;
};

/// A particle of a frame, in the stream "particles".
struct alignas(16) FrameParticle {
    Float3 previous;
    std::uint16_t fluid = 0;  ///< Its place in Frame::fluids.
    /// From 0 for one in the liquid or on its surface to 65,535 for a drop with no neighbour.
    std::uint16_t loneliness = 0;
    Float3 current;
    float gauge = 0;  ///< As FrameBody::gauge.
};

struct FrameFluid {
    FluidId id;
    std::shared_ptr<const FluidDef> definition;  ///< As World::definitionOf gives it.
};
using FrameFluids = std::vector<FrameFluid>;

}  // namespace scree
