#pragma once

#include "app/session/fluid_spawner.h"
#include "app/session/journal.h"
#include "app/session/picking.h"
#include "scenes/model/spawning.h"

namespace scree {

enum class Tool : std::uint8_t { Grab, Shoot, Blast, Pour, Erase, Freeze, Release, Attractor, Vortex, Wind };

/// The others can do nothing to fluid, and so look through it.
inline bool stopsAtFluid(Tool tool) {
    return tool != Tool::Grab && tool != Tool::Freeze && tool != Tool::Release;
}

/// The tool's button went down, is being held, or came up, with the pointer on this ray.
struct ToolEvent {
    enum class Phase : std::uint8_t { Begin, Hold, End };

    Phase phase = Phase::Begin;
    Tool tool = Tool::Grab;
    Ray ray{};
    std::optional<CuttingPlane> cut{};
    bool hasMoved = false;  ///< The pointer has moved far enough since the button went down to make a drag.
    float radius = 3;       ///< Of what the tool reaches; for a bullet, its size.
    float speed = 20;
    SpawnSettings order{};      ///< What is shot or poured.
    std::uint64_t gesture = 0;  ///< Counts the presses, so that a late reply is not taken for that of a newer one.
    std::optional<FluidOrder> fluid{};  ///< If it is set, it is poured in place of bodies.
};

struct ToolResult {
    bool isClick = false;  ///< The grab tool was released without a drag, on `clicked` or on nothing.
    std::optional<ObjectId> clicked{};
    bool grabMissed = false;  ///< The grab tool was pressed on nothing that can be dragged.
};

/// The world's fields and these. Throws InputError if that is more than a world holds.
std::vector<FieldDef> fieldsWith(const World& world, std::span<const FieldDef> more);

/// Turns tool events into actions. Actions hold places and ids, so replaying one needs no camera and no ray.
class ToolController {
public:
    ToolResult apply(World& world, Journal& journal, const ToolEvent& event);

private:
    Pick pickFor(World& world, const ToolEvent& event);
    ToolResult grab(World& world, const ToolEvent& event);
    void takeHold(World& world);
    void drag(World& world, Vec3 target);
    void shoot(World& world, const ToolEvent& event);
    void pour(World& world, const ToolEvent& event);
    void pourBodies(World& world, const ToolEvent& event, Vec3 target);
    void pourFluid(World& world, const FluidOrder& order, Vec3 target, float reach);
    void applyBrush(World& world, const ToolEvent& event);
    void placeField(World& world, const ToolEvent& event);
    const BodySpawner& makerFor(const SpawnSettings& order);
    void act(World& world, const Action& action);

    Journal* journal_ = nullptr;
    Pick pressed_;  ///< What was under the pointer when the button went down.
    FluidStream stream_;
    std::optional<Grab> held_;
    std::optional<PointGrab> heldPoint_;
    Vec3 toHeldPoint_{0};    ///< From where the pointer met the deformable, so that taking hold does not jerk it.
    bool hasActed_ = false;  ///< Since the button went down.
    std::uint64_t lastShotStep_ = 0;
    std::optional<BodySpawner> maker_;
    SpawnSettings madeFor_;
    Random random_{1};
};

}  // namespace scree
