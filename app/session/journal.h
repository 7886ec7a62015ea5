#pragma once

#include <deque>

#include "scenes/model/playback.h"

namespace scree {

/// The past of a running scene: a log of what the user did, and checkpoints from which any recent step can be
/// reached again by doing the same. It is the rewind, the undo and the recording. Use it where the world is used.
class Journal {
public:
    struct Limits {
        std::size_t bytes = 1'500'000'000;
        double leastSeconds = 30;      ///< Checkpoints are spread out until this much fits in the bytes.
        std::uint64_t interval = 120;  ///< Steps between checkpoints otherwise, and so the most that a seek takes.

        /// A CPU takes longer over each step of a seek, so it gets checkpoints more often.
        static Limits onBackend(bool onGpu) { return onGpu ? Limits{} : Limits{.interval = 30}; }
    };

    explicit Journal(const Limits& limits) : limits_(limits) {}

    /// Replaces the world with the scene, and forgets the past.
    void start(World& world, const Scene& scene);

    // After a seek, these two give up the old future.
    /// `continues` makes it one gesture with the action before, to be undone with it.
    void act(World& world, const Action& action, bool continues = false);
    void beforeStep(World& world);

    /// Goes to that step, or as near as the checkpoints allow.
    void seek(World& world, std::uint64_t step);
    /// Goes back to just before the last gesture, and forgets it. False if there is none within reach.
    bool undo(World& world);

    /// The bytes of a file that plays from the scene's start to the present, and knows the hash that it must reach.
    std::string recording(World& world) const;

    [[nodiscard]] const Playback& playback() const { return playback_; }
    [[nodiscard]] std::uint64_t firstStep() const {
        return restorePoints_.empty() ? 0 : restorePoints_.front().playback.step();
    }
    [[nodiscard]] std::uint64_t lastStep() const { return lastStep_; }
    [[nodiscard]] std::size_t bytes() const;
    /// The steps at which gestures within reach began.
    [[nodiscard]] std::vector<std::uint64_t> gestureSteps() const;

private:
    struct RestorePoint {
        std::shared_ptr<const Checkpoint> checkpoint;
        Playback playback;
        std::size_t actionsDone;
    };

    void addRestorePoint(World& world);
    [[nodiscard]] std::uint64_t interval(const World& world) const;
    void replayTo(World& world, std::uint64_t step, std::size_t actions);
    void dropFuture(World& world);

    Limits limits_;
    Snapshot origin_;
    Playback atOrigin_, playback_;
    std::vector<Cue> log_;
    std::vector<std::size_t> gestures_;  ///< The place in the log at which each begins.
    std::size_t actionsDone_ = 0;
    std::uint64_t lastStep_ = 0;
    bool hasFuture_ = false;
    std::deque<RestorePoint> restorePoints_;
};

}  // namespace scree
