#include "render/transfer/fluid_scratch.h"

#include <bit>

#include "render/transfer/instance_scratch.h"

namespace scree {
namespace {

/// Fluids without a colour look like honey if they are thick. The thin ones look like water, then oil, and so on.
std::vector<FluidPaint> paintsOf(const FrameFluids& fluids) {
    constexpr std::array kThinColours{0x8FD0E6U, 0xE6D25AU, 0xD9566EU, 0x74D08CU, 0xA488E0U};
    constexpr u32 kHoney = 0xE39A1EU;
    constexpr float kThick = 0.5F;  // Pa s.
    std::vector<FluidPaint> paints;
    std::size_t thin = 0;
    for (const FrameFluid& fluid : fluids) {
        const FluidDef& definition = *fluid.definition;
        u32 colour = definition.colour & kRgb;
        if (definition.colour == 0) {
            colour = definition.viscosity >= kThick ? kHoney : kThinColours.at(thin++ % kThinColours.size());
        }
        paints.push_back({colour, max(1 - sqrt(definition.viscosity / kThick), 0.0F)});
    }
    return paints;
}

/// A body of fluid takes a node for every six particles or so. A lone drop takes eight, which a small scene can afford.
u32 gridSlotsFor(u32 particles) {
    return std::bit_ceil(max(2 * particles, min(32 * particles, 1U << 18U)));
}

}  // namespace

FluidJob FluidScratch::prepare(const Frame& frame, const InstanceView& view) {
    if (frame.fluids != painted_) {
        painted_.reset();
        paints_.resize(frame.fluids->size());
        memory_.write(paints_.data(), paintsOf(*frame.fluids));
        painted_ = frame.fluids;
    }
    const VertexStream particles = frame.stream("particles");
    const u32 slots = gridSlotsFor(particles.count);
    keys_.resize(slots);
    sums_.resize(slots);
    nodes_.resize(slots);
    shell_.resize(capacityFor(particles.count, shell_.capacity()));
    spray_.resize(shell_.capacity());
    const float spacing = frame.fluids->front().definition->spacing;
    const bool isGauged = frame.gauge == Gauge::Speed || frame.gauge == Gauge::Pressure;
    return {.particles = static_cast<const FrameParticle*>(particles.items),
            .particleCount = particles.count,
            .paints = paints_.data(),
            .spacing = spacing,
            .look = isGauged ? FluidLook::Particles : view.fluidLook,
            .gauge = isGauged ? frame.gauge : Gauge::None,
            .view = view,
            .eyeInGrid = glm::mod(glm::dvec3(view.eye) / double{spacing}, double{kNodePitch}),
            .grid = {keys_.data(), sums_.data(), nodes_.data(), &counts_.data()->nodes, slots},
            .counts = counts_.data(),
            .shell = shell_.data(),
            .spray = spray_.data(),
            .output = nullptr};
}

FluidCounts FluidScratch::counts() const {
    return memory_.read(counts_.data(), 1).front();
}

FluidSprite* FluidScratch::output(const FluidCounts& counts) {
    output_.resize(capacityFor(counts.sprites(), output_.capacity()));
    return output_.data();
}

}  // namespace scree
