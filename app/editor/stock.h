#pragma once

// The things that the build mode places, and how each comes to rest at the pointer.

#include "app/session/document_mirror.h"
#include "scenes/edit/joining.h"
#include "scenes/edit/transformation.h"

namespace scree {

// clang-format off
enum class Stock : std::uint8_t {
    Box, Ball, Cylinder, Capsule, Cone, Plank, Wheel, Ramp, Domino,
    Rope, Cloth, Jelly, Balloon, Fluid, Spout, Drain,
    Thruster, Emitter, Attractor, Vortex, Wind
};
inline constexpr std::array kStockNames{
    "box", "ball", "cylinder", "capsule", "cone", "plank", "wheel", "ramp", "domino",
    "rope", "cloth", "jelly", "balloon", "fluid", "spout", "drain",
    "thruster", "emitter", "attractor", "vortex", "wind"};
// clang-format on

struct StockOrder {
    Stock stock = Stock::Box;
    float size = 1;        ///< Of its longest side, in metres.
    float height = 0;      ///< Above the surface.
    std::string material;  ///< Empty for a thing that has none.
    bool isStatic = false;
    float fluidSpacing = 0.05F;  ///< For a scene that has no fluid yet.

    friend bool operator==(const StockOrder&, const StockOrder&) = default;
};

/// The usual size, height and material of a thing, in a scene whose boxes are `unit` wide.
StockOrder usualOrder(Stock stock, float unit, float fluidSpacing);

/// A scene that is ready to be placed: it stands over the origin, on or above the level y = 0.
struct Placeable {
    Scene scene;
    bool leans = false;  ///< It stands square to the surface, where other parts stay upright.

    /// Leaves out a scene's planes. With `keepsHeight`, it is not lowered onto the level.
    static Placeable from(Scene scene, bool keepsHeight);
    static Placeable from(const StockOrder& order);

    /// Where it goes to stand on a surface, turned by `yaw` about its own vertical.
    [[nodiscard]] Pose poseOn(Vec3 point, Vec3 normal, float yaw) const;
};

/// Adds one copy at each pose, and returns them all. A spout pours the scene's fluid of the same name, if there is one.
ItemSet place(Scene& scene, const Placeable& part, std::span<const Pose> poses);

/// A rope that is a little slack, and is fastened at both ends.
ItemSet addRope(Scene& scene, const StockOrder& order, const Spot& from, const Spot& to);
/// It pushes into the surface, with twice the body's weight, while Space is held.
ItemSet addThruster(Scene& scene, const Spot& spot);

/// On a deformable or a fluid, it is a point in the world.
Spot spotOf(const ItemHit& hit);

}  // namespace scree
