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

/// In a loop of rigid joints, the rounding of their frames is a misfit that they strain against, and at the usual
/// firmness that load could break them. So a joint there that can break gives this share of its span first, in the
/// usual substep. Such joints then also share a load in proportion to their strengths.
constexpr float kGiveAtBreaking = 1e-4F;

Mechanism softenedFor(const Joint& joint, Mechanism mechanism) {
    constexpr float kUsualSubstep = 1.0F / 960;
    constexpr float kMassPerLoad =
        kUsualSubstep * kUsualSubstep / (tolerance::kDirectFirmness * tolerance::kDirectPushRate * kGiveAtBreaking);
    const float force = min(joint.breakForce, joint.breakTorque / joint.span);
    mechanism.mass = min(kMassPerLoad * force / joint.span, mechanism.mass);
    mechanism.inertia = min(kMassPerLoad * force * joint.span, mechanism.inertia);
    return mechanism;
}

/// A joint's or a coupling's action on one dynamic body.
struct Term {
    JointEnd* end;
    u32 equation;  ///< The first, counted from its constraint's.
    u32 side;
};

struct Constraint {
    std::vector<Term> terms;
    u32 equationCount;
    Joint* joint;  ///< Null for a coupling.
    Coupling* coupling;

    [[nodiscard]] u32& firstEquation() const {
        return joint != nullptr ? joint->firstEquation : coupling->firstEquation;
    }
};

/// Zero for an infinite mass or moment, which must not set the scale of the others.
float finiteInverseOf(float inverse) {
    return inverse > tolerance::kImmovable ? 1 / inverse : 0;
}

void addTerms(Joint& joint, u32 equation, Constraint& constraint) {
    for (const u32 side : {0U, 1U}) {
        if (JointEnd& end = side == 0 ? joint.a : joint.b; end.isDynamic()) {
            constraint.terms.push_back({&end, equation, side});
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
    for (u32 place = 0; place < joints.size(); ++place) {
        for (const JointEnd& end : {joints[place].a, joints[place].b}) {
            jointsAt[end.isDynamic() ? end.slot : kNone].push_back(place);
        }
        links.push_back({place});
    }
    const auto isLink = [&](u32 place) {
        const Joint& joint = joints[place];
        return joint.isPinned != 0 && joint.a.isDynamic() && joint.b.isDynamic() && joint.mechanism.needsDirect == 0;
    };
    const UnionFind<Link> chains{links.data()};
    for (const auto& [slot, own] : jointsAt) {
        if (own.size() == 2 && isLink(own[0]) && isLink(own[1])) {
            chains.join(own[0], own[1]);
        }
    }
    for (u32 place = 0; place < joints.size(); ++place) {
        ++links[chains.rootOf(place)].length;
    }
    for (u32 place = 0; place < joints.size(); ++place) {
        const u32 length = clamp(links[chains.rootOf(place)].length, tolerance::kShortChain, tolerance::kLongChain);
        joints[place].linkDamping = tolerance::kLinkDamping * static_cast<float>(length - tolerance::kShortChain) /
                                    (tolerance::kLongChain - tolerance::kShortChain);
    }
}

/// The constraints of each mechanism, in their order.
std::vector<std::vector<Constraint>> splitIntoMechanisms(std::vector<Constraint> constraints) {
    struct Link {
        u32 parent;
        u32 mechanism = kNone;
    };
    std::vector<Link> links(constraints.size());
    const UnionFind<Link> sets{links.data()};
    std::unordered_map<u32, u32> firstAtSlot;
    for (u32 place = 0; place < constraints.size(); ++place) {
        links[place].parent = place;
        for (const Term& term : constraints[place].terms) {
            sets.join(place, firstAtSlot.try_emplace(term.end->slot, place).first->second);
        }
    }
    std::vector<std::vector<Constraint>> mechanisms;
    for (u32 place = 0; place < constraints.size(); ++place) {
        if (Constraint& constraint = constraints[place]; !constraint.terms.empty()) {
            u32& index = links[sets.rootOf(place)].mechanism;
            if (index == kNone) {
                index = static_cast<u32>(mechanisms.size());
                mechanisms.emplace_back();
            }
            mechanisms[index].push_back(std::move(constraint));
        }
    }
    return mechanisms;
}

class MechanismBuilder {
public:
    explicit MechanismBuilder(std::span<const Constraint> constraints) : constraints_(constraints) {
        std::unordered_map<u32, u32> nodeOfSlot;
        for (const Constraint& constraint : constraints) {
            constraint.firstEquation() = layout_.equationCount;
            layout_.equationCount += constraint.joint != nullptr ? constraint.equationCount : 2;
            for (const Term& term : constraint.terms) {
                const auto [found, isNew] = nodeOfSlot.try_emplace(term.end->slot, static_cast<u32>(slots_.size()));
                term.end->node = found->second;
                if (isNew) {
                    slots_.push_back(term.end->slot);
                }
            }
        }
    }

    MechanismLayout build(const std::function<const JointedBody&(u32)>& bodyAt) {
        const std::optional<Elimination> elimination = eliminate();
        const Mechanism mechanism = describe(elimination.has_value(), bodyAt);
        const bool isRedundant = hasLoop();
        addBlocks(elimination ? elimination->steps : withoutFactor());
        for (const Constraint& constraint : constraints_) {
            if (constraint.joint != nullptr) {
                constraint.joint->mechanism = isRedundant ? softenedFor(*constraint.joint, mechanism) : mechanism;
                layout_.joints.push_back(constraint.joint);
            } else {
                layout_.couplings.push_back(constraint.coupling);
            }
        }
        return std::move(layout_);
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

    /// All that does not move counts as one body, and a tree has one joint fewer than it has bodies.
    [[nodiscard]] bool hasLoop() const {
        std::size_t joints = 0;
        bool isAnchored = false;
        for (const Constraint& constraint : constraints_) {
            joints += constraint.joint != nullptr ? 1 : 0;
            isAnchored = isAnchored || (constraint.joint != nullptr && constraint.terms.size() == 1);
        }
        return joints >= slots_.size() + (isAnchored ? 1 : 0);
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
            needsDirect = needsDirect || (constraints_.size() > 1 && !body.isDamped) || body.hasLockedAxes;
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
                .isDirect = isDirect ? 1U : 0U,
                .needsDirect = needsDirect ? 1U : 0U,
                .isLimp = !needsDirect && slots_.size() >= tolerance::kLimpBodies ? 1U : 0U};
    }

    void addBlocks(const std::vector<Elimination::Step>& steps) {
        layout_.nodes.resize(slots_.size());
        for (const auto& [node, round, later] : steps) {
            const auto begin = static_cast<u32>(layout_.blocks.size());
            layout_.nodes[node] = {slots_[node], round, {begin, begin + 1 + static_cast<u32>(later.size())}};
            for (std::size_t i = 0; i <= later.size(); ++i) {
                const u32 row = i == 0 ? node : later[i - 1];
                blockAt_[{row, node}] = static_cast<u32>(layout_.blocks.size());
                layout_.blocks.push_back({row, node});
            }
        }
        std::vector<Pending> pending(blockAt_.size());
        listUpdates(steps, pending);
        listProducts(pending);
        for (std::size_t i = 0; i < pending.size(); ++i) {
            layout_.blocks[i].products = append(layout_.products, pending[i].products);
            layout_.blocks[i].updates = append(layout_.updates, pending[i].updates);
        }
    }

    void listUpdates(const std::vector<Elimination::Step>& steps, std::vector<Pending>& pending) const {
        for (const auto& [node, round, later] : steps) {
            for (const u32 row : later) {
                for (const u32 column : later) {
                    if (const auto found = blockAt_.find({row, column}); found != blockAt_.end()) {
                        pending[found->second].updates.push_back(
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
                        pending[found->second].products.push_back(
                            {constraint.firstEquation() + row.equation, constraint.firstEquation() + column.equation,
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
    MechanismLayout layout_;
    std::vector<u32> slots_;  ///< By node.
    /// Of two blocks that mirror each other, only the one in the column of the earlier node exists.
    std::map<BlockKey, u32> blockAt_;
};

}  // namespace

GraphCounts MechanismLayout::sizes() const {
    const auto sizeOf = [](const auto& list) { return static_cast<u32>(list.size()); };
    return {sizeOf(nodes), sizeOf(blocks), sizeOf(products), sizeOf(updates), equationCount};
}

void MechanismLayout::placeAt(const GraphCounts& first) {
    const auto shifted = [&](Range range, GraphArray array) {
        return Range{range.begin + first[array], range.end + first[array]};
    };
    for (Joint* joint : joints) {
        joint->a.node += first[kNodes];
        joint->b.node += first[kNodes];
        joint->mechanism.firstNode = first[kNodes];
        joint->firstEquation += first[kEquations];
    }
    for (Coupling* coupling : couplings) {
        coupling->firstEquation += first[kEquations];
    }
    for (JointNode& node : nodes) {
        node.blocks = shifted(node.blocks, kBlocks);
    }
    for (FactorBlock& block : blocks) {
        block = {block.rowNode + first[kNodes], block.columnNode + first[kNodes], shifted(block.products, kProducts),
                 shifted(block.updates, kUpdates)};
    }
    for (Product& product : products) {
        product.rowEquation += first[kEquations];
        product.columnEquation += first[kEquations];
    }
    for (FactorUpdate& update : updates) {
        update = {update.rowBlock + first[kBlocks], update.columnBlock + first[kBlocks]};
    }
}

std::vector<MechanismLayout> layOutMechanisms(std::span<Joint> joints, std::span<Coupling> couplings,
                                              const std::function<const JointedBody&(u32)>& bodyAt) {
    std::vector<Constraint> constraints;
    findChains(joints);
    for (Joint& joint : joints) {
        constraints.push_back({{}, joint.equationCount(), &joint, nullptr});
        addTerms(joint, 0, constraints.back());
    }
    for (Coupling& coupling : couplings) {
        constraints.push_back({{}, 1, nullptr, &coupling});
        addTerms(joints[coupling.jointA], 0, constraints.back());
        addTerms(joints[coupling.jointB], 1, constraints.back());
    }
    std::vector<MechanismLayout> layouts;
    for (const std::vector<Constraint>& mechanism : splitIntoMechanisms(std::move(constraints))) {
        layouts.push_back(MechanismBuilder(mechanism).build(bodyAt));
    }
    return layouts;
}

}  // namespace scree
