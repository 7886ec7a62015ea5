#pragma once

// What the searches for features that could touch have in common.

#include "deformable/step/contacts/proximity.h"
#include "deformable/step/search/leaf_pairs.h"

namespace scree::soft {

/// The cached contacts, in a list for each first point.
struct CacheIndex {
    const CachedContact* contacts;
    u32 *first, *next;

    [[nodiscard]] SCREE_HD u32 find(const ContactKey& key) const {
        u32 found = first[key.points[0]];
        while (found != kNone && !loadWide(contacts[found]).key.equals(key)) {
            found = next[found];
        }
        return found;
    }
};

/// For each point: sets the course that the search allows for, and the way out of a solid.
struct ForecastPoints : StepStage {
    static constexpr const char* kName = "forecast points";
    CacheIndex cache;

    SCREE_HD void operator()(u32 point) const {
        const PointHistory history = all.histories[point];
        PointTrack& track = tracks[point];
        track.forecast = history.meanVelocity;
        track.slack = mad(1.5F, history.lurch, all.objects[objectOf(point)].slack());
        track.deviation = Vec3(0);
        cache.first[point] = kNone;
        if (all.objects[objectOf(point)].isSolid()) {
            const RestPoint rest = all.rest[point];
            Vec3 area(0);
            for (u32 i = rest.firstPrimitive; i < rest.firstPrimitive + rest.primitiveCount; ++i) {
                const auto [first, second] = all.edgesOf(loadWide(all.primitives[all.primitivesOfPoints[i]]));
                area += cross(first, second);
            }
            outward[point] = {directionOr(area, Vec3(0)), 0};
        }
    }
};

/// For each cached contact.
struct IndexCache : StepStage {
    static constexpr const char* kName = "index cache";
    CacheIndex cache;
    bool beginsStep;

    SCREE_HD void operator()(u32 i) const {
        const CachedContact contact = cache.contacts[i];
        cache.next[i] = exchange(cache.first[contact.key.points[0]], i);
        if (beginsStep && squared(contact.force) > 0) {
            for (u32 end = 0; end < (contact.key.isWithBody() ? 1 : 2); ++end) {
                if (const u32 object = objectOf(end == 0 ? contact.key.points[0] : contact.key.points[3]);
                    isCalm(object)) {
                    atomicIncrement(work[object].loadedBefore);
                }
            }
        }
    }
};

template <class Candidate>
struct CandidateStage : TreeStage {
    CacheIndex cache;
    List<Candidate> candidates;

    SCREE_HD void offer(Candidate candidate, const ContactKey& key, u32 object) const {
        candidate.previous = cache.find(key);
        if (Candidate* place = candidates.extend(1)) {
            storeWide(*place, candidate);
        }
        atomicIncrement(work[object].candidates);
    }
};

}  // namespace scree::soft
