#pragma once

// The interface between the pipeline and a kind of matter.

#include "pipeline/step_storage.h"
#include "scree/snapshot.h"

namespace scree {

class FrameDraft;
class StateHash;

/// What the next steps are to do.
struct StepConfig {
    PhysicsSettings physics;
    PipelineSwitches switches;
    bool profiling = false;
    bool publishing = false;
    bool hasPublished = false;  ///< So a renderer probably shares the device.
};

/// What a subsystem needs to launch its share of a step.
struct StepContext {
    const Launcher& launch;
    ScratchArena& scratch;
    const StepConfig& config;
    u32 substeps;
    u32 lane;           ///< The step reads this copy of the stepped columns, and writes the other.
    const u32* halted;  ///< On the device. While it is set, the step must write no persistent state.
};

enum class SaveDepth {
    Rescue,  ///< Enough to resume from after a device failure, and quick to take.
    Exact,   ///< With all that is needed to resume bit for bit.
};

/// A subsystem's state between two steps, on the host.
class SavedState {
public:
    virtual ~SavedState() = default;

    /// Fills in the subsystem's part. The depth must not be more than it was saved with.
    virtual void addTo(Snapshot& snapshot, SaveDepth depth) const = 0;
    [[nodiscard]] virtual std::size_t bytes() const = 0;
};

/// One kind of matter. It owns its arrays, and declares its counters and domains in the queue's StepStorage.
class Subsystem {
public:
    Subsystem() = default;
    Subsystem(const Subsystem&) = delete;
    Subsystem& operator=(const Subsystem&) = delete;
    virtual ~Subsystem() = default;

    // ---- The phases of a step, which step.h calls in this order. They only launch, and must launch the same until the
    // ---- next `plan`. Scratch that a phase takes outside a scope of its own lasts for the step, except in a substep.

    /// Sets the counts of the step, which stay zero if it has halted, and finds what may collide.
    virtual void detect(const StepContext& step) = 0;
    /// It may read what the others have detected, and mark their matter to be kept awake.
    virtual void search(const StepContext& /*step*/) {}
    /// It may read those marks, and pass them on. The subsystems take turns.
    virtual void meet(const StepContext& /*step*/) {}
    virtual void prepare(const StepContext& /*step*/) {}
    /// Before each substep, and once more after the last, it may copy what it needs of the others. They take turns.
    virtual void observe(const StepContext& /*step*/, u32 /*index*/) {}
    /// The work of a substep that changes nothing of the others.
    virtual void anticipate(const StepContext& /*step*/, u32 /*index*/) {}
    /// Hands the others the forces that this has found. They take turns.
    virtual void exert(const StepContext& /*step*/, u32 /*index*/) {}
    /// Moves matter that pushes on the first subsystem's as it goes. It runs on that one's branch, before its
    /// `substep`.
    virtual void push(const StepContext& /*step*/, u32 /*index*/) {}
    virtual void substep(const StepContext& /*step*/, u32 /*index*/) {}
    /// Completes the next copy of the stepped columns.
    virtual void finish(const StepContext& /*step*/) {}
    /// The only phase that may overwrite persistent state that has no second copy, and only if the step has not halted.
    /// It cannot fail.
    virtual void commit(const StepContext& /*step*/) {}

    // ---- Planning. No step is in flight during these.

    /// One that is absent is left out of the phases. It must have the step planned again when that changes.
    [[nodiscard]] virtual bool isPresent() const { return true; }
    /// Whether a counter can pass its limit after `prepare`. If none can, World::view() need not wait for the step's
    /// end.
    [[nodiscard]] virtual bool canHaltLate() const { return true; }
    /// Called whenever the step is planned again, before its phases are launched.
    virtual void plan() {}
    virtual void onPhysicsChanged() {}
    /// Called after a step has halted, before it is run again. Returns whether it has fixed the cause. Otherwise the
    /// domains that overflowed are grown.
    virtual bool recover(const StepReport& /*report*/) { return false; }

    // ---- Around each step.

    /// Adds what the step needs before or after its graph. Returns the array to download for the host mirror.
    virtual std::span<const std::byte> submit(Submission& /*submission*/) { return {}; }
    /// Describes that array, once it is on the host.
    virtual void describeMirror(std::span<const std::byte> /*bytes*/, MirrorFrame& /*frame*/) const {}
    /// Reads a committed step's results, such as counts and events, on the host.
    virtual void collect(const StepReport& /*report*/, u32 /*lane*/, StepRecord& /*record*/) {}
    /// Whether further steps after the one that has just been collected would change nothing, and report the same.
    [[nodiscard]] virtual bool isIdle(const StepReport& /*report*/) const { return false; }
    /// Adds its streams to a frame, and the jobs that fill them from this copy of its columns.
    virtual void publish(FrameDraft& draft, u32 copy) = 0;

    // ---- Between steps.

    /// If it says so after a step, `upkeep` is called once the steps in flight have ended, and before any edit. That
    /// may rearrange its arrays for speed, but must change no result.
    [[nodiscard]] virtual bool needsUpkeep() const { return false; }
    virtual void upkeep() {}
    virtual void hash(StateHash& hash) = 0;
    virtual std::shared_ptr<const SavedState> save(SaveDepth depth) = 0;
    /// These two change nothing if they throw. `state` is one of its own, saved with SaveDepth::Exact.
    virtual void restore(const Snapshot& snapshot) = 0;
    virtual void rewind(const SavedState& state) = 0;
    /// Called when the count of steps has been set, after a reset, a restore or a rewind.
    virtual void onRestart(u64 /*step*/) {}
    /// Throws Error if its arrays contradict each other.
    virtual void checkInvariants() {}
};

}  // namespace scree
