#pragma once

// Frames of fluid that no world has made.

#include <algorithm>
#include <bit>

#include "render/fluid/fluid_job.h"

namespace scree::test {

struct StagedFluids {
    /// Adds a fluid that fills a box of this many particles along each axis.
    void addBlock(Vec3 centre, glm::ivec3 counts, u32 colour = 0, float viscosity = 0.001F) {
        const auto fluid = static_cast<std::uint16_t>(fluids.size());
        fluids.push_back(
            {{fluid + 1U},
             std::make_shared<FluidDef>(FluidDef{.spacing = spacing, .viscosity = viscosity, .colour = colour})});
        for (int i = 0; i < counts.x * counts.y * counts.z; ++i) {
            const Vec3 at(i % counts.x, i / counts.x % counts.y, i / (counts.x * counts.y));
            const Float3 place = toFloat3(centre + (at - 0.5F * Vec3(counts - 1)) * spacing);
            particles.push_back({.previous = place, .fluid = fluid, .current = place});
        }
    }

    void addDrop(Vec3 place, float viscosity = 0.001F) {
        addBlock(place, {1, 1, 1}, 0, viscosity);
        particles.back().loneliness = 65535;
    }

    [[nodiscard]] Frame frame() const {
        return {.bodies = bodies.data(),
                .bodyCount = static_cast<u32>(bodies.size()),
                .gauge = gauge,
                .streams = {{"particles", particles.data(), static_cast<u32>(particles.size()), sizeof(FrameParticle)}},
                .fluids = std::make_shared<FrameFluids>(fluids)};
    }

    float spacing = 0.05F;
    Gauge gauge = Gauge::None;
    FrameFluids fluids{};
    std::vector<FrameParticle> particles{};
    std::vector<FrameBody> bodies{};
};

/// The sprites' bits, in an order that does not depend on that of the threads which listed them.
inline std::vector<std::array<u32, 8>> sortedWordsOf(std::span<const FluidSprite> sprites) {
    std::vector<std::array<u32, 8>> words;
    for (const FluidSprite& sprite : sprites) {
        words.push_back(std::bit_cast<std::array<u32, 8>>(sprite));
    }
    std::ranges::sort(words);
    return words;
}

}  // namespace scree::test
