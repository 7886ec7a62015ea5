#pragma once

#include <cstdint>

#include "scree/queries.h"

namespace scree {

/// What a game asks of an engine, so that Scree and Jolt can be timed by the same code. Bodies are named by their
/// places in the scene that it was made from.
class GameWorld {
public:
    GameWorld() = default;
    GameWorld(const GameWorld&) = delete;
    GameWorld& operator=(const GameWorld&) = delete;
    virtual ~GameWorld() = default;

    virtual void step() = 0;
    virtual void push(std::uint32_t body, Float3 impulse) = 0;
    virtual void launch(std::uint32_t body, Float3 position, Float3 velocity) = 0;
    virtual void remove(std::uint32_t body) = 0;
    /// Whether it hits.
    virtual bool castRay(const Ray& ray) = 0;
};

}  // namespace scree
