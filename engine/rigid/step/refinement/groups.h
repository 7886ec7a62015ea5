#pragma once

// Refined bodies are stepped in groups, each by one team of threads. A group has the bodies with a rate, all their
// pairs and joints, and the dynamic bodies at the other ends of those pairs. These neighbours keep their other contacts
// in the world's sweep, so a coin on a heap refines only what it may touch.
//
// Bodies that are linked in this way share their finest rate. Several such sets with the same rate may be put in one
// group to fill its team, which changes none of their results.

#include "exec/scratch_arena.h"
#include "exec/sort_job.h"
#include "rigid/step/islands.h"
#include "rigid/step/refinement/contact_demands.h"
#include "rigid/step/refinement/group_arrays.h"

namespace scree {

/// By slot. In a root, `rate` and `size` are those of its whole set.
struct GroupLink {
    u32 parent;
    Rate rate{};
    u32 size = 0;
    u32 isRefined = 0;
};

struct GroupingStage {
    BodyArrays bodies;
    PairArrays pairs;
    ConstraintGraph graph;
    Demand* demands;
    UnionFind<GroupLink> sets;
    List<GroupItem> unsorted;

    [[nodiscard]] SCREE_HD bool isDynamic(u32 slot) const { return bodies.inverseMass[slot].linear > 0; }
    [[nodiscard]] SCREE_HD bool hasRate(u32 slot) const { return demands[slot].rate.isSet(); }

    /// Lists something of a mechanism if this body of it has a rate.
    SCREE_HD void offer(u32 slot, ItemKind kind, u32 index) const {
        if (hasRate(slot)) {
            unsorted.append({slot, kind, index, 0});
        }
    }
};

struct BeginGroups : GroupingStage {
    static constexpr const char* kName = "begin groups";

    SCREE_HD void operator()(u32 slot) const { sets.links[slot] = {slot}; }
};

/// For each pair: links two bodies that would pass on a bounce, a blow between grains, or a load that is too heavy for
/// the world's substep. Interlocked ones are linked before their load is known, or a chain would first stretch and then
/// spring back.
struct LinkContacts : GroupingStage {
    static constexpr const char* kName = "link contacts";
    const PreparedContact* prepared;
    MaterialTable materials;
    const StepSettings* settings;
    const u64* bodiesWithRates;

    SCREE_HD void operator()(u32 pair) const {
        const PairKey key = pairs.key[pair];
        if (*bodiesWithRates == 0 || graph.edges[pair].colour == kIdle || !isDynamic(key.slotA()) ||
            !isDynamic(key.slotB())) {
            return;
        }
        const float inverseA = bodies.inverseMass[key.slotA()].linear;
        const float inverseB = bodies.inverseMass[key.slotB()].linear;
        const float load = totalOf(prepared[pair].impulses.normal);
        const float light = max(inverseA, inverseB);
        const float sag = sagOf(load, light, thinnerDynamicOf(bodies, key), *settings);
        // A coin that only rests on a crate has no say in the crate's rate.
        const bool isPressed = light > tolerance::kSagMassRatio * min(inverseA, inverseB) &&
                               load * light > tolerance::kSagMassRatio * length(settings->gravity) * settings->substep;
        const Patch& patch = prepared[pair].patch;
        const bool areInterlocked = dot(patch.armA, patch.normal) < 0 && dot(patch.armB, patch.normal) > 0;
        const bool areGrains = max(bodies.shapeData[key.slotA()].halfThickness(),
                                   bodies.shapeData[key.slotB()].halfThickness()) < tolerance::kGrainHalfThickness;
        if (areInterlocked || areGrains || sag > (isPressed ? 1 : tolerance::kSpreadingSags) ||
            materials.ofPair(bodies, pairs, pair, key).restitution >= tolerance::kRefinedRestitution) {
            sets.join(key.slotA(), key.slotB());
        }
    }
};

/// For each joint. A direct mechanism is one system of equations, even where its joints have broken.
struct LinkMechanisms : GroupingStage {
    static constexpr const char* kName = "link mechanisms";
    Joints joints;
    JointGraph mechanisms;

    SCREE_HD void operator()(u32 index) const {
        const Joint& joint = joints.byEntry[index];
        joint.forOwnNodes([&](const JointEnd& end) { sets.join(end.slot, mechanisms.leaderOf(joint, end)); });
        if (joint.a.isDynamic() && joint.b.isDynamic() && joints.holds(joint)) {
            sets.join(joint.a.slot, joint.b.slot);
        }
    }
};

struct GatherRates : GroupingStage {
    static constexpr const char* kName = "gather rates";

    SCREE_HD void operator()(u32 slot) const {
        if (hasRate(slot)) {
            fetchOr(sets.links[sets.rootOf(slot)].rate.bits, demands[slot].rate.bits);
        }
    }
};

struct SpreadRates : GroupingStage {
    static constexpr const char* kName = "spread rates";

    SCREE_HD void operator()(u32 slot) const { demands[slot].rate = sets.links[sets.rootOf(slot)].rate; }
};

/// For each pair of a body with a rate: takes it out of the world's sweep. Such pairs have their contacts at the end of
/// the list, which the others then cannot reach.
struct ListRefinedPairs : GroupingStage {
    static constexpr const char* kName = "list refined pairs";
    u64* refinedPairs;

    SCREE_HD void operator()(u32 pair) const {
        const PairKey key = pairs.key[pair];
        const u32 a = key.slotA();
        const u32 b = key.slotB();
        if (!(hasRate(a) || hasRate(b)) || graph.nodes[a].asleep != 0 || graph.nodes[b].asleep != 0) {
            return;
        }
        const bool wasTouching = graph.edges[pair].colour != kIdle;
        graph.edges[pair].colour = kIdle;
        graph.edges[pair].wasTouching = wasTouching ? 1 : 0;
        const auto takeOver = [&](u32 slot) {
            if (isDynamic(slot)) {
                relaxedStore(sets.links[slot].isRefined, 1U);
                fetchAdd(graph.nodes[slot].degree, wasTouching ? kNone : 0U);
            }
        };
        takeOver(a);
        takeOver(b);
        if (isDynamic(a) && isDynamic(b)) {
            sets.join(a, b);
        }
        const auto place = static_cast<u32>(pairs.count.get() - 1 - fetchAdd(*refinedPairs, u64{1}));
        unsorted.append({hasRate(a) ? a : b, ItemKind::Pair, pair, place});
    }
};

struct ListRefinedJoints : GroupingStage {
    static constexpr const char* kName = "list refined joints";
    Joints joints;

    SCREE_HD void operator()(u32 index) const {
        const Joint& joint = joints.byEntry[index];
        joint.forOwnNodes([&](const JointEnd& end) { offer(end.slot, ItemKind::Node, end.node); });
        // The ends of a broken joint can be in different groups, unless its mechanism is direct.
        if (joint.isDynamic() && (joints.holds(joint) || joint.mechanism.isDirect != 0)) {
            offer(joint.dynamicSlot(), ItemKind::Joint, index);
        }
    }
};

struct ListRefinedCouplings : GroupingStage {
    static constexpr const char* kName = "list refined couplings";
    Joints joints;
    const Coupling* couplings;

    SCREE_HD void operator()(u32 index) const {
        if (const u32 slot = joints.slotOf(couplings[index]); !bodies.isDormant(slot)) {
            offer(slot, ItemKind::Coupling, index);
        }
    }
};

struct ListRefinedBodies : GroupingStage {
    static constexpr const char* kName = "list refined bodies";
    u32* refinedIndex;
    u64* refinedBodies;

    SCREE_HD void operator()(u32 slot) const {
        refinedIndex[slot] = kNone;
        if (hasRate(slot) || sets.links[slot].isRefined != 0) {
            GroupLink& root = sets.links[sets.rootOf(slot)];
            fetchOr(root.rate.bits, demands[slot].rate.bits);
            atomicIncrement(root.size);
            refinedIndex[slot] = static_cast<u32>(fetchAdd(*refinedBodies, u64{1}));
            unsorted.append({slot, ItemKind::Body, slot, refinedIndex[slot]});
        }
    }
};

/// For each item. From its high bits down, a key has the place of a small set plus one, the two levels, and the kind.
struct KeyItems : GroupingStage {
    static constexpr const char* kName = "key items";

    SCREE_HD void operator()(u32 i) const {
        GroupItem& item = unsorted[i];
        const u32 root = sets.rootOf(item.key);
        const Rate rate = sets.links[root].rate;
        const u32 place = sets.links[root].size > Groups::kMostInBlock ? 0 : (root >> Groups::kSharedBits) + 1;
        item.key = (place << Groups::kRateBits | rate.manifoldLevel() << 3U | rate.level()) << Groups::kKindBits |
                   static_cast<u32>(item.kind);
    }
};

struct ItemsByGroup {
    static constexpr const char* kName = "sort by group";
    using Item = GroupItem;

    const GroupItem* unsorted;
    Count bodies;

    [[nodiscard]] SCREE_HD Item input(u32 i) const { return unsorted[i]; }
    [[nodiscard]] SCREE_HD static u64 key(const Item& item) { return item.key; }
    [[nodiscard]] SCREE_HD u32 bits() const {
        return bitWidth((bodies.get() >> Groups::kSharedBits) + 1) + Groups::kRateBits + Groups::kKindBits;
    }
};

/// For each sorted item that is the first of its group.
struct FindGroups {
    static constexpr const char* kName = "find groups";

    Groups groups;
    Count itemCount, refinedBodies;
    const StepSettings* settings;

    SCREE_HD void operator()(u32 i) const {
        const u32 key = groups.items[i].key >> Groups::kKindBits;
        if (refinedBodies.get() == 0 || (i > 0 && groups.items[i - 1].key >> Groups::kKindBits == key)) {
            return;
        }
        const auto endOf = [&](ItemKind kind) {
            const u32 last = key << Groups::kKindBits | static_cast<u32>(kind);
            return binarySearch(itemCount.get(), [&](u32 at) { return groups.items[at].key <= last; }) + 1;
        };
        Group group{};
        group.bodies = {i, endOf(ItemKind::Body)};
        group.nodes = {group.bodies.end, endOf(ItemKind::Node)};
        group.joints = {group.nodes.end, endOf(ItemKind::Joint)};
        group.couplings = {group.joints.end, endOf(ItemKind::Coupling)};
        group.pairs = {group.couplings.end, endOf(ItemKind::Pair)};
        group.level = key & 7U;
        group.substepsPerManifold = max(settings->substeps << group.level >> (key >> 3U & 15U), 1U);
        group.settings = *settings;
        group.settings.substeps <<= group.level;
        group.settings.substep /= group.divisions();
        group.settings.substepRate *= group.divisions();
        group.settings.speedScale = max(1 / group.divisions(), tolerance::kLeastSpeedScale);
        group.settings.timestep = group.settings.substep * static_cast<float>(group.substepsPerManifold);
        group.settings.warmStartScale = 1;

        // The lanes of a warp may go to different lists, which `append` does not allow.
        const List<Group>& list = key >> Groups::kRateBits == 0 ? groups.large : groups.small;
        list[static_cast<u32>(fetchAdd(*list.size, u64{1}))] = group;
    }
};

}  // namespace scree
