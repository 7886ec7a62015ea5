#pragma once

// What the stages that turn a frame's particles into sprites read and write.

#include "render/fluid/density_grid.h"
#include "render/transfer/instances.h"
#include "scree/fluid.h"

namespace scree {

/// As shaders/fluid.glsl reads it. It is one of these.
/// - A splat of the surface. The length of its normal says how flat it is, from 0 for a ball to 1 for a disc. Its alpha
///   is its weight.
/// - A ball of the particle look, in place of a splat.
/// - A puff of spray, whose alpha is its opacity. Its normal is the way that it has come in the step.
/// - A node of the density grid, whose alpha is half its density.
struct alignas(16) FluidSprite {
    Vec3 position;  ///< Relative to the eye.
    u32 colour;
    Vec3 normal;
    u32 traits;  ///< As `spriteTraits` packs them.
};

/// The radius is in spacings, and the others are from 0 to 1. Ripples stand for waves that are finer than the
/// particles.
SCREE_HD u32 spriteTraits(float radius, float foam = 0, float ripples = 0) {
    return static_cast<u32>(radius * 4096) << 16U | colourFrom(Vec3(0, ripples, foam) * 255.0F);
}

struct FluidPaint {
    u32 colour;
    float froth;  ///< From 0 for a liquid that never whitens to 1 for water.
};

/// What a survey of the particles has found. The sprites follow each other in this order.
struct FluidCounts {
    u32 shell = 0;  ///< Splats or balls.
    u32 spray = 0;
    u32 nodes = 0;
    u32 isSubmerged = 0;  ///< The eye is in the fluid.

    [[nodiscard]] SCREE_HD u32 sprites() const { return shell + spray + nodes; }
};

struct FluidJob {
    const FrameParticle* particles;
    u32 particleCount;
    const FluidPaint* paints;
    float spacing;
    FluidLook look;
    Gauge gauge;  ///< None, unless it is one that fluids have.
    InstanceView view;
    Vec3 eyeInGrid;  ///< The grid stands still in the world, so that the surface does not shimmer as the eye moves.
    DensityGrid grid;
    FluidCounts* counts;
    u32* shell;  ///< This and the next list particles, in no order.
    u32* spray;
    FluidSprite* output;

    [[nodiscard]] SCREE_HD Vec3 placeOf(const FrameParticle& particle) const {
        return placeBetween(particle.previous, particle.current, view);
    }

    [[nodiscard]] SCREE_HD Vec3 inGrid(Vec3 place) const { return mad(place, 1 / spacing, eyeInGrid); }

    /// One that is so far off that the grid's integers could overflow is far smaller than a pixel.
    [[nodiscard]] SCREE_HD bool isDrawn(const FrameParticle& particle) const {
        return dot(toVec3(particle.current), view.cutNormal) <= view.cutOffset &&
               squared(inGrid(placeOf(particle))) < 1e14F;
    }

    /// From 0 for clear liquid to 1 for white spray.
    [[nodiscard]] SCREE_HD float whitenessOf(const FrameParticle& particle) const {
        const float loneliness = static_cast<float>(particle.loneliness) * (1.0F / 65535);
        return look == FluidLook::Surface ? paints[particle.fluid].froth * loneliness : 0;
    }
};

}  // namespace scree
