#pragma once

// What the fluids keep from step to step.

#include <array>

#include "collision/cooked_shape.h"
#include "exec/column_set.h"
#include "exec/wide_access.h"
#include "fluid/tolerances.h"
#include "scree/fluid.h"

namespace scree::fluid {

struct alignas(16) Place {
    Vec3 offset;
    u32 tag;  ///< Neighbours are summed in its order, so no result depends on the order of the rows.

    [[nodiscard]] SCREE_HD u32 fluid() const { return tag >> ParticlePlace::kSerialBits; }
};
static_assert(sizeof(Place) == sizeof(ParticlePlace), "callers read the one as the other");

struct alignas(16) Flow {
    Vec3 velocity;   ///< m/s.
    float pressure;  ///< Pa.
};
static_assert(sizeof(Flow) == sizeof(ParticleMotion), "callers read the one as the other");

/// What only frames need.
struct alignas(16) Trail {
    Vec3 previous;  ///< Its offset when the last step began.
    float density;  ///< Over that at rest.
};

struct ParticleArrays : ColumnSet {
    Place* places = column<Place>(kStepped);
    Flow* flows = column<Flow>(kStepped);
    Trail* trails = column<Trail>(kStepped);

    SCREE_HD void copyRow(u32 from, const ParticleArrays& target, u32 to) const {
        storeWide(target.places[to], loadWide(places[from]));
        storeWide(target.flows[to], loadWide(flows[from]));
        storeWide(target.trails[to], loadWide(trails[from]));
    }
};

/// How far the proxy of a wet body or point lay off it at the end of a step. See walls/proxies.h.
struct alignas(16) ProxyRecord {
    static constexpr u32 kIsPoint = 1U << 31U;

    Vec3 offset;
    u32 owner;    ///< A body's slot in that step, or a point with kIsPoint.
    Vec3 second;  ///< A body's turn, or a point's PointProxy::refund, with the velocity in m/s.
    float loan;
    float neededLoan;
    Vec3 owedLinear, owedAngular;  ///< BodyProxy::owed, in SI units.
    float unused = 0;
};

struct ProxyRecordArrays : ColumnSet {
    ProxyRecord* records = column<ProxyRecord>(kStepped);
};

struct Liquid {
    float mass, inverseMass;
    float viscosity, tension;  ///< In SI units.
    SurfaceMaterial filter;
};

/// The particles' frame and units.
struct ParticleSpace {
    Vec3 origin{0};
    float spacing = 1;

    [[nodiscard]] SCREE_HD Vec3 toWorld(Vec3 offset) const { return mad(offset, spacing, origin); }
    [[nodiscard]] SCREE_HD Vec3 toOffset(Vec3 point, Vec3 remainder = Vec3(0)) const {
        return ((point - origin) + remainder) / spacing;
    }
    [[nodiscard]] SCREE_HD float unitMass() const { return tuning::kUnitDensity * spacing * square(spacing); }
};

/// What only edits change.
struct Mixture {
    ParticleSpace space;
    /// The greatest of viscosity / (density x spacing²) and of tension / (density x spacing³).
    float diffusionRate = 0, capillarity = 0;
    std::array<Liquid, kMaxFluids> liquids{};
};

/// Substeps a second.
struct Rates {
    float ofDepth = 0, ofMotion = 0;

    [[nodiscard]] SCREE_HD float greater() const { return max(ofDepth, ofMotion); }
};

/// What one step hands to the next besides the rows.
struct Carryover {
    Rates rates;
    float freshDepth = 0;  ///< Metres of fluid that has been added since, whose pressure is not known yet.
    u64 records = 0;
};

}  // namespace scree::fluid
