#pragma once

#include "scenes/model/emitter.h"

namespace scree {

/// A scene as it runs: its emitters and its script. A copy is the same point of the same show.
class Playback {
public:
    Playback() = default;
    /// Replaces the world with the scene, or with the moment that it holds.
    Playback(World& world, const Scene& scene);

    /// Call once before each step.
    void beforeStep(World& world);
    /// Does the cues that are due, with no step to follow.
    void catchUp(World& world);
    void perform(World& world, const Action& action);

    /// The steps that have been queued. The world may not have finished the last of them.
    [[nodiscard]] std::uint64_t step() const { return step_; }
    [[nodiscard]] const std::vector<EmitterDef>& emitters() const { return emitters_; }
    [[nodiscard]] std::span<const Cue> cuesLeft() const { return std::span(*script_).subspan(nextCue_); }

private:
    std::vector<EmitterDef> emitters_;
    std::shared_ptr<const std::vector<Cue>> script_ = std::make_shared<std::vector<Cue>>();
    std::size_t nextCue_ = 0;
    std::uint64_t step_ = 0;
};

}  // namespace scree
