#pragma once

// Sorts the sets of objects that the search has joined into groups. A small group gets a squad of threads, and takes
// the substeps that it needs whatever the others do. A large one gets the whole device, and so shares it with the
// others of its rate.

#include "deformable/step/upkeep_stages.h"

namespace scree::soft {

inline constexpr u32 kMostElementsInSquad = 1024;

struct BeginSearch {
    static constexpr const char* kName = "begin search";
    Control* control;
    const StepSettings* settings;
    u64* searches;
    u32 done;

    SCREE_HD void operator()() const {
        const u32 lasted = control->hasStrayed != 0 ? done - control->searchedAt : control->nextHorizon;
        control->nextHorizon = min(2 * max(lasted, 1U), settings->substeps);
        control->searchedAt = done;
        control->wantsSearch = control->hasStrayed = 0;
        control->search = {};
        if (done > 0 && control->running.objects > 0) {
            control->running.cached = control->contacts[done - 1];
        }
        ++*searches;
    }
};

/// The sizes that a list has had, its capacity, and the counter that has it grown.
struct ListCheck {
    const u64* sizes;
    u32 uses;
    u32 capacity;
    u64* mark;
};

/// Stops the deformables' step if a list has overflowed. The pipeline's next check then halts it.
struct CheckLists {
    static constexpr const char* kName = "check lists";
    Control* control;
    std::array<ListCheck, 8> lists;

    SCREE_HD void operator()() const {
        bool fits = true;
        SCREE_UNROLL
        for (const ListCheck& list : lists) {
            u64 size = 0;
            for (u32 use = 0; use < list.uses; ++use) {
                size = max(size, list.sizes[use]);
            }
            fits = noteSize(*list.mark, size, list.capacity) && fits;
        }
        control->running.objectsAndProxies = control->running.objects + control->running.proxies;
        control->search.allCandidates = control->search.candidates + control->search.bodyCandidates;
        if (!fits) {
            control->running = {};
            control->search = {};
        }
    }
};

/// For each object.
struct BeginSets : StepStage {
    static constexpr const char* kName = "begin sets";

    SCREE_HD void operator()(u32 object) const {
        ObjectWork& own = work[object];
        own.parent = object;
        own.candidates = own.setElements = own.setSubsteps = own.setIsRestless = own.setIsImplicit = 0;
        groups[object] = {};
    }
};

/// For each object.
struct WeighSets : StepStage {
    static constexpr const char* kName = "weigh sets";

    SCREE_HD void operator()(u32 object) const {
        ObjectWork& root = work[sets().rootOf(object)];
        fetchAdd(root.setElements, all.objects[object].elements.size() + work[object].candidates / 4);
        fetchMax(root.setSubsteps, substepsOf(object, 1, false));
        fetchOr(root.setIsRestless, isCalm(object) ? 0U : 1U);
        fetchOr(root.setIsImplicit, all.objects[object].integrator == Integrator::Implicit ? 1U : 0U);
    }
};

/// For each object, for the large sets and then the small. Only roots have been weighed. A small one joins only a batch
/// that is there, since it would otherwise take its turn after it.
struct BatchSets : StepStage {
    static constexpr const char* kName = "batch sets";
    bool ofLarge;

    SCREE_HD void operator()(u32 object) const {
        const ObjectWork& set = work[object];
        if ((set.setElements > kMostElementsInSquad) == ofLarge && set.setIsRestless != 0 && set.setIsImplicit == 0 &&
            set.setSubsteps < kBatchedRates) {
            u32& batch = control->search.batches[set.setSubsteps];
            if (ofLarge ? !compareAndSwap(batch, 0, object + 1) : batch != 0) {
                sets().join(object, relaxedLoad(batch) - 1);
            }
        }
    }
};

/// For each object and then each proxy: takes its places within its group.
struct CountMembers : StepStage {
    static constexpr const char* kName = "count members";

    SCREE_HD void operator()(u32 i) const {
        if (i >= all.objectCount) {
            Proxy& proxy = proxies[i - all.objectCount];
            proxy.place = takeNumber(groups[sets().rootOf(proxy.object)].proxies.end);
            return;
        }
        ObjectWork& own = work[i];
        own.root = sets().rootOf(i);
        Group& group = groups[own.root];
        own.firstPoint = fetchAdd(group.points.end, all.objects[i].points.size());
        own.firstElement = fetchAdd(group.elements.end, all.objects[i].elements.size());
        own.place = fetchAdd(group.objects.end, 1U);
        fetchAdd(group.contacts.end, own.candidates);
        fetchOr(group.integrators, 1U << static_cast<u32>(all.objects[i].integrator));
    }
};

/// For each object that is a root.
struct PlaceGroups : StepStage {
    static constexpr const char* kName = "place groups";
    u32 *large, *small;

    SCREE_HD void operator()(u32 object) const {
        if (work[object].root != object) {
            return;
        }
        Group& group = groups[object];
        SearchCounts& taken = control->search;
        const auto place = [](Range& range, u32& total) {
            const u32 begin = fetchAdd(total, range.end);
            range = {begin, begin + range.end};
        };
        place(group.points, taken.points);
        place(group.elements, taken.elements);
        place(group.objects, taken.objects);
        place(group.proxies, taken.proxies);
        place(group.contacts, taken.contacts);
        const bool isLarge = group.elements.size() + group.contacts.size() / 4 > kMostElementsInSquad;
        (isLarge ? large : small)[fetchAdd(isLarge ? taken.largeGroups : taken.smallGroups, u64{1})] = object;
    }
};

/// For each number below the largest count of any kind of member.
struct ListMembers : StepStage {
    static constexpr const char* kName = "list members";
    Members members;

    SCREE_HD void operator()(u32 i) const {
        const Control::Running& running = control->running;
        if (i < running.points) {
            const u32 object = objectOf(i);
            members.points[groupOf(object).points.begin + work[object].firstPoint +
                           (i - all.objects[object].points.begin)] = {
                i & 0x3FFFFFFFU, static_cast<u32>(all.objects[object].integrator) & 3U};
        }
        if (i < running.elements) {
            const u32 object = all.objectOfElement(i);
            members.elements[groupOf(object).elements.begin + work[object].firstElement +
                             (i - all.objects[object].elements.begin)] = all.objects[object].elementAt(i);
        }
        if (i < running.objects) {
            members.objects[groupOf(i).objects.begin + work[i].place] = i;
        }
        if (i < running.proxies) {
            members.proxies[groupOf(proxies[i].object).proxies.begin + proxies[i].place] = i;
        }
    }

private:
    [[nodiscard]] SCREE_HD const Group& groupOf(u32 object) const { return groups[work[object].root]; }
};

}  // namespace scree::soft
