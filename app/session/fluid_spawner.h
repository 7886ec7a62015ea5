#pragma once

// Makes the blocks of fluid of the Spawn tab, and the stream of the Pour tool.

#include <array>

#include "exec/math.h"
#include "scree/world.h"

namespace scree {

struct Liquid {
    const char* name;
    float density, viscosity;
    std::uint32_t colour;

    void applyTo(FluidDef& fluid) const {
        fluid.density = density;
        fluid.viscosity = viscosity;
        fluid.colour = colour;
    }
};

inline constexpr std::array<Liquid, 3> kLiquids{{
    {"water", 1000, 0.001F, 0xFF8FD0E6U},
    {"oil", 900, 0.1F, 0xFFE6D25AU},
    {"honey", 1400, 10, 0xFFE39A1EU},
}};

struct FluidOrder {
    std::uint32_t liquid = 0;    ///< Its place in kLiquids.
    float spacing = 0.05F;       ///< For a world that has no fluid yet.
    std::uint32_t count = 1000;  ///< About how many particles a block has.

    [[nodiscard]] std::uint32_t particlesAcross() const;
};

/// One at which a scene of this radius gets as many particles as the backend can step.
float usualSpacing(float sceneRadius, bool onGpu);
/// That of the world's fluids, if it has any.
std::optional<float> spacingOf(const World& world);

/// A cube that stands on the level y = 0, under or over `target`. It is of the world's fluid that has the liquid's
/// name, if there is one, so that what the user has changed in that holds for more of it.
FluidDef makeBlock(const World& world, const FluidOrder& order, Vec3 target);

/// A level disc that pours downward. It makes up for the steps between two calls, so the stream has no breaks.
class FluidStream {
public:
    /// The particles that have left it since the last call, if any. `target` is where they are to land.
    std::optional<FluidDef> flow(const World& world, const FluidOrder& order, Vec3 target, float reach);

private:
    struct Layer {
        Vec3 centre;
        std::uint64_t step;
    };

    std::optional<Layer> newest_;
};

}  // namespace scree
