// A player walks up a step to a pick-up, and shoots at a crate. Then an input arrives late, as it would over a network:
// the game goes back, and plays the same frames again with that input.

#include <scree/scree.h>

#include <iostream>
#include <map>

using namespace scree;

namespace {

struct Input {
    Float3 walk{0, 0, 2};
    bool fires = false;
};

class Game {
public:
    Game() {
        world_.addBody({.shape = ShapeDef::plane(), .motion = Motion::Static});
        world_.addBody({.shape = ShapeDef::box({4, 0.25F, 6}), .motion = Motion::Static, .position = {0, 0, 8}});
        world_.addBody(
            {.motion = Motion::Static, .position = {0, 1, 4}, .trigger = true, .events = true, .name = "key"});
        world_.addBody({.position = {0, 0.75F, 9}, .mass = 10, .name = "crate"});
        player_ = world_.addBody(makeCharacter());
    }

    void playUntil(std::uint64_t lastFrame) {
        while (world_.stepsTaken() < lastFrame) {
            const Input input = inputs[world_.stepsTaken()];
            world_.setControl(player_, {.walk = input.walk});
            if (input.fires) {
                fire();
            }
            world_.step();
            for (const ContactEvent& event : world_.takeEvents()) {
                if (event.type == EventType::TriggerEntered && event.bodyB == player_) {
                    std::cout << "frame " << event.step << ": picked up the " << world_.definitionOf(event.bodyA).name
                              << '\n';
                    world_.removeBodies({&event.bodyA, 1});
                }
            }
        }
        std::cout << "frame " << lastFrame << ": the world is " << world_.hash() << '\n';
    }

    World& world() { return world_; }

    std::map<std::uint64_t, Input> inputs;

private:
    void fire() {
        const Float3 at = world_.readBodies({&player_, 1})[0].position;
        const Ray shot{.origin = {at.x, at.y - 0.4F, at.z}, .direction = {0, 0, 1}, .length = 50};
        if (const std::optional<RayHit> hit = world_.castRay(shot, QueryFilter().ignoring(player_))) {
            std::cout << "frame " << world_.stepsTaken() << ": hit the " << world_.definitionOf(hit->body).name << '\n';
            world_.applyImpulse(hit->body, {.linear = {0, 0, 30}, .point = hit->point});
        }
    }

    World world_;
    BodyId player_;
};

}  // namespace

int main() {
    try {
        Game game;
        game.playUntil(60);
        const std::shared_ptr<const Checkpoint> confirmed = game.world().checkpoint();
        game.playUntil(180);
        const std::string predicted = game.world().hash();

        game.world().rewind(*confirmed);
        game.playUntil(180);
        std::cout << "the same inputs give " << (game.world().hash() == predicted ? "the same" : "another")
                  << " world\n";

        game.inputs[130].fires = true;
        game.world().rewind(*confirmed);
        game.playUntil(180);
        std::cout << "the late shot gives " << (game.world().hash() == predicted ? "the same" : "another")
                  << " world\n";
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
