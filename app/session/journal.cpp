#include "app/session/journal.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "scenes/io/snapshot/snapshot_file.h"

namespace scree {

void Journal::start(World& world, const Scene& scene) {
    playback_ = atOrigin_ = Playback(world, scene);
    restorePoints_.clear();
    log_.clear();
    gestures_.clear();
    actionsDone_ = 0;
    lastStep_ = playback_.step();
    hasFuture_ = false;
    origin_ = world.snapshot();
    addRestorePoint(world);
    if (world.grab() && !scene.ending) {
        act(world, SetGrab{}, true);  // It was saved in mid-drag, and there is no hand to let go.
    }
}

void Journal::act(World& world, const Action& action, bool continues) {
    dropFuture(world);
    playback_.perform(world, action);
    if (!continues) {
        gestures_.push_back(log_.size());
    }
    log_.push_back({playback_.step(), action});
    actionsDone_ = log_.size();
}

void Journal::beforeStep(World& world) {
    dropFuture(world);
    if (!restorePoints_.empty() && playback_.step() >= restorePoints_.back().playback.step() + interval(world)) {
        addRestorePoint(world);
    }
    playback_.beforeStep(world);
    lastStep_ = playback_.step();
}

void Journal::seek(World& world, std::uint64_t step) {
    step = std::clamp(step, firstStep(), lastStep_);
    replayTo(world, step, std::ranges::upper_bound(log_, step, {}, &Cue::step) - log_.begin());
}

bool Journal::undo(World& world) {
    const auto after = std::ranges::lower_bound(gestures_, actionsDone_);
    if (after == gestures_.begin() || restorePoints_.empty() || after[-1] < restorePoints_.front().actionsDone) {
        return false;
    }
    replayTo(world, log_[after[-1]].step, after[-1]);
    dropFuture(world);
    return true;
}

std::string Journal::recording(World& world) const {
    // At one step the user acts first, and the scene's own cues come as the step begins.
    const std::span<const Cue> scripted =
        atOrigin_.cuesLeft().first(atOrigin_.cuesLeft().size() - playback_.cuesLeft().size());
    std::vector<Cue> script;
    std::ranges::merge(std::span(log_).first(actionsDone_), scripted, std::back_inserter(script), {}, &Cue::step,
                       &Cue::step);
    const std::string hash = world.hash();
    Scene scene = captureScene(origin_, {}, atOrigin_.emitters(), script);
    scene.ending = Ending{world.stepsTaken(), hash};
    return encodeSnapshot(scene);
}

std::size_t Journal::bytes() const {
    return std::accumulate(restorePoints_.begin(), restorePoints_.end(), std::size_t{0},
                           [](std::size_t sum, const RestorePoint& kept) { return sum + bytesOf(*kept.checkpoint); });
}

std::vector<std::uint64_t> Journal::gestureSteps() const {
    std::vector<std::uint64_t> steps;
    for (auto first = gestures_.rbegin(); first != gestures_.rend() && log_[*first].step >= firstStep(); ++first) {
        steps.push_back(log_[*first].step);
    }
    return steps;
}

void Journal::addRestorePoint(World& world) {
    constexpr double kMostSeconds = 120;
    restorePoints_.push_back({world.checkpoint(), playback_, actionsDone_});
    const auto secondsSince = [&](const RestorePoint& kept) {
        return static_cast<double>(playback_.step() - kept.playback.step()) * world.physics().timestep;
    };
    while (restorePoints_.size() > 2 && (bytes() > limits_.bytes || secondsSince(restorePoints_[1]) > kMostSeconds)) {
        restorePoints_.pop_front();
    }
}

std::uint64_t Journal::interval(const World& world) const {
    const std::size_t fitting = limits_.bytes / std::max<std::size_t>(bytesOf(*restorePoints_.back().checkpoint), 1);
    const double steps =
        limits_.leastSeconds / world.physics().timestep / static_cast<double>(std::max<std::size_t>(fitting, 2) - 1);
    return std::max(limits_.interval, static_cast<std::uint64_t>(std::ceil(steps)));
}

void Journal::replayTo(World& world, std::uint64_t step, std::size_t actions) {
    const auto isBefore = [&](const Playback& playback, std::size_t done) {
        return playback.step() <= step && done <= actions;
    };
    const auto from = std::find_if(restorePoints_.rbegin(), restorePoints_.rend(),
                                   [&](const RestorePoint& kept) { return isBefore(kept.playback, kept.actionsDone); });
    if (from == restorePoints_.rend()) {
        return;
    }
    hasFuture_ = true;
    if (!isBefore(playback_, actionsDone_) || playback_.step() < from->playback.step()) {
        world.rewind(*from->checkpoint);
        playback_ = from->playback;
        actionsDone_ = from->actionsDone;
    }
    while (true) {
        for (; actionsDone_ < actions && log_[actionsDone_].step <= playback_.step(); ++actionsDone_) {
            playback_.perform(world, log_[actionsDone_].action);
        }
        if (playback_.step() >= step) {
            break;
        }
        playback_.beforeStep(world);
        world.enqueueStep();
    }
    world.awaitSteps();
}

void Journal::dropFuture(World& world) {
    if (!std::exchange(hasFuture_, false)) {
        return;
    }
    lastStep_ = playback_.step();
    log_.resize(actionsDone_);
    std::erase_if(gestures_, [&](std::size_t first) { return first >= actionsDone_; });
    std::erase_if(restorePoints_, [&](const RestorePoint& kept) {
        return kept.playback.step() > lastStep_ || kept.actionsDone > actionsDone_;
    });
    if (world.grab()) {
        act(world, SetGrab{}, true);  // The hand that held it is in the future that was given up.
    }
}

}  // namespace scree
