#include "rigid/store/joints/mechanisms.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "rigid/step/islands.h"
#include "rigid/store/joints/elimination.h"

namespace scree {
namespace {

/// The products of blocks that a direct solve may take, for each body and in any case. A net of 15 by 15 bodies is
/// about the densest that passes.
constexpr u64 kUpdatesPerBody = 24;
constexpr u64 kLeastUpdates = 2000;
/// A sweep is only as stiff as a joint's own bodies. It needs help if one's mass, at the end of its arm, has this many
/// times its own moment of inertia, or if a mechanism's masses differ by this ratio.
constexpr float kMostSweptLever = 30;
constexpr float kMostSweptMassRatio = 20;

/// A joint's or a coupling's action on one dynamic body.
struct Term {
    JointEnd* end;
    u32 firstEquation, side;
};

struct Constraint {
    std::vector<Term> terms;
    u32 equationCount;
    Joint* joint;  ///< Null for a coupling.
};

/// Zero for an infinite mass or moment, which must not set the scale of the others.
float finiteInverseOf(float inverse) {
    return inverse > tolerance::kImmovable ? 1 / inverse : 0;
}

void addTerms(Joint& joint, u32 firstEquation, Constraint& constraint) {
    for (const u32 side : {0U, 1U}) {
        if (JointEnd& end = side == 0 ? joint.a : joint.b; end.isDynamic()) {
            constraint.terms.push_back({&end, firstEquation, side});
        }
    }
}

/// Sets Joint::linkDamping in the long rows of passive pins whose bodies have no other joints.
void findChains(std::span<Joint> joints) {
    struct Link {
        u32 parent;
        u32 length = 0;
    };
    std::unordered_map<u32, std::vector<u32>> jointsAt;
    std::vector<Link> links;
    for (const Joint& joint : joints) {
        for (const JointEnd& end : {joint.a, joint.b}) {
            jointsAt[end.isDynamic() ? end.slot : kNone].push_back(joint.entry);
        }
        links.push_back({joint.entry});
    }
    const auto isLink = [&](u32 entry) {
        const Joint& joint = joints[entry];
        return joint.isPinned != 0 && joint.a.isDynamic() && joint.b.isDynamic() && joint.mechanism.needsDirect == 0;
    };
    const UnionFind<Link> chains{links.data()};
    for (const auto& [slot, own] : jointsAt) {
        if (own.size() == 2 && isLink(own[0]) && isLink(own[1])) {
            chains.join(own[0], own[1]);
        }
    }
    for (const Joint& joint : joints) {
        ++links[chains.rootOf(joint.entry)].length;
    }
    for (Joint& joint : joints) {
        const u32 length =
            clamp(links[chains.rootOf(joint.entry)].length, tolerance::kShortChain, tolerance::kLongChain);
        joint.linkDamping = tolerance::kLinkDamping * static_cast<float>(length - tolerance::kShortChain) /
                            (tolerance::kLongChain - tolerance::kShortChain);
    }
}

/// The constraints of each mechanism, in their order.
std::vector<std::vector<Constraint>> splitIntoMechanisms(std::vector<Constraint> constraints) {
    struct Link {
        u32 parent;
        u32 mechanism = kNone;
    };
    std::vector<Link> links;
    for (const Constraint& constraint : constraints) {
        for (const Term& term : constraint.terms) {
            while (links.size() <= term.end->slot) {
                links.push_back({static_cast<u32>(links.size())});
            }
            UnionFind<Link>{links.data()}.join(constraint.terms.front().end->slot, term.end->slot);
        }
    }
    std::vector<std::vector<Constraint>> mechanisms;
    for (Constraint& constraint : constraints) {
        if (!constraint.terms.empty()) {
            u32& index = links[UnionFind<Link>{links.data()}.rootOf(constraint.terms.front().end->slot)].mechanism;
            if (index == kNone) {
                index = static_cast<u32>(mechanisms.size());
                mechanisms.emplace_back();
            }
            mechanisms[index].push_back(std::move(constraint));
        }
    }
    return mechanisms;
}

/// Appends one mechanism to the layout. Until the end, JointEnd::node counts from the mechanism's first node.
class MechanismBuilder {
public:
    MechanismBuilder(std::span<const Constraint> constraints, MechanismLayout& layout)
        : constraints_(constraints), layout_(layout) {
        std::unordered_map<u32, u32> nodeOfSlot;
        for (const Constraint& constraint : constraints) {
            for (const Term& term : constraint.terms) {
                const auto [found, isNew] = nodeOfSlot.try_emplace(term.end->slot, static_cast<u32>(slots_.size()));
                term.end->node = found->second;
                if (isNew) {
                    slots_.push_back(term.end->slot);
                }
            }
        }
    }

    void build(const std::function<const JointedBody&(u32)>& bodyAt) {
        const std::optional<Elimination> elimination = eliminate();
        const Mechanism mechanism = describe(elimination.has_value(), bodyAt);
        addBlocks(elimination ? elimination->steps : withoutFactor());
        for (const Constraint& constraint : constraints_) {
            if (constraint.joint != nullptr) {
                constraint.joint->mechanism = mechanism;
                for (const Term& term : constraint.terms) {
                    term.end->node += firstNode_;
                }
            }
        }
    }

private:
    struct Pending {
        std::vector<Product> products;
        std::vector<FactorUpdate> updates;
    };
    using BlockKey = std::pair<u32, u32>;  ///< The nodes of its row and its column.

    [[nodiscard]] bool hasCoupling() const {
        return std::ranges::any_of(constraints_,
                                   [](const Constraint& constraint) { return constraint.joint == nullptr; });
    }

    /// Only the direct solver knows couplings, so a mechanism with one is direct at any cost.
    [[nodiscard]] std::optional<Elimination> eliminate() const {
        std::vector<std::set<u32>> neighbours(slots_.size());
        for (const Constraint& constraint : constraints_) {
            for (const Term& a : constraint.terms) {
                for (const Term& b : constraint.terms) {
                    if (a.end->node != b.end->node) {
                        neighbours[a.end->node].insert(b.end->node);
                    }
                }
            }
        }
        return Elimination::of(std::move(neighbours),
                               hasCoupling() ? ~u64{0} : kUpdatesPerBody * slots_.size() + kLeastUpdates);
    }

    [[nodiscard]] std::vector<Elimination::Step> withoutFactor() const {
        std::vector<Elimination::Step> steps;
        for (u32 node = 0; node < slots_.size(); ++node) {
            steps.push_back({node, kNone, {}});
        }
        return steps;
    }

    [[nodiscard]] Mechanism describe(bool isDirect, const std::function<const JointedBody&(u32)>& bodyAt) const {
        float mass = 0;
        float moments = 0;
        float heaviest = 0;
        float lightest = kFar;
        bool needsDirect = hasCoupling();
        for (const u32 slot : slots_) {
            const JointedBody& body = bodyAt(slot);
            const float own = finiteInverseOf(body.inverseMass.linear);
            mass += own;
            moments +=
                finiteInverseOf(max(smallest(body.inverseMass.angular), 1e-6F * largest(body.inverseMass.angular)));
            heaviest = max(heaviest, own);
            lightest = min(lightest, own);
            // A sweep slowly takes energy from a chain, which only damping hides.
            needsDirect = needsDirect || (constraints_.size() > 1 && !body.isDamped);
        }
        float reach = 0;
        for (const Constraint& constraint : constraints_) {
            needsDirect = needsDirect || constraint.joint->mechanism.needsDirect != 0;
            for (const Term& term : constraint.terms) {
                const JointedBody& body = bodyAt(term.end->slot);
                const float lever =
                    squared(term.end->anchor) * smallest(body.inverseMass.angular) / body.inverseMass.linear;
                needsDirect = needsDirect || lever > kMostSweptLever;
                reach = max(reach, length(term.end->anchor) + body.size);
            }
        }
        mass = mass > 0 ? mass : 1;
        needsDirect = needsDirect || heaviest > kMostSweptMassRatio * lightest;
        return {.mass = mass,
                .inertia = moments + mass * reach * reach * static_cast<float>(slots_.size()),
                .heaviest = isDirect ? mass : heaviest,
                .firstNode = firstNode_,
                .isDirect = isDirect ? 1U : 0U,
                .needsDirect = needsDirect ? 1U : 0U,
                .isLimp = !needsDirect && slots_.size() >= tolerance::kLimpBodies ? 1U : 0U};
    }

    void addBlocks(const std::vector<Elimination::Step>& steps) {
        layout_.nodes.resize(firstNode_ + slots_.size());
        for (const auto& [node, round, later] : steps) {
            const auto begin = static_cast<u32>(layout_.blocks.size());
            layout_.nodes[firstNode_ + node] = {slots_[node],
                                                round,
                                                {begin, begin + 1 + static_cast<u32>(later.size())},
                                                slots_[round == kNone ? node : 0]};
            for (std::size_t i = 0; i <= later.size(); ++i) {
                const u32 row = i == 0 ? node : later[i - 1];
                blockAt_[{row, node}] = static_cast<u32>(layout_.blocks.size());
                layout_.blocks.push_back({firstNode_ + row, firstNode_ + node});
            }
        }
        std::vector<Pending> pending(blockAt_.size());
        listUpdates(steps, pending);
        listProducts(pending);
        for (std::size_t i = 0; i < pending.size(); ++i) {
            layout_.blocks[firstBlock_ + i].products = append(layout_.products, pending[i].products);
            layout_.blocks[firstBlock_ + i].updates = append(layout_.updates, pending[i].updates);
        }
    }

    void listUpdates(const std::vector<Elimination::Step>& steps, std::vector<Pending>& pending) const {
        for (const auto& [node, round, later] : steps) {
            for (const u32 row : later) {
                for (const u32 column : later) {
                    if (const auto found = blockAt_.find({row, column}); found != blockAt_.end()) {
                        pending[found->second - firstBlock_].updates.push_back(
                            {blockAt_.at({row, node}), blockAt_.at({column, node})});
                    }
                }
            }
        }
    }

    void listProducts(std::vector<Pending>& pending) const {
        for (const Constraint& constraint : constraints_) {
            for (const Term& row : constraint.terms) {
                for (const Term& column : constraint.terms) {
                    if (const auto found = blockAt_.find({row.end->node, column.end->node}); found != blockAt_.end()) {
                        pending[found->second - firstBlock_].products.push_back(
                            {row.firstEquation, column.firstEquation,
                             constraint.joint == nullptr ? kNone : constraint.joint->entry,
                             constraint.equationCount & 0xFFU, row.side & 1U, column.side & 1U});
                    }
                }
            }
        }
    }

    template <class T>
    static Range append(std::vector<T>& list, const std::vector<T>& items) {
        list.insert(list.end(), items.begin(), items.end());
        return {static_cast<u32>(list.size() - items.size()), static_cast<u32>(list.size())};
    }

    std::span<const Constraint> constraints_;
    MechanismLayout& layout_;
    u32 firstNode_ = static_cast<u32>(layout_.nodes.size());
    u32 firstBlock_ = static_cast<u32>(layout_.blocks.size());
    std::vector<u32> slots_;  ///< By node.
    /// Of two blocks that mirror each other, only the one in the column of the earlier node exists.
    std::map<BlockKey, u32> blockAt_;
};

}  // namespace

MechanismLayout layOutMechanisms(std::span<Joint> joints, std::span<Coupling> couplings,
                                 const std::function<const JointedBody&(u32)>& bodyAt) {
    MechanismLayout layout;
    std::vector<Constraint> constraints;
    findChains(joints);
    for (Joint& joint : joints) {
        joint.firstEquation = layout.equationCount;
        layout.equationCount += joint.equationCount();
        constraints.push_back({{}, joint.equationCount(), &joint});
        addTerms(joint, joint.firstEquation, constraints.back());
    }
    for (Coupling& coupling : couplings) {
        coupling.firstEquation = layout.equationCount;
        layout.equationCount += 2;
        constraints.push_back({{}, 1, nullptr});
        addTerms(joints[coupling.jointA], coupling.firstEquation, constraints.back());
        addTerms(joints[coupling.jointB], coupling.firstEquation + 1, constraints.back());
    }
    for (const std::vector<Constraint>& mechanism : splitIntoMechanisms(std::move(constraints))) {
        MechanismBuilder(mechanism, layout).build(bodyAt);
    }
    return layout;
}

}  // namespace scree
