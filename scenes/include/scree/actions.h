#pragma once

// Everything that a user or a script can do to a running world, as data: it can be logged, saved and done again.

#include <deque>
#include <variant>

#include "scree/snapshot.h"

namespace scree {

/// Bodies that keep falling from a disc in the sky. Past the limit, the oldest make way.
struct RainDef {
    Float3 centre{0, 30, 0};
    float radius = 10;
    std::uint32_t bodiesPerSecond = 600;
    std::uint32_t limit = 20000;
    std::uint64_t seed = 1;

    // How far it has got.
    std::uint64_t steps = 0;
    std::uint64_t poured = 0;
    double due = 0;
    std::deque<BodyId> fallen{};
};

struct AddBodies {
    std::vector<BodyDef> bodies;
    std::vector<JointDef> joints{};  ///< They name bodies by their place in `bodies`.
};

/// This and the next reach only dynamic bodies.
struct EraseWithin {
    Ball ball;
};

struct FreezeWithin {
    Ball ball;
    bool frozen = true;
};

struct SetFields {
    std::vector<FieldDef> fields;
};

struct SetGrab {
    std::optional<Grab> grab;
};

struct ChangeBody {
    BodyId id;
    BodyDef body;
};

struct RemoveBody {
    BodyId id;
};

/// Files hold the place in this list, so add only at its end. An action on a body that has gone does nothing.
using Action = std::variant<AddBodies, EraseWithin, FreezeWithin, Blast, SetFields, SetGrab, PhysicsSettings,
                            ChangeBody, RemoveBody, RainDef>;

/// An action, and the number of steps after which it happens.
struct Cue {
    std::uint64_t step = 0;
    Action action;
};

/// One lambda for each kind of action, for std::visit.
template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

/// Throws InputError if a world would refuse the action.
void validate(const Action& action);

}  // namespace scree
