#include "rigid/store/saving/rigid_state.h"

#include "rigid/store/joints/couplings.h"

namespace scree {

void RigidState::addTo(Snapshot& snapshot, SaveDepth depth) const {
    snapshot.freeIds = definitions->freeIds;
    snapshot.nextJointId = definitions->nextJointId;
    snapshot.bodies.reserve(definitions->bodies.size());
    std::vector<bool> isGone(definitions->ids.size() + definitions->freeIds.size());
    const bool isAsDefined = bodies.transforms.empty();
    for (u32 slot = 0; slot < definitions->bodies.size(); ++slot) {
        const BodyId id = definitions->ids[slot];
        if (const BodyDef& body = definitions->bodies[slot]; isAsDefined || bodies.isValidAt(slot)) {
            snapshot.bodies.push_back(isAsDefined ? body : bodies.applyTo(body, slot));
            snapshot.ids.push_back(id);
        } else {
            snapshot.freeIds.push_back({id.index, id.generation + 1});
            isGone[id.index] = true;
        }
    }
    const auto lacks = [&](std::optional<BodyId> id) { return id && isGone[id->index]; };
    std::vector<JointDef> joints = jointProgress.appliedTo(definitions->joints);
    for (std::size_t i = 0; i < joints.size(); ++i) {
        if (!lacks(joints[i].bodyA) && !lacks(joints[i].bodyB)) {
            snapshot.joints.push_back(std::move(joints[i]));
            snapshot.jointIds.push_back(definitions->jointIds[i]);
        }
    }
    snapshot.couplings = couplingsAmong(definitions->couplings, snapshot.jointIds);
    snapshot.fields = fields;
    snapshot.grab = grab && !lacks(grab->body) ? grab : std::nullopt;
    snapshot.materialPairs = materialPairs;
    if (depth == SaveDepth::Exact) {
        SCREE_ASSERT(snapshot.bodies.size() == definitions->bodies.size());
        snapshot.touching = touching;
        snapshot.cache = cache.encode();
    }
}

std::size_t RigidState::bytes() const {
    constexpr std::size_t kPerBody = sizeof(BodyDef) + sizeof(BodyId) + sizeof(Transform) + sizeof(Velocity);
    constexpr std::size_t kPerJoint = sizeof(JointDef) + sizeof(JointState) + 6 * sizeof(JointLimit);
    return definitions->bodies.size() * kPerBody + definitions->joints.size() * kPerJoint +
           definitions->couplings.size() * sizeof(CouplingDef) + cache.bodies.block().size() +
           cache.pairs.size() * sizeof(SavedPair) + touching.size() * sizeof(ContactEvent) +
           bodies.controllers.size() * sizeof(ControllerState);
}

}  // namespace scree
