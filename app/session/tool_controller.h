#pragma once

#include "app/session/journal.h"
#include "render/passes/viewport.h"
#include "scenes/model/spawning.h"

namespace scree {

enum class Tool : std::uint8_t { Grab, Shoot, Blast, Pour, Erase, Freeze, Release, Attractor, Vortex, Wind };

/// The button went down, is being held, or came up, with the pointer on this ray.
struct ToolEvent {
    enum class Phase : std::uint8_t { Begin, Hold, End };

    Phase phase = Phase::Begin;
    Tool tool = Tool::Grab;
    Ray ray{};
    std::optional<CuttingPlane> cut{};
    bool hasMoved = false;  ///< Since the button went down, by more than a tremble.
    float radius = 3;       ///< Of what the tool reaches; for a bullet, its size.
    float speed = 20;

    SpawnOrder order{};
};

/// What the user sees under the pointer: it looks through glass, and past what the plane cuts away.
std::optional<RayHit> pick(World& world, Ray ray, const std::optional<CuttingPlane>& cut);

struct ToolResult {
    std::optional<std::optional<BodyId>> selection{};  ///< Set by a click: the body, or none.
    bool missed = false;                               ///< A grab began on nothing that can be dragged.
};

/// Turns strokes into actions. Actions hold places and ids, so playing one back needs no camera and no ray.
class ToolController {
public:
    ToolResult apply(World& world, Journal& journal, const ToolEvent& event);

private:
    ToolResult grab(World& world, const ToolEvent& event);
    void shoot(World& world, const ToolEvent& event);
    void pour(World& world, const ToolEvent& event);
    void applyBrush(World& world, const ToolEvent& event);
    void placeField(World& world, const ToolEvent& event);
    const BodyMaker& makerFor(const SpawnOrder& order);
    void act(World& world, const Action& action);

    Journal* journal_ = nullptr;
    std::optional<RayHit> firstHit_;
    std::optional<Grab> held_;
    bool hasActed_ = false;
    std::uint64_t lastShotStep_ = 0;
    std::optional<BodyMaker> maker_;
    SpawnOrder madeFor_;
    Random random_{1};
};

}  // namespace scree
