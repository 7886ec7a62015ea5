#pragma once

// The order in which the sweeps take the contacts. Only the order at each body decides the result, and that is the
// order of the colours. Taken one whole colour after another, a large heap's bodies would leave the cache between their
// contacts. So it is cut into slabs, and the colours cross it as waves, each two slabs behind the one before:
//
//   phase = slab + 2 colour.
//
// No contact spans more than a slab, so the contacts of one body are at most a slab apart, and their phases rise with
// their colours.

#include "exec/shared_bounds.h"
#include "exec/sort_job.h"
#include "rigid/step/solver/colouring.h"

namespace scree {

struct alignas(8) RankedPair {
    u32 pair, phase;
};

/// Where the contacts lie.
struct ContactSurvey {
    AtomicBounds bounds;
    AtomicBounds spans;  ///< Of the distances between two bodies that a contact writes.
};

struct SweepOrder {
    static constexpr u32 kMostSlabs = 128;
    static constexpr u32 kAsleepPhase = kMostSlabs + 2 * (kColours - 1);
    static constexpr u32 kIdlePhase = kAsleepPhase + 1;
    /// A body's colours take about this many slabs to pass, so fewer would keep nothing in the cache.
    static constexpr u32 kLeastSlabs = 24;

    ConstraintGraph graph;
    const Transform* transform;
    u32 width;  ///< The executor's `sweepWidth`.
    /// These two are null if there cannot be enough contacts for slabs.
    ContactSurvey* survey;
    u32* slabs;  ///< By pair.

    [[nodiscard]] SCREE_HD u32 slabCount() const {
        const u32 count = graph.edgeCount.get() / width;
        return count < kLeastSlabs ? 1 : min(count, kMostSlabs);
    }

    /// The box around the bodies that the edge writes. One that writes none may stand anywhere.
    [[nodiscard]] SCREE_HD Aabb boundsOf(const Edge& edge) const {
        const bool ownsA = graph.nodes[edge.slotA].role() == Role::Owned;
        const bool ownsB = graph.nodes[edge.slotB].role() == Role::Owned;
        const Vec3 a = toVec3(transform[ownsA ? edge.slotA : edge.slotB].position);
        const Vec3 b = toVec3(transform[ownsB || !ownsA ? edge.slotB : edge.slotA].position);
        return {min(a, b), max(a, b)};
    }
};

struct ClearSurvey {
    static constexpr const char* kName = "clear survey";
    ContactSurvey* survey;

    SCREE_HD void operator()() const { *survey = {}; }
};

/// For each pair.
struct SurveyContacts : SweepOrder {
    static constexpr const char* kName = "survey contacts";

    SCREE_HD void operator()(u32 pair) const {
        if (const Edge edge = loadWide(graph.edges[pair]);
            slabCount() > 1 && edge.colour != kIdle && edge.asleep == 0) {
            const auto [low, high] = boundsOf(edge);
            survey->bounds.include(low, low);
            survey->spans.include(Vec3(0), high - low);
        }
    }
};

/// For each pair. The slabs lie across the axis that has room for the most.
struct ChooseSlabs : SweepOrder {
    static constexpr const char* kName = "choose slabs";

    SCREE_HD void operator()(u32 pair) const {
        const Edge edge = loadWide(graph.edges[pair]);
        if (slabCount() == 1 || edge.colour == kIdle || edge.asleep != 0) {
            slabs[pair] = 0;
            return;
        }
        const Vec3 size = survey->bounds.high() - survey->bounds.low();
        // The hundredth keeps rounding from putting two slabs between a contact's bodies.
        const Vec3 thickness =
            max(size / static_cast<float>(slabCount()), mad(survey->spans.high(), 1.01F, Vec3(1e-6F)));
        const Vec3 counts = size / thickness;
        const Vec3 place = (boundsOf(edge).low - survey->bounds.low()) / thickness;
        const float along = counts.z >= 0.9F * largest(counts) ? place.z : (counts.x >= counts.y ? place.x : place.y);
        slabs[pair] = static_cast<u32>(clamp(along, 0.0F, kMostSlabs - 1.0F));
    }
};

struct PairsByPhase : SweepOrder {
    static constexpr const char* kName = "sort by phase";
    using Item = RankedPair;

    [[nodiscard]] SCREE_HD Item input(u32 pair) const {
        const Edge edge = loadWide(graph.edges[pair]);
        const u32 phase = (slabs == nullptr ? 0 : slabs[pair]) + 2 * edge.colour;
        return {pair, edge.colour == kIdle ? kIdlePhase : (edge.asleep != 0 ? kAsleepPhase : phase)};
    }
    [[nodiscard]] SCREE_HD static u64 key(Item item) { return item.phase; }
    [[nodiscard]] SCREE_HD static u32 bits() { return kMaxDigitBits; }
};
static_assert(SweepOrder::kIdlePhase < kMaxDigits, "the sort takes one pass, and so no scratch");

}  // namespace scree
