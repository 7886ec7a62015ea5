#pragma once

// The order in which the sweeps take the contacts. Only the order at each body decides the result, and that is the
// order of the colours. Taken one whole colour after another, a large heap's bodies would leave the cache between their
// contacts. So it is cut into slabs, and the colours cross it as waves, each two slabs behind the one before:
//
//   phase = slab + 2 colour.
//
// No contact spans more than a slab, so the contacts of one body are at most a slab apart, and their phases rise with
// their colours.

#include "collision/collider.h"
#include "exec/shared_bounds.h"
#include "exec/sort_job.h"
#include "exec/tiled.h"
#include "rigid/step/solver/colouring.h"

namespace scree {

struct alignas(8) RankedPair {
    u32 pair, phase;
};

/// Where the bodies lie that contacts write.
struct ContactSurvey {
    AtomicBounds bounds;
    AtomicMaximum reach;  ///< From such a body's centre to any of its contacts.
    u64 tiles, placesInTiles;
};

struct SweepOrder {
    static constexpr u32 kMostSlabs = 128;
    static constexpr u32 kUnsweptPhase = kMostSlabs + 2 * (kColours - 1);
    static constexpr u32 kIdlePhase = kUnsweptPhase + 1;
    /// A body's colours take about this many slabs to pass, so fewer would keep nothing in the cache.
    static constexpr u32 kLeastSlabs = 24;

    ConstraintGraph graph;
    const Collider* colliders;
    u32 width;  ///< The executor's `sweepWidth`.
    /// These two are null if there cannot be enough contacts for slabs.
    ContactSurvey* survey;
    std::uint8_t* slabs;  ///< By slot. It is kNoSlab for a body that no contact writes.

    static constexpr u32 kNoSlab = 255;

    [[nodiscard]] SCREE_HD u32 slabCount() const {
        const u32 count = graph.edgeCount.get() / width;
        return count < kLeastSlabs ? 1 : min(count, kMostSlabs);
    }

    [[nodiscard]] SCREE_HD bool isWritten(u32 slot) const {
        return graph.nodes[slot].role() == Role::Owned && graph.nodes[slot].asleep == 0;
    }
};

struct BeginSurvey : SweepOrder {
    static constexpr const char* kName = "begin survey";

    SCREE_HD void operator()() const {
        const u32 tiles = (graph.edgeCount.get() + kTileSize - 1) / kTileSize;
        *survey = {.tiles = tiles, .placesInTiles = u64{tiles} * kTileSize};
    }
};

/// For each body.
struct SurveyBodies : SweepOrder {
    static constexpr const char* kName = "survey bodies";
    static constexpr u32 kTilesOfSample = 13;

    SCREE_HD void operator()(u32 slot) const {
        if (slabCount() > 1 && isWritten(slot)) {
            const Collider body = loadWide(colliders[slot]);
            // The bounds only even out the slabs, so a sample will do. All threads would queue to read them.
            if (slot / kTileSize % kTilesOfSample == 0) {
                survey->bounds.include(body.position, body.position);
            }
            // A gap is measured after the travel, and between boxes may be too small by the root of 3.
            const float reach = body.size() + 3 * (body.margin() + body.boundsPadding + length(body.travel));
            raiseRarely(survey->reach.bits, __builtin_bit_cast(u32, reach));
        }
    }
};

/// For each body. The slabs lie across the axis that has room for the most.
struct ChooseSlabs : SweepOrder {
    static constexpr const char* kName = "choose slabs";

    SCREE_HD void operator()(u32 slot) const {
        if (slabCount() == 1 || !isWritten(slot)) {
            slabs[slot] = kNoSlab;
            return;
        }
        if (survey->bounds.isEmpty()) {
            slabs[slot] = 0;
            return;
        }
        const Vec3 size = survey->bounds.high() - survey->bounds.low();
        // The hundredth keeps rounding from putting two slabs between a contact's bodies.
        const Vec3 thickness = max(size / static_cast<float>(slabCount()), Vec3(2.02F * survey->reach.get()));
        const Vec3 counts = size / thickness;
        const Vec3 place = (colliders[slot].position - survey->bounds.low()) / thickness;
        const float along = counts.z >= 0.9F * largest(counts) ? place.z : (counts.x >= counts.y ? place.x : place.y);
        slabs[slot] = static_cast<std::uint8_t>(clamp(along, 0.0F, kMostSlabs - 1.0F));
    }
};

struct PairsByPhase : SweepOrder {
    static constexpr const char* kName = "sort by phase";
    using Item = RankedPair;

    [[nodiscard]] SCREE_HD Item input(u32 pair) const {
        const Edge edge = loadWide(graph.edges[pair]);
        const u32 slab = slabs == nullptr ? kNoSlab : min<u32>(slabs[edge.slotA], slabs[edge.slotB]);
        const u32 phase = (slab == kNoSlab ? 0 : slab) + 2 * edge.colour;
        return {pair, edge.colour == kIdle ? kIdlePhase : (edge.isSwept() ? phase : kUnsweptPhase)};
    }
    [[nodiscard]] SCREE_HD static u64 key(Item item) { return item.phase; }
    [[nodiscard]] SCREE_HD static u32 bits() { return kMaxDigitBits; }
};
static_assert(SweepOrder::kIdlePhase < kMaxDigits, "the sort takes one pass, and so no scratch");

/// The tiles of the contacts, roughly in the order of their pairs. Packed in that order, a large heap's manifolds and
/// bodies are still in the cache when the tiles of their other colours come.
struct TilesByPairs {
    static constexpr const char* kName = "sort tiles";
    using Item = u32;

    const RankedPair* sorted;
    Count pairs;

    [[nodiscard]] SCREE_HD static Item input(u32 tile) { return tile; }
    [[nodiscard]] SCREE_HD u64 key(Item tile) const {
        return u64{sorted[std::size_t{tile} * kTileSize].pair} * kMaxDigits / pairs.get();
    }
    [[nodiscard]] SCREE_HD static u32 bits() { return kMaxDigitBits; }
};

}  // namespace scree
