#include "scenes/io/json/joint_placement.h"

#include "scenes/model/geometry_kit.h"

namespace scree {

void placeJoint(SceneJoint& joint, const ExtraKeys<SceneJoint>& anchors, const JsonFields& given,
                std::span<const BodyDef> bodies) {
    JointDef& base = joint.base;
    const Pose poseA = base.bodyA ? bodies[base.bodyA->index].pose() : Pose{};
    const Pose poseB = base.bodyB ? bodies[base.bodyB->index].pose() : Pose{};
    const bool isDistance = joint.type == JointType::Distance;
    if (given.find("frame_a") || given.find("frame_b")) {
        if (!given.find("frame_a") || !given.find("frame_b") || anchors.anchor || anchors.anchorB ||
            given.find("axis")) {
            throw InputError(R"(give either both "frame_a" and "frame_b", or anchors and an "axis")");
        }
    } else {
        const Vec3 axis = toVec3(anchors.axis);
        if (!(squared(axis) > 1e-12F && squared(axis) < 1e30F)) {
            given.find("axis").value().refuse("a direction");
        }
        const Rotation rotation = turnFromTo(kAlongX, axis);
        const Float3 anchorA = anchors.anchor.value_or((isDistance || !base.bodyB ? poseA : poseB).position);
        const Float3 anchorB = anchors.anchorB.value_or(isDistance ? poseB.position : anchorA);
        base.frameA = relativePose(poseA, {anchorA, rotation});
        base.frameB = relativePose(poseB, {anchorB, rotation});
    }
    if (isDistance && !given.find("min")) {
        joint.range.min = 0;
        if (!given.find("max")) {
            joint.range.min = joint.range.max = length(toVec3(composePoses(poseA, base.frameA).position) -
                                                       toVec3(composePoses(poseB, base.frameB).position));
        }
    }
}

}  // namespace scree
