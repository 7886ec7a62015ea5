#pragma once

// The stages that read and change the particles between steps. Each is for each particle.

#include "collision/point_distance.h"
#include "exec/list.h"
#include "exec/shared_bounds.h"
#include "fluid/particles.h"
#include "rigid/step/point_kick.h"

namespace scree::fluid {

struct ParticleStage {
    ParticleArrays all;
    ParticleSpace space;

    [[nodiscard]] SCREE_HD Vec3 positionOf(u32 row) const { return space.toWorld(all.places[row].offset); }
};

struct BlastParticles : ParticleStage {
    static constexpr const char* kName = "blast particles";
    Blast blast;

    SCREE_HD void operator()(u32 row) const {
        const Vec3 kicked = all.flows[row].velocity + kickOf(blast, positionOf(row));
        all.flows[row].velocity = clamp(kicked, Vec3(-tuning::kMostSpeed), Vec3(tuning::kMostSpeed));
    }
};

struct DrainCounts {
    u32 kept;
    std::array<u32, kMaxFluids> drained;
};

/// Copies those that are outside the region.
struct DrainParticles : ParticleStage {
    static constexpr const char* kName = "drain particles";
    Convex region;
    ParticleArrays target;
    DrainCounts* counts;

    SCREE_HD void operator()(u32 row) const {
        if (distanceFromPart(region, region.axes.toLocal(positionOf(row) - region.centre)).distance <= 0) {
            atomicIncrement(counts->drained[all.places[row].fluid()]);
        } else {
            all.copyRow(row, target, takeNumber(counts->kept));
        }
    }
};

/// Lists the offsets of those in a box of offsets.
struct FindParticles : ParticleStage {
    static constexpr const char* kName = "find particles";
    Vec3 low, high;
    List<Vec3> found{};

    [[nodiscard]] SCREE_HD bool holds(Vec3 offset) const { return largest(max(low - offset, offset - high)) <= 0; }

    SCREE_HD void operator()(u32 row) const {
        if (const Vec3 offset = all.places[row].offset; holds(offset)) {
            found.append(offset);
        }
    }
};

struct BoundParticles : ParticleStage {
    static constexpr const char* kName = "bound particles";
    AtomicBounds* bounds;

    SCREE_HD void operator()(u32 row) const { bounds->include(positionOf(row), positionOf(row)); }
};

struct PublishParticles : ParticleStage {
    static constexpr const char* kName = "publish particles";
    FrameParticle* frame;
    Gauge gauge;

    SCREE_HD void operator()(u32 row) const {
        // The density of a lone particle is 0.4, and that in a flat surface 0.87.
        constexpr float kLone = 0.41F;
        constexpr float kSurface = 0.72F;
        const Place place = loadWide(all.places[row]);
        const Flow flow = loadWide(all.flows[row]);
        const Trail trail = loadWide(all.trails[row]);
        const float loneliness = clamp((kSurface - trail.density) / (kSurface - kLone), 0.0F, 1.0F);
        const float value = gauge == Gauge::Pressure ? flow.pressure : 0;
        storeWide(frame[row], {toFloat3(space.toWorld(trail.previous)), static_cast<std::uint16_t>(place.fluid()),
                               static_cast<std::uint16_t>(loneliness * 65535), toFloat3(space.toWorld(place.offset)),
                               gauge == Gauge::Speed ? length(flow.velocity) : value});
    }
};

}  // namespace scree::fluid
