#include "rigid/store/joints/disturbed_bodies.h"

#include <algorithm>
#include <set>

#include "rigid/store/joints/joint_changes.h"

namespace scree {
namespace {

const JointDef* jointIn(const JointSet& set, JointId id) {
    const auto found = std::lower_bound(set.ids.begin(), set.ids.end(), id);
    return found == set.ids.end() || *found != id ? nullptr
                                                  : &set.defs[static_cast<std::size_t>(found - set.ids.begin())];
}

/// Appends the bodies of the couplings in `set` that `other` lacks, or that have a joint among `changed`.
void appendCoupledBodies(const JointSet& set, const JointSet& other, const std::set<JointId>& changed,
                         std::vector<BodyId>& bodies) {
    std::set<std::pair<JointId, JointId>> kept;
    for (const CouplingDef& coupling : other.couplings) {
        kept.emplace(coupling.jointA, coupling.jointB);
    }
    for (const CouplingDef& coupling : set.couplings) {
        if (!kept.contains({coupling.jointA, coupling.jointB}) || changed.contains(coupling.jointA) ||
            changed.contains(coupling.jointB)) {
            appendBodiesOf(set.defs[entryOf(coupling.jointA, set.ids)], bodies);
            appendBodiesOf(set.defs[entryOf(coupling.jointB, set.ids)], bodies);
        }
    }
}

}  // namespace

void appendBodiesOf(const JointDef& joint, std::vector<BodyId>& bodies) {
    for (const std::optional<BodyId>& body : {joint.bodyA, joint.bodyB}) {
        if (body) {
            bodies.push_back(*body);
        }
    }
}

std::vector<BodyId> disturbedBodies(const JointSet& before, std::span<const u32> isBroken, const JointSet& after,
                                    const std::function<bool(BodyId)>& bodyHasChanged) {
    std::vector<BodyId> bodies;
    std::set<JointId> changed;
    for (std::size_t i = 0; i < before.ids.size(); ++i) {
        const JointDef& was = before.defs[i];
        const JointDef* now = jointIn(after, before.ids[i]);
        if (isBroken[i] == 0 &&
            (now == nullptr || now->limits != was.limits || now->drives != was.drives ||
             (was.bodyA && bodyHasChanged(*was.bodyA)) || (was.bodyB && bodyHasChanged(*was.bodyB)))) {
            appendBodiesOf(was, bodies);
            changed.insert(before.ids[i]);
        }
    }
    for (std::size_t i = 0; i < after.ids.size(); ++i) {
        if (!after.defs[i].broken && jointIn(before, after.ids[i]) == nullptr) {
            appendBodiesOf(after.defs[i], bodies);
        }
    }
    appendCoupledBodies(before, after, changed, bodies);
    appendCoupledBodies(after, before, {}, bodies);
    return bodies;
}

}  // namespace scree
