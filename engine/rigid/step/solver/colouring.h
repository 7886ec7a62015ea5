#pragma once

// Graph colouring: gives constraints colours so that no two of a colour write to the same body. It sees a constraint
// only as an edge between two bodies, so any kind can take part.

#include "rigid/store/body_arrays.h"

namespace scree {

/// A body with more constraints uses no colours. Its mass is split among them instead, and they are solved as in
/// Jacobi's method (mass splitting, after Tonge et al. 2012). An edge then has at most 62 neighbours, so 64 colours
/// always suffice.
inline constexpr u32 kMaxDegree = 32;
inline constexpr u32 kColours = 64;
inline constexpr u32 kIdle = kColours;  ///< The colour of an edge with nothing to solve.
inline constexpr u32 kUncoloured = kColours + 1;

enum class Role : u32 {
    Fixed,      ///< Static or kinematic: only read.
    Owned,      ///< Updated by one constraint at a time, in colour order.
    MassSplit,  ///< Read by all its constraints at once; their changes are summed afterwards.
};

/// A body's part in the constraint graph.
struct alignas(16) Node {
    u64 colours;
    u32 degree;  ///< Its number of contacts. Stays zero for a static or kinematic body.
    u32 asleep;
    std::array<u64, 2> bids;  ///< By the parity of the round.

    [[nodiscard]] SCREE_HD Role role() const {
        if (degree == 0) {
            return Role::Fixed;
        }
        return degree <= kMaxDegree ? Role::Owned : Role::MassSplit;
    }
};

struct alignas(16) Edge {
    u32 slotA, slotB;
    u32 colour;
    u32 asleep : 1;
    u32 priority : 20;        ///< A hash of the bodies' ids.
    u32 keptRoles : 4;        ///< The roles under which an inherited colour was given.
    u32 wasTouching : 1 = 0;  ///< It had a manifold, and is idle only because a group has taken it over.
    u32 isDistant : 1 = 0;    ///< Its bodies cannot meet in this step unless a third strikes one.
    u32 isInactive : 1 = 0;   ///< It is not solved, and its colour means nothing: see contacts/inactive_contacts.h.

    [[nodiscard]] SCREE_HD bool isSwept() const { return colour != kIdle && asleep == 0 && isInactive == 0; }
};

SCREE_HD u32 packRoles(Role a, Role b) {
    return static_cast<u32>(a) << 2U | static_cast<u32>(b);
}

inline constexpr u32 kSplitWeightBits = 30;

/// A constraint's share of a split mass is proportional to the other body's mass, up to the split body's own. Equal
/// shares would leave the ground under a loaded slab with as little as each box on top.
SCREE_HD u64 splitWeight(float ownInverseMass, float otherInverseMass) {
    const float ratio = otherInverseMass > ownInverseMass ? ownInverseMass / otherInverseMass : 1;
    return static_cast<u64>(clamp(ratio * static_cast<float>(1U << kSplitWeightBits), 1.0F, 2e9F));
}

struct ConstraintGraph {
    Count edgeCount;
    Node* nodes;
    Edge* edges;
    List<u32> uncoloured;
    u64* splitWeights;  ///< By slot: the sum of `splitWeight` over the constraints of a body whose mass is split.

    SCREE_HD void clearNode(u32 slot, u32 asleep) const {
        nodes[slot] = {.asleep = asleep};
        splitWeights[slot] = 0;
    }

    /// Later rounds outbid earlier ones, so bids need no clearing between rounds.
    SCREE_HD static u64 bidOf(const Edge& edge, u32 index, u32 round) {
        return u64{round + 1} << 52U | u64{edge.priority} << 32U | index;
    }

    /// Keeps an edge's last colour if that is still safe, and otherwise makes its first bid. Returns whether it bid.
    [[nodiscard]] SCREE_HD bool keepOrBid(u32 index, const InverseMass* inverseMass) const {
        const Edge edge = edges[index];
        const Role roleA = nodes[edge.slotA].role();
        const Role roleB = nodes[edge.slotB].role();
        const bool keeps = edge.colour != kUncoloured && edge.keptRoles == packRoles(roleA, roleB);
        const auto join = [&](u32 slot, Role role, u32 other) {
            if (role == Role::MassSplit) {
                fetchAdd(splitWeights[slot], splitWeight(inverseMass[slot].linear, inverseMass[other].linear));
            } else if (role == Role::Owned && keeps) {
                fetchOr(nodes[slot].colours, u64{1} << edge.colour);
            } else if (role == Role::Owned) {
                fetchMax(nodes[slot].bids[0], bidOf(edge, index, 0));
            }
        };
        join(edge.slotA, roleA, edge.slotB);
        join(edge.slotB, roleB, edge.slotA);
        if ((nodes[edge.slotA].asleep | nodes[edge.slotB].asleep) != 0) {
            edges[index].asleep = 1;
        }
        if (!keeps) {
            edges[index].colour = kUncoloured;
        }
        return !keeps;
    }

    /// In rounds from 1, as in Luby's algorithm: an edge that made the highest bid at both its bodies takes their
    /// lowest free colour. Returns whether it has a colour.
    [[nodiscard]] SCREE_HD bool chooseColour(u32 index, u32 round) const {
        const Edge edge = edges[index];
        if (edge.colour != kUncoloured) {
            return true;
        }
        Node& a = nodes[edge.slotA];
        Node& b = nodes[edge.slotB];
        const bool ownsA = a.role() == Role::Owned;
        const bool ownsB = b.role() == Role::Owned;
        const u64 lastBid = bidOf(edge, index, round - 1);
        const u64 topA = relaxedLoad(a.bids[(round - 1) % 2]);
        const u64 topB = relaxedLoad(b.bids[(round - 1) % 2]);
        const bool wins = (!ownsA || topA == lastBid) && (!ownsB || topB == lastBid);
        SCREE_ASSERT(!wins || ~(relaxedLoad(a.colours) | relaxedLoad(b.colours)) != 0);
        const u32 colour = wins ? lowestBit(~(relaxedLoad(a.colours) | relaxedLoad(b.colours))) : kUncoloured;
        const auto mark = [&](Node& node, bool owned) {
            if (owned && wins) {
                fetchOr(node.colours, u64{1} << colour);
            } else if (owned) {
                fetchMax(node.bids[round % 2], bidOf(edge, index, round));
            }
        };
        mark(a, ownsA);
        mark(b, ownsB);
        edges[index].colour = colour;
        return wins;
    }
};

struct ChooseColours {
    static constexpr const char* kName = "choose colours";
    ConstraintGraph graph;

    SCREE_HD bool operator()(u32 i, u32 round) const { return graph.chooseColour(graph.uncoloured[i], round); }
};

}  // namespace scree
