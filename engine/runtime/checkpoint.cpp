#include "runtime/checkpoint.h"

namespace scree {

BodyState Poses::stateOf(u32 slot, BodyId id) const {
    return {id, transforms[slot].position, transforms[slot].rotation, toFloat3(velocities[slot].linear.value),
            toFloat3(velocities[slot].angular.value)};
}

BodyDef Poses::posed(BodyDef body, u32 slot) const {
    const BodyState state = stateOf(slot, {});
    body.position = state.position;
    body.rotation = state.rotation;
    if (!body.frozen || body.motion == Motion::Dynamic) {  // A frozen kinematic body keeps its orders.
        body.velocity = state.velocity;
        body.angularVelocity = state.angularVelocity;
    }
    return body;
}

std::vector<JointDef> Poses::withBreaks(std::vector<JointDef> joints) const {
    for (std::size_t i = 0; i < brokenJoints.size(); ++i) {
        joints[i].broken = brokenJoints[i] != 0;
    }
    return joints;
}

Snapshot Checkpoint::toSnapshot() const {
    Snapshot saved = head;
    saved.freeIds = roster->freeIds;
    saved.nextJointId = roster->nextJointId;
    saved.bodies.reserve(roster->bodies.size());
    std::vector<bool> isGone(roster->ids.size() + roster->freeIds.size());
    for (u32 slot = 0; slot < roster->bodies.size(); ++slot) {
        const BodyId id = roster->ids[slot];
        if (poses.transforms.empty() || isSound(poses.transforms[slot], poses.velocities[slot])) {
            saved.bodies.push_back(poses.transforms.empty() ? roster->bodies[slot]
                                                            : poses.posed(roster->bodies[slot], slot));
            saved.ids.push_back(id);
        } else {
            saved.freeIds.push_back({id.index, id.generation + 1});
            isGone[id.index] = true;
        }
    }
    const auto lacks = [&](std::optional<BodyId> id) { return id && isGone[id->index]; };
    std::vector<JointDef> joints = poses.withBreaks(roster->joints);
    for (std::size_t i = 0; i < joints.size(); ++i) {
        if (!lacks(joints[i].bodyA) && !lacks(joints[i].bodyB)) {
            saved.joints.push_back(std::move(joints[i]));
            saved.jointIds.push_back(roster->jointIds[i]);
        }
    }
    if (saved.grab && lacks(saved.grab->body)) {
        saved.grab.reset();
    }
    return saved;
}

std::size_t bytesOf(const Checkpoint& checkpoint) {
    constexpr std::size_t kPerBody = sizeof(BodyDef) + sizeof(BodyId) + sizeof(Transform) + sizeof(Velocity) +
                                     sizeof(u32) + sizeof(PaddedVec3) + sizeof(Rest);
    constexpr std::size_t kPerJoint = sizeof(JointDef) + sizeof(JointState) + 6 * sizeof(JointLimit);
    return checkpoint.roster->bodies.size() * kPerBody + checkpoint.roster->joints.size() * kPerJoint +
           checkpoint.cache.pairs.size() * sizeof(SavedPair) + checkpoint.cache.parts.size() * sizeof(PartIndices) +
           checkpoint.head.touching.size() * sizeof(ContactEvent);
}

}  // namespace scree
