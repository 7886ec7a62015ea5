#pragma once

// The stages that begin and end a step, and those that look over the points and elements between the world's substeps.

#include "deformable/step/surroundings.h"

namespace scree::soft {

struct BeginDeformables {
    static constexpr const char* kName = "begin deformables";
    DeformableArrays all;
    Control* control;
    const u32* halted;

    SCREE_HD void operator()() const {
        control->running = {};
        control->wantsSearch = control->hasStrayed = control->searchedAt = 0;
        control->search = {};
        control->contacts = {};
        control->bounds = {};
        control->nextHorizon = control->horizon;
        if (*halted == 0) {
            control->running = {all.objectCount,
                                all.pointCount,
                                all.elementCount,
                                all.primitiveCount,
                                all.anchorCount,
                                all.primitiveCount,
                                0,
                                control->cachedContacts,
                                all.objectCount};
        }
    }
};

/// A check after `meet` may have halted the step, and left the bodies unprepared.
struct StopIfHalted {
    static constexpr const char* kName = "stop if halted";
    Control* control;
    const u32* halted;

    SCREE_HD void operator()(u32 /*only*/) const {
        if (*halted != 0) {
            control->running = {};
            control->search = {};
        }
    }
};

struct FillWords {
    static constexpr const char* kName = "fill words";
    u32* words;
    u32 value;

    SCREE_HD void operator()(u32 i) const { words[i] = value; }
};

/// For each object.
struct CarryObjects : StepStage {
    static constexpr const char* kName = "carry objects";
    const ObjectState* before;

    SCREE_HD void operator()(u32 object) const {
        ObjectState state = before[object];
        state.substeps = 0;
        all.states[object] = state;
        work[object] = {.isSupported = all.objects[object].isPinned ? 1U : 0U};
    }
};

/// For each element, if any can tear or yield.
struct CarryElements : StepStage {
    static constexpr const char* kName = "carry elements";
    Elements before;

    SCREE_HD void operator()(u32 i) const {
        if (i < all.tearFlagCount) {
            all.elements.tears[i] = before.tears[i];
        }
        if (i < all.plasticCount) {
            all.elements.plastic[i] = before.plastic[i];
        }
    }
};

/// For each point.
struct CarryPoints : SurroundingsStage {
    static constexpr const char* kName = "carry points";
    DeformableArrays before;
    PackedSum *sums, *shifts;
    Vector* offsets;  ///< Null if all objects are of explicit Euler.

    SCREE_HD void operator()(u32 point) const {
        const Position position = loadWide(before.positions[point]);
        PointHistory history = loadWide(before.histories[point]);
        history.drift = select(before.states[position.object].calmSteps == 0, Vec3(0), history.drift);
        storeWide(all.positions[point], position);
        storeWide(all.motions[point], loadWide(before.motions[point]));
        storeWide(all.histories[point], history);
        if (all.accelerations != nullptr) {
            all.accelerations[point] = before.accelerations[point];
        }
        storeWide(tracks[point], {.last = position});
        sums[point] = shifts[point] = {};
        firstWall[point] = kNone;
        if (offsets != nullptr) {
            offsets[point] = {Vec3(0), 0};
        }
        control->bounds.include(position.high, position.high);
        survey(point, before, history.meanVelocity, history.borrowed > 0 ? lend(point, history.borrowed) : 1);
    }
};

/// For each point, after each of the world's substeps: asks for a search if it may leave the course that the last one
/// allowed for.
struct ReviewPoints : SurroundingsStage {
    static constexpr const char* kName = "review points";
    u32 done;  ///< The world's substeps so far.
    u64* invalid;

    SCREE_HD void operator()(u32 point) const {
        const float time = settings().substep;
        const Position position = loadWide(all.positions[point]);
        const Object& object = all.objects[position.object];
        PointTrack track = loadWide(tracks[point]);
        PointHistory history = loadWide(all.histories[point]);
        const Vec3 moved = between(track.last, position);
        const Vec3 velocity = moved * settings().substepRate;
        const float lurch = max(track.threat.get(), length(velocity - history.meanVelocity)) * time;
        const float borrowed = max(track.burden.get(), history.borrowed);
        const float borrowedBefore = history.borrowed;
        history = {velocity, min(lurch, tuning::kMostLurchCells * object.cell), history.drift + moved,
                   borrowed > 0 ? stillBorrowed(point, history.borrowed, track.burden.get()) : 0};
        if (history.borrowed > borrowedBefore) {
            // The new mass comes at the wall's velocity, or it would bring energy with it.
            const float own = 1 / all.rest[point].inverseMass;
            Vec3& present = all.motions[point].velocity;
            present = mad(present - track.wallVelocity, (own + borrowedBefore) / (own + history.borrowed),
                          track.wallVelocity);
        }
        track = {position, track.forecast, track.slack, mad(track.forecast, -time, track.deviation + moved), {}};
        const float lightness = borrowed > 0 ? lend(point, done == settings().substeps ? 0 : history.borrowed) : 1;
        storeWide(all.histories[point], history);
        storeWide(tracks[point], track);
        firstWall[point] = kNone;

        if (done == settings().substeps) {
            return endStep(point, object, history.drift);
        }
        if (length(track.deviation) + length(velocity - track.forecast) * time + history.lurch > track.slack) {
            raiseFlag(control->hasStrayed);
            raiseFlag(control->wantsSearch);
        }
        if (point == 0 && done - control->searchedAt >= control->nextHorizon) {
            raiseFlag(control->wantsSearch);
        }
        survey(point, all, velocity, lightness);
    }

private:
    [[nodiscard]] SCREE_HD float stillBorrowed(u32 point, float borrowed, float burden) const {
        const bool isAsleep = all.states[objectOf(point)].substeps == 0;
        // An inertia that followed every change would feed the point's vibration.
        const bool stays = isAsleep || (burden <= 2 * borrowed && borrowed <= 4 * burden);
        const float kept = stays ? borrowed : max(burden, borrowed * tuning::kBorrowedDecay);
        return kept * all.rest[point].inverseMass > 0.5F ? kept : 0;
    }

    SCREE_HD void endStep(u32 point, const Object& object, Vec3 drift) const {
        const u32 index = objectOf(point);
        // What nothing holds may be drifting for good, however slowly.
        const float allowed =
            min(tuning::kCalmShare * object.size, tuning::kMostCalmDrift) * (work[index].isSupported != 0 ? 1 : 0.001F);
        if (squared(drift) > square(allowed)) {
            raiseFlag(work[index].hasMoved);
        }
        if (!isWithinRange(all.positions[point], all.motions[point])) {
            fetchMax(*invalid, u64{index} + 1);
        }
    }
};

/// For each element, after each of the world's substeps, if any can tear or yield.
struct DamageElements : StepStage {
    static constexpr const char* kName = "damage elements";

    SCREE_HD void operator()(u32 element) const {
        const u32 index = all.objectOfElement(element);
        const Object& object = all.objects[index];
        const ElementRef ref = object.elementAt(element);
        if (all.states[index].substeps == 0) {
            return;
        }
        if (object.yieldStrain < kFar) {
            all.elements.tetrahedra[ref.index].flow(all.positions, object.yieldStrain, all.elements.plastic[ref.index]);
        } else if (object.tearStrain < kFar && ref.kind() != ElementKind::Bend) {
            const u32 own = element - object.elements.begin;
            const float stretch = ref.kind() == ElementKind::Shell
                                      ? all.elements.shells[ref.index].deformation(all.positions, 7).stretch
                                      : all.elements.links[ref.index].deformation(all.positions).stretch;
            if (stretch > object.tearStrain &&
                (relaxedLoad(all.elements.tears[object.firstTearFlag + own]) & kTorn) == 0) {
                tear(all.primitives, object.firstPrimitive + own, all.elements.tears);
                raiseFlag(all.states[index].hasTorn);
                raiseFlag(control->wantsSearch);
            }
        }
    }
};

/// For each object and then each proxy, before the bodies decide whether to sleep.
struct PollGroups : StepStage {
    static constexpr const char* kName = "poll groups";

    SCREE_HD void operator()(u32 i) const {
        const bool isObject = i < all.objectCount;
        if (isObject ? isRestless(i) : !world.isCalm(proxies[i - all.objectCount].slot)) {
            raiseFlag(groups[work[isObject ? i : proxies[i - all.objectCount].object].root].isRestless);
        }
    }
};

/// For each proxy. A group and its bodies fall asleep in the same step, since it stays awake while any of them does.
struct WakeTouchedBodies : StepStage {
    static constexpr const char* kName = "wake touched bodies";

    SCREE_HD void operator()(u32 i) const {
        const Proxy& proxy = proxies[i];
        if (groups[work[proxy.object].root].isRestless != 0) {
            world.keepAwake(proxy.slot);
        }
        if (proxy.isLoaded != 0) {
            world.holdUp(proxy.slot);
        }
    }
};

/// For each object.
struct FinishObjects : StepStage {
    static constexpr const char* kName = "finish objects";
    u64 *awakePoints, *mostSubsteps, *unsettled;

    SCREE_HD void operator()(u32 object) const {
        ObjectState state = all.states[object];
        const bool isStirred = work[object].hasMoved != 0 || work[object].loadedStill < work[object].loadedBefore;
        state.calmSteps = isStirred ? 0 : min(state.calmSteps + 1, settings().stepsToSleep);
        state.stepsAsleep = state.substeps > 0 ? 0 : min(state.stepsAsleep + 1, tuning::kStepsToSettle);
        all.states[object] = state;
        if (state.substeps > 0) {
            fetchAdd(*awakePoints, u64{all.objects[object].points.size()});
            fetchMax(*mostSubsteps, u64{state.substeps});
        }
        if (state.stepsAsleep < tuning::kStepsToSettle) {
            tally(*unsettled);
        }
    }
};

/// Returns whether it fits.
SCREE_HD bool noteSize(u64& mark, u64 size, u32 capacity) {
    mark = max(mark, size);
    return size <= capacity;
}

struct TallyContacts {
    static constexpr const char* kName = "tally contacts";
    const Control* control;
    u64* mark;
    u32 capacity, substeps;

    SCREE_HD void operator()() const {
        for (u32 i = 0; i < substeps; ++i) {
            noteSize(*mark, control->contacts[i], capacity);
        }
    }
};

struct CommitDeformables {
    static constexpr const char* kName = "commit deformables";
    Control* control;
    const u32* halted;
    u32 substeps;

    SCREE_HD void operator()(u32 /*only*/) const {
        if (*halted == 0) {
            control->cachedContacts = control->contacts[substeps - 1];
            control->horizon = control->nextHorizon;
        }
    }
};

}  // namespace scree::soft
