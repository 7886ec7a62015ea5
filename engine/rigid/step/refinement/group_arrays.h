#pragma once

// The scratch of refinement. groups.h says what a group is.

#include "rigid/step/refinement/joint_graph.h"

namespace scree {

enum class ItemKind : u32 { Body, Node, Joint, Coupling, Pair };

/// Something that a group works on.
struct alignas(16) GroupItem {
    u32 key;  ///< Its group and kind. Until KeyItems, the slot of one of its refined bodies.
    ItemKind kind;
    u32 index;  ///< A slot, or an index into the list of its kind.
    u32 place;  ///< Of a body's RefinedBody, or a pair's contact.
};

struct Group {
    Range bodies, nodes, joints, couplings, pairs;  ///< Among the sorted items.
    u32 level;
    u32 substepsPerManifold;
    StepSettings settings;  ///< With the group's own substep, and the time between its manifolds for a timestep.

    // The team finds these itself.
    u32 contactCount = 0, colourCount = 0, isBouncy = 0, bounces = 0;
    u32 hasSplitNeighbour = 0, hasParts = 0, hasRuns = 0, roundCount = 0, jointColourCount = 0, isBreakable = 0;

    /// The first of its substeps in each of the world's takes what the world's sweep has changed.
    [[nodiscard]] SCREE_HD bool isKickedIn(u32 substep) const { return substep % (1U << level) == 0; }
    [[nodiscard]] SCREE_HD bool hasOneManifold() const { return substepsPerManifold == settings.substeps; }
    [[nodiscard]] SCREE_HD float divisions() const { return static_cast<float>(1U << level); }
};

struct Groups {
    /// A set with more bodies gets the whole device for its team, together with all others of its rate.
    static constexpr u32 kMostInBlock = 128;
    static constexpr u32 kRateBits = 7;
    static constexpr u32 kKindBits = 3;
    /// Small sets whose roots' slots differ only in these low bits share a group.
    static constexpr u32 kSharedBits = 5;

    GroupItem* items;
    List<Group> large, small;
    u32* refinedIndex;  ///< By slot, or kNone.
};

/// The changes are to the velocity, in one of the group's substeps. Those of contacts and joints are repeated as the
/// next substep's warm start, as in TakeSubsteps.
struct alignas(16) RefinedBody {
    Collider collider;  ///< For the present manifolds, but with the position of the step's start.
    Quat rotation;
    Twist velocity;
    Twist sinceManifolds;  ///< Its displacement.
    Twist steadyChange;    ///< From gravity, fields and the world's sweep.
    Twist contactChange, jointChange;
    Twist kick;
    Twist given;            ///< The velocity that the running solver started from.
    Vec3 freeSpin;          ///< What its spin would be after this substep with only the gyroscopic torque.
    Vec3 forcedSpinChange;  ///< What other torques added in the last substep, along its principal axes.
    u32 worldTurns;         ///< The version that the world's sweep leaves its velocity at.
};

/// A pair of a group that has a manifold. They are listed from where the group's pairs begin among the items.
struct GroupContact {
    u32 pair, contactIndex, colour;
    float restitution, bounceSpeed;
};

/// A linear part and an angular one.
template <class T>
using Six = std::array<T, 6>;

struct alignas(16) Equation {
    std::array<Six<float>, 2> terms;  ///< The Jacobian, on body A and on body B.
    /// Turning a loaded arm r takes a torque, whose explicit integration would make a taut chain whip. With s for
    /// these, |s|^2 - s s^T is that geometric stiffness times h^2 / 2, which the direct solver adds to the inertia
    /// (after Andrews, Teichmann and Kry, "Geometric Stiffness for Real-time Constrained Multibody Dynamics", 2017).
    std::array<Vec3, 2> tension;
    RowLaw law;
    float response;
    float curvature;  ///< What the bodies' turning adds to the row's speed over the substep.
    float impulse;
    u32 isHeld;                           ///< It gives `impulse`, which is at a bound, whatever its speed.
    double speed;                         ///< Before the joints act, with the curvature.
    double weight, impulseBeforeSolving;  ///< Its shares in the matrix and in the right-hand side.

    [[nodiscard]] SCREE_HD JointImpulse jacobian() const {
        const auto& [a, b] = terms;
        return {{b[0], b[1], b[2]}, {-a[3], -a[4], -a[5]}, {b[3], b[4], b[5]}};
    }
    /// It must follow each change of the law, the speed or what is held.
    SCREE_HD void updateShares() {
        weight = isHeld != 0 ? 0 : law.weight;
        impulseBeforeSolving = isHeld != 0 ? impulse : freeImpulse(0);
    }
    /// The law's impulse, without its bounds, if the joints add this much to the speed.
    [[nodiscard]] SCREE_HD double freeImpulse(double addedSpeed) const {
        return fma(double{law.weight}, law.target - (speed + addedSpeed), double{law.bias});
    }
};

/// What the direct solver keeps for a node.
struct NodeSolution {
    Six<double> change;      ///< Of its velocity. On the way there, the result of the forward substitution.
    Six<double> unreduced;   ///< The diagonal of its block of the matrix.
    AtomicMaximum overload;  ///< In a mechanism's first node: see Joints::noteLoad.
};

struct RefinedJointData {
    Joints joints;
    JointGraph graph;
    Equation* equations;
    NodeSolution* solutions;
    Six<Six<double>>* factor;  ///< By block, and then by row.
};

}  // namespace scree
