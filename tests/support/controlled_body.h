#pragma once

#include <gmock/gmock.h>

#include "tests/support/shapes.h"
#include "tests/support/worlds.h"

namespace scree::test {

/// A world with one character or vehicle, which a test tells what to do.
class ControlledBodyTest : public OnEachBackend {
protected:
    /// The body comes after the scenery in `ids`, and has half a second to come to rest.
    void place(const BodyDef& body, std::vector<BodyDef> scenery) {
        scenery.push_back(body);
        world = std::make_unique<World>(def());
        ids = world->reset({}, scenery);
        act(body.control, 0.5F);
    }

    /// Returns the body as it is afterwards.
    BodyState act(const Control& control, float seconds) {
        world->setControl(ids.back(), control);
        world->step(std::lround(60 * seconds));
        return stateOf(ids.back());
    }

    float highestIn(const Control& control, float seconds) {
        float highest = -kFar;
        for (long step = std::lround(60 * seconds); step > 0; --step) {
            highest = std::max(highest, act(control, 1.0F / 60).position.y);
        }
        return highest;
    }

    /// Throws the body down, and returns once it has landed.
    void dropFrom(float height, float speed) {
        world->setPose(ids.back(), {{0, height, 0}, {}});
        world->setVelocity(ids.back(), {{0, -speed, 0}});
        while (stateOf(ids.back()).velocity.y < -0.5F) {
            world->step();
        }
    }

    [[nodiscard]] BodyState stateOf(BodyId id) const { return world->readBodies({&id, 1})[0]; }
    [[nodiscard]] std::vector<Footing> footings() const { return world->readFootings({&ids.back(), 1}); }

    /// A plane through the origin that rises toward +Z.
    static BodyDef slope(float degrees, float friction = 0.5F) {
        return {.shape = ShapeDef::plane(),
                .motion = Motion::Static,
                .rotation = turned(-degrees, kAlongX),
                .friction = friction};
    }

    std::unique_ptr<World> world;
    std::vector<BodyId> ids;
};

}  // namespace scree::test
