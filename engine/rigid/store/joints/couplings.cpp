#include "rigid/store/joints/couplings.h"

#include <set>

#include "rigid/store/joints/free_axis.h"
#include "rigid/store/joints/joint_list.h"
#include "validation/requirements.h"

namespace scree {
namespace {

using JointPair = std::pair<JointId, JointId>;

JointPair jointPairOf(const CouplingDef& coupling) {
    return std::minmax(coupling.jointA, coupling.jointB);
}

std::set<JointPair> jointPairsOf(std::span<const CouplingDef> couplings) {
    std::set<JointPair> pairs;
    for (const CouplingDef& coupling : couplings) {
        pairs.insert(jointPairOf(coupling));
    }
    return pairs;
}

std::string describeFreedom(const JointDef& joint) {
    const auto [linear, angular] = unlockedAxesOf(joint);
    const int count = std::popcount(linear) + std::popcount(angular);
    if (count == 0) {
        return "all its axes are locked";
    }
    if (linear != 0 && std::popcount(angular) == 1) {
        return "it both turns and slides, like a sprung wheel; make it a slider and a hinge with a body between them";
    }
    return fmt::format("{} of its axes are not locked", count);
}

void requireHingeOrSlider(std::string_view key, JointId id, std::span<const JointId> ids,
                          std::span<const JointDef> joints) {
    if (const JointDef& joint = joints[placeOf(id, ids)]; !freeAxisOf(joint)) {
        throw InputError(fmt::format("\"{}\" is joint {}, which must be a hinge or a slider, but {}", key, id.serial,
                                     describeFreedom(joint)));
    }
}

}  // namespace

void validateCouplings(std::span<const CouplingDef> added, std::span<const CouplingDef> present,
                       std::span<const JointId> ids, std::span<const JointDef> joints) {
    requireAtMost(present.size() + added.size(), kMaxCouplings, "couplings");
    std::set<JointPair> coupled = added.empty() ? std::set<JointPair>() : jointPairsOf(present);
    for (std::size_t i = 0; i < added.size(); ++i) {
        const CouplingDef& coupling = added[i];
        try {
            checkProperties(coupling);
            requireHingeOrSlider("joint_a", coupling.jointA, ids, joints);
            requireHingeOrSlider("joint_b", coupling.jointB, ids, joints);
            if (!coupled.insert(jointPairOf(coupling)).second) {
                throw InputError(fmt::format("joints {} and {} are coupled already", coupling.jointA.serial,
                                             coupling.jointB.serial));
            }
        } catch (const InputError& error) {
            refuseItem("coupling", i, error);
        }
    }
}

void validate(std::span<const CouplingDef> couplings, std::span<const JointDef> joints) {
    std::vector<JointId> places(couplings.empty() ? 0 : joints.size());
    std::ranges::generate(places, [place = 0U]() mutable { return JointId{place++}; });
    validateCouplings(couplings, {}, places, joints);
}

std::vector<CouplingDef> couplingsAmong(std::vector<CouplingDef> couplings, std::span<const JointId> ids) {
    const auto has = [&](JointId id) { return std::binary_search(ids.begin(), ids.end(), id); };
    std::erase_if(couplings,
                  [&](const CouplingDef& coupling) { return !has(coupling.jointA) || !has(coupling.jointB); });
    return couplings;
}

std::vector<CouplingDef> couplingsWithout(std::vector<CouplingDef> couplings, std::span<const CouplingDef> unwanted) {
    const std::set<JointPair> coupled = jointPairsOf(couplings);
    const std::set<JointPair> going = jointPairsOf(unwanted);
    for (const JointPair& pair : going) {
        if (!coupled.contains(pair)) {
            throw InputError(fmt::format("joints {} and {} are not coupled", pair.first.serial, pair.second.serial));
        }
    }
    std::erase_if(couplings, [&](const CouplingDef& coupling) { return going.contains(jointPairOf(coupling)); });
    return couplings;
}

}  // namespace scree
