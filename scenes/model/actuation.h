#pragma once

// Running a Behaviour in a world.

#include <memory>
#include <span>

#include "scree/behaviour.h"
#include "scree/world.h"

namespace scree {

/// Whether something that is bound to this key, or to none, is switched on.
bool isSwitchedOn(InputKey key, std::span<const InputKey> held);

/// Hands drives to a world one step at a time. Replacing a world's list of driven bodies has its step planned again, so
/// the list stays for as long as it is the same and is fed before each step.
class DriveFeed {
public:
    void feed(World& world, std::vector<BodyId> bodies, std::vector<Drive> drives);

private:
    const World* world_ = nullptr;
    std::vector<BodyId> bodies_;
    std::weak_ptr<std::vector<Drive>>
        waiting_;  ///< The world's callback owns them, so this tells if it is still there.
};

/// Prepares the world's next step, and drops the releases that have happened. Running it again for a step that failed
/// changes nothing more.
void actuate(Behaviour& behaviour, std::span<const InputKey> held, World& world, DriveFeed& feed);

}  // namespace scree
