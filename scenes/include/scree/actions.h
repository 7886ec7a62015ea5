#pragma once

// Everything that a user or a script can do to a running world, as data: it can be logged, saved and done again.

#include <cstdint>
#include <deque>
#include <optional>
#include <variant>
#include <vector>

#include "scree/behaviour.h"
#include "scree/deformable.h"
#include "scree/fluid.h"
#include "scree/forces.h"
#include "scree/joint.h"
#include "scree/settings.h"

namespace scree {

/// Drops bodies from a level disc. Past the limit, it removes its oldest.
struct EmitterDef {
    Float3 centre{0, 30, 0};
    float radius = 10;
    std::uint32_t bodiesPerSecond = 600;
    std::uint32_t limit = 20000;
    std::uint64_t seed = 1;

    // Its progress, which is saved so that it can go on.
    std::uint64_t steps = 0;
    std::uint64_t emitted = 0;
    double due = 0;               ///< The bodies that the next batch owes. Negative after a failed step.
    std::deque<BodyId> bodies{};  ///< Oldest first.

    /// What it drops, apart from the position. Without it, boxes, balls and capsules of random sizes.
    std::optional<BodyDef> body{};
    InputKey key = InputKey::None;  ///< With one, it runs only while that is held.

    friend bool operator==(const EmitterDef&, const EmitterDef&) = default;
};

inline constexpr std::uint32_t kMaxEmitters = 1024;  ///< And as many spouts, and as many drains.

/// Pours a fluid from a disc that faces along the velocity. Its flow is the disc's area times the speed.
struct SpoutDef {
    FluidId fluid{};
    Float3 centre{};
    float radius = 0.1F;
    Float3 velocity{0, -1, 0};
    std::optional<std::uint32_t> limit{};  ///< It stops for good when it has made this many particles.
    float start = 0, stop = kUnlimited;    ///< Seconds on its own clock, which is `time`.

    // Its progress, which is saved so that it can go on.
    double time = 0;
    std::uint64_t layers = 0;
    std::uint64_t emitted = 0;
    double due = 0;  ///< The metres of jet that are yet to be poured. Negative after a failed step.

    InputKey key = InputKey::None;  ///< With one, it and its clock run only while that is held.

    friend bool operator==(const SpoutDef&, const SpoutDef&) = default;
};

/// Before each step, it removes the particles that are in its shape, or the dynamic bodies that touch it, or both.
struct DrainDef {
    ShapeDef shape{};  ///< A box, a sphere, a capsule, or all that is behind a plane.
    Pose pose{};
    bool takesFluid = true;
    bool takesBodies = false;

    friend bool operator==(const DrainDef&, const DrainDef&) = default;
};

struct AddBodies {
    std::vector<BodyDef> bodies;
    std::vector<JointDef> joints{};        ///< They name bodies by their place in `bodies`.
    std::vector<CouplingDef> couplings{};  ///< They name joints by their place in `joints`.
    Behaviour behaviour{};                 ///< It names both by place too, and counts its times from the adding.

    friend bool operator==(const AddBodies&, const AddBodies&) = default;
};

/// Removes the dynamic bodies and the particles in a ball, and the deformables that have a point in it.
struct EraseWithin {
    Ball ball;

    friend bool operator==(const EraseWithin&, const EraseWithin&) = default;
};

/// Freezes or releases the dynamic bodies in a ball.
struct FreezeWithin {
    Ball ball;
    bool frozen = true;

    friend bool operator==(const FreezeWithin&, const FreezeWithin&) = default;
};

struct SetFields {
    std::vector<FieldDef> fields;

    friend bool operator==(const SetFields&, const SetFields&) = default;
};

struct SetGrab {
    std::optional<Grab> grab;

    friend bool operator==(const SetGrab&, const SetGrab&) = default;
};

struct ChangeBody {
    BodyId id;
    BodyDef body;

    friend bool operator==(const ChangeBody&, const ChangeBody&) = default;
};

struct RemoveBody {
    BodyId id;

    friend bool operator==(const RemoveBody&, const RemoveBody&) = default;
};

struct SetEmitters {
    std::vector<EmitterDef> emitters;

    friend bool operator==(const SetEmitters&, const SetEmitters&) = default;
};

/// It does nothing to a body that is no character or vehicle.
struct SetControl {
    BodyId id;
    Control control;

    friend bool operator==(const SetControl&, const SetControl&) = default;
};

/// Their attachments name bodies by id. One to a body that has gone is left out.
struct AddDeformables {
    std::vector<DeformableDef> deformables;

    friend bool operator==(const AddDeformables&, const AddDeformables&) = default;
};

struct ChangeDeformable {
    DeformableId id;
    DeformableDef to;  ///< Without points it changes only the material, as in World::changeDeformables.

    friend bool operator==(const ChangeDeformable&, const ChangeDeformable&) = default;
};

struct RemoveDeformable {
    DeformableId id;

    friend bool operator==(const RemoveDeformable&, const RemoveDeformable&) = default;
};

struct SetPointGrab {
    std::optional<PointGrab> grab;

    friend bool operator==(const SetPointGrab&, const SetPointGrab&) = default;
};

struct AddFluids {
    std::vector<FluidDef> fluids;

    friend bool operator==(const AddFluids&, const AddFluids&) = default;
};

struct ChangeFluid {
    FluidId id;
    FluidDef to;  ///< As in World::changeFluid, the fluid keeps its spacing and its particles.

    friend bool operator==(const ChangeFluid&, const ChangeFluid&) = default;
};

struct RemoveFluid {
    FluidId id;

    friend bool operator==(const RemoveFluid&, const RemoveFluid&) = default;
};

/// Adds particles where the shape or the points are free. They join the first fluid that has the same name, spacing,
/// material, filter and colour, or else a new one.
struct PourFluid {
    FluidDef fluid;

    friend bool operator==(const PourFluid&, const PourFluid&) = default;
};

struct SetSpouts {
    std::vector<SpoutDef> spouts;

    friend bool operator==(const SetSpouts&, const SetSpouts&) = default;
};

struct SetDrains {
    std::vector<DrainDef> drains;

    friend bool operator==(const SetDrains&, const SetDrains&) = default;
};

/// These keys are down from now on, and all others are up.
struct SetKeys {
    std::vector<InputKey> held;

    friend bool operator==(const SetKeys&, const SetKeys&) = default;
};

/// An action on a body, a deformable or a fluid that has gone does nothing.
using Action =
    std::variant<AddBodies, EraseWithin, FreezeWithin, Blast, SetFields, SetGrab, PhysicsSettings, ChangeBody,
                 RemoveBody, SetEmitters, SetControl, AddDeformables, ChangeDeformable, RemoveDeformable, SetPointGrab,
                 AddFluids, ChangeFluid, RemoveFluid, PourFluid, SetSpouts, SetDrains, SetKeys>;

/// An action, and the number of steps that the world has taken when it happens.
struct Cue {
    std::uint64_t step = 0;
    Action action;

    friend bool operator==(const Cue&, const Cue&) = default;
};

/// One lambda for each kind of action, for std::visit.
template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

/// Each throws InputError, naming the field, if a world would refuse it.
void validate(const EmitterDef& emitter);
void validate(const Action& action);

}  // namespace scree
