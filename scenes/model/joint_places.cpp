#include "scenes/model/joint_places.h"

#include <fmt/format.h>

#include <algorithm>

#include "scree/error.h"

namespace scree {
namespace {

[[noreturn]] void refuseCoupledJoint(JointId joint) {
    throw InputError(fmt::format("a coupling names joint {}, and there is no such joint", joint.serial));
}

}  // namespace

std::vector<CouplingDef> couplingsByPlace(const Snapshot& snapshot) {
    const std::vector<JointId>& ids = snapshot.jointIds;
    std::vector<CouplingDef> couplings = snapshot.couplings;
    renameJoints(couplings, [&](JointId id) {
        const auto found = std::lower_bound(ids.begin(), ids.end(), id);
        if (found == ids.end() || *found != id) {
            refuseCoupledJoint(id);
        }
        return JointId{static_cast<std::uint32_t>(found - ids.begin())};
    });
    return couplings;
}

std::vector<CouplingDef> couplingsById(std::vector<CouplingDef> byPlace, std::span<const JointId> ids) {
    renameJoints(byPlace, [&](JointId place) {
        if (place.serial >= ids.size()) {
            refuseCoupledJoint(place);
        }
        return ids[place.serial];
    });
    return byPlace;
}

}  // namespace scree
