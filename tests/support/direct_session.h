#pragma once

#include "app/session/session.h"
#include "tests/support/worlds.h"

namespace scree::test {

/// A Session on the test's own thread, with no worker between them.
class DirectSession : public OnEachBackend {
protected:
    using Phase = ToolEvent::Phase;

    void begin(Scene scene) {
        world = std::make_unique<World>(def());
        session = std::make_unique<Session>(def(), Journal::Limits{.interval = 10}, channel);
        session->load(*world, std::move(scene), LoadMode::Replace);
    }

    void play(int steps) const {
        for (; steps > 0; --steps) {
            session->beforeStep(*world);
            world->step();
        }
    }

    /// Straight down, with a short reach.
    void use(Tool tool, Phase phase, float x) const {
        session->useTool(*world, {phase, tool, {{x, 10, 0.1F}}, cut, phase == Phase::Hold, reach, 2, {}, 0, poured});
    }

    std::optional<ObjectId> clickAt(float x) {
        use(Tool::Grab, Phase::Begin, x);
        use(Tool::Grab, Phase::End, x);
        return newest<ObjectClicked>().object;
    }

    template <class Kind>
    Kind newest() {
        std::ranges::move(channel.receive(), std::back_inserter(replies));
        const auto found = std::find_if(replies.rbegin(), replies.rend(),
                                        [](const Reply& reply) { return std::holds_alternative<Kind>(reply); });
        return found == replies.rend() ? Kind{} : std::get<Kind>(*found);
    }

    [[nodiscard]] std::string hashOfReplaying(const Scene& scene) const {
        World other({.backend = BackendChoice::Cpu});
        Playback playback(other, scene);
        playback.advance(other, world->stepsTaken() - other.stepsTaken());
        playback.catchUp(other);
        return other.hash();
    }

    ReplyChannel channel;
    std::vector<Reply> replies;
    std::unique_ptr<World> world;
    std::unique_ptr<Session> session;
    std::optional<CuttingPlane> cut;
    float reach = 0.6F;
    std::optional<FluidOrder> poured;
};

}  // namespace scree::test
