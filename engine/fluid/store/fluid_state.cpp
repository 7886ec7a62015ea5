#include "fluid/store/fluid_state.h"

#include <algorithm>

#include "fluid/store/fluid_checks.h"
#include "pipeline/cache_bytes.h"

namespace scree::fluid {
namespace {

/// A snapshot's cache is this, a CachedParticle for each in the order of the definitions, and the proxies' records.
struct FluidCacheHeader {
    Vec3 origin;
    Rates rates;
    float freshDepth;
    u32 records;
};

struct CachedParticle {
    Vec3 offset;
    float pressure;
};

u32 tagOf(u32 place, u32 serial) {
    return place << ParticlePlace::kSerialBits | serial;
}

}  // namespace

std::shared_ptr<const FluidDef> settingsOf(const FluidDef& def) {
    return std::make_shared<const FluidDef>(FluidDef{.name = def.name,
                                                     .spacing = def.spacing,
                                                     .density = def.density,
                                                     .viscosity = def.viscosity,
                                                     .surfaceTension = def.surfaceTension,
                                                     .filter = def.filter,
                                                     .colour = def.colour});
}

void ParticleRows::append(u32 place, Fluid& fluid, const ParticleSpace& space, std::span<const Float3> points,
                          std::span<const Float3> velocities) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        places.push_back({space.toOffset(toVec3(points[i])), tagOf(place, fluid.made++)});
        flows.push_back({toVec3(velocities[std::min(i, velocities.size() - 1)]), 0});
    }
    fluid.count += static_cast<u32>(points.size());
}

std::vector<u32> ParticleRows::order() const {
    std::vector<u64> keys(places.size());
    for (u32 row = 0; row < keys.size(); ++row) {
        keys[row] = u64{places[row].tag} << 32U | row;
    }
    std::ranges::sort(keys);
    return {keys.begin(), keys.end()};
}

Vec3 originAmong(std::span<const Float3> points, float spacing) {
    constexpr float kNear = 256;
    const Vec3 middle = points.empty() ? Vec3(0) : toVec3(points[points.size() / 2]);
    return isWithin(middle, kNear * spacing) ? Vec3(0) : middle;
}

float depthOf(std::span<const Float3> points, Float3 gravity) {
    if (points.empty()) {
        return 0;
    }
    std::vector<float> heights(points.size());
    std::ranges::transform(points, heights.begin(), [down = directionOr(toVec3(gravity), Vec3(0))](Float3 point) {
        return dot(toVec3(point), down);
    });
    const auto heightAt = [&](std::size_t rank) {
        std::ranges::nth_element(heights, heights.begin() + static_cast<std::ptrdiff_t>(rank));
        return heights[rank];
    };
    const auto [top, bottom] = std::ranges::minmax(heights);
    const float ofHalf = heightAt(heights.size() * 3 / 4) - heightAt(heights.size() / 4);
    return min(bottom - top, 4 * ofHalf);
}

FluidState FluidState::from(const Snapshot& snapshot) {
    validateFluidsOf(snapshot);
    FluidState state;
    state.nextId = snapshot.nextFluidId;
    for (u32 place = 0; place < snapshot.fluids.size(); ++place) {
        const FluidDef& def = snapshot.fluids[place];
        if (state.rows.places.empty()) {
            state.space = {originAmong(def.points, def.spacing), def.spacing};
        }
        state.rows.append(place, state.fluids.emplace_back(Fluid{snapshot.fluidIds[place], settingsOf(def)}),
                          state.space, def.points,
                          def.velocities.empty() ? std::span(&def.velocity, 1) : def.velocities);
        state.carryover.freshDepth = max(state.carryover.freshDepth, depthOf(def.points, snapshot.physics.gravity));
    }
    if (!snapshot.fluidCache.empty() && canContinue(snapshot.physicsVersion)) {
        state.readCache(snapshot.fluidCache);
    }
    return state;
}

void FluidState::compact(const std::vector<bool>& isRemoved) {
    std::vector<Fluid> kept;
    ParticleRows keptRows;
    const std::vector<u32> order = rows.order();
    auto next = order.begin();
    for (u32 place = 0; place < fluids.size(); next += fluids[place++].count) {
        if (isRemoved[place]) {
            continue;
        }
        for (u32 serial = 0; serial < fluids[place].count; ++serial) {
            keptRows.places.push_back({rows.places[next[serial]].offset, tagOf(static_cast<u32>(kept.size()), serial)});
            keptRows.flows.push_back(rows.flows[next[serial]]);
        }
        kept.push_back(fluids[place]);
        kept.back().made = kept.back().count;
    }
    fluids = std::move(kept);
    rows = std::move(keptRows);
}

std::vector<ParticleState> FluidState::particles() const {
    std::vector<ParticleState> states;
    states.reserve(rows.places.size());
    for (const u32 row : rows.order()) {
        const Fluid& fluid = fluids[rows.places[row].fluid()];
        states.push_back({fluid.id, toFloat3(space.toWorld(rows.places[row].offset)),
                          toFloat3(rows.flows[row].velocity), fluid.def->particleMass(), rows.flows[row].pressure});
    }
    return states;
}

std::vector<FluidDef> FluidState::describe(std::span<const u32> order) const {
    std::vector<FluidDef> defs(fluids.size());
    std::ranges::transform(fluids, defs.begin(), [](const Fluid& fluid) { return *fluid.def; });
    for (const u32 row : order) {
        FluidDef& def = defs[rows.places[row].fluid()];
        const Vec3 limit(tuning::kMostCoordinate);
        def.points.push_back(toFloat3(clamp(space.toWorld(rows.places[row].offset), -limit, limit)));
        def.velocities.push_back(toFloat3(rows.flows[row].velocity));
    }
    return defs;
}

void FluidState::addTo(Snapshot& snapshot, SaveDepth depth) const {
    snapshot.nextFluidId = nextId;
    const std::vector<u32> order = rows.order();
    snapshot.fluids = describe(order);
    std::ranges::transform(fluids, std::back_inserter(snapshot.fluidIds), &Fluid::id);
    if (depth != SaveDepth::Exact || fluids.empty()) {
        return;
    }
    const CacheWriter write{snapshot.fluidCache};
    write(FluidCacheHeader{space.origin, carryover.rates, carryover.freshDepth, static_cast<u32>(records.size())});
    for (const u32 row : order) {
        write(CachedParticle{rows.places[row].offset, rows.flows[row].pressure});
    }
    // Their order depends on which thread came first, and a snapshot is the same on every backend.
    std::vector<ProxyRecord> sorted = records;
    std::ranges::sort(sorted, {}, &ProxyRecord::owner);
    std::ranges::for_each(sorted, write);
}

std::size_t FluidState::bytes() const {
    return std::span(rows.places).size_bytes() + std::span(rows.flows).size_bytes() + std::span(records).size_bytes();
}

void FluidState::readCache(std::span<const std::byte> cache) {
    CacheReader reader(cache, "fluids");
    const auto isRate = [](float rate) { return rate >= 0 && rate <= tuning::kMostRate; };
    FluidCacheHeader header{};
    reader.read(header);
    reader.require(!fluids.empty() && isWithin(header.origin, tuning::kMostCoordinate) &&
                   isRate(header.rates.ofDepth) && isRate(header.rates.ofMotion) && header.freshDepth >= 0 &&
                   header.freshDepth < kFar);
    space.origin = header.origin;
    carryover = {header.rates, header.freshDepth, header.records};
    for (std::size_t row = 0; row < rows.places.size(); ++row) {
        CachedParticle cached{};
        reader.read(cached);
        reader.require(isWithin(space.toWorld(cached.offset), 4 * tuning::kMostCoordinate) && cached.pressure >= 0 &&
                       cached.pressure < kFar);
        rows.places[row].offset = cached.offset;
        rows.flows[row].pressure = cached.pressure;
    }
    records = reader.readRest<ProxyRecord>(header.records);
    reader.require(std::ranges::adjacent_find(records, std::greater_equal(), &ProxyRecord::owner) == records.end());
    for (const ProxyRecord& record : records) {
        reader.require(isWithin(record.offset, 2 * tuning::kMostOffset) && isWithin(record.second, kFar) &&
                       isWithin(record.owedLinear, kFar) && isWithin(record.owedAngular, kFar) &&
                       isWithin({record.loan, record.neededLoan, 0}, kFar) && min(record.loan, record.neededLoan) >= 0);
    }
}

}  // namespace scree::fluid
