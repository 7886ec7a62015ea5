#pragma once

#include <algorithm>
#include <utility>

#include "app/session/journal.h"

namespace scree {

/// Turns the keyboard into actions, just before a step. So a key does nothing to a paused world's history, and a tap
/// between two steps still counts for one.
class HeldKeys {
public:
    /// Both lists are in order. `pressed` has those that went down since the last call.
    void update(std::vector<InputKey> held, const std::vector<InputKey>& pressed) {
        held_ = std::move(held);
        pressed_ = unionOf(pressed_, pressed);
    }

    void beforeStep(World& world, Journal& journal) {
        if (std::vector<InputKey> down = unionOf(held_, std::exchange(pressed_, {})); down != sent_) {
            journal.act(world, SetKeys{down}, true);
            sent_ = std::move(down);
        }
    }

    /// The world has gone to another moment, at which the journal lets all keys go.
    void forgetWorld() { sent_.clear(); }

private:
    static std::vector<InputKey> unionOf(const std::vector<InputKey>& a, const std::vector<InputKey>& b) {
        std::vector<InputKey> both;
        std::ranges::set_union(a, b, std::back_inserter(both));
        return both;
    }

    std::vector<InputKey> held_, pressed_, sent_;
};

}  // namespace scree
