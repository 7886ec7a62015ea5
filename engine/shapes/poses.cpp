#include "exec/math.h"
#include "scree/joint.h"

namespace scree {

Pose composePoses(const Pose& body, const Pose& inBody) {
    const Quat turn = unit(toQuat(body.rotation));
    return {toFloat3(toVec3(body.position) + axesOf(turn).toWorld(toVec3(inBody.position))),
            toRotation(compose(turn, toQuat(inBody.rotation)))};
}

Pose relativePose(const Pose& body, const Pose& inWorld) {
    const Quat turn = unit(toQuat(body.rotation));
    return {toFloat3(axesOf(turn).toLocal(toVec3(inWorld.position) - toVec3(body.position))),
            toRotation(compose(inverse(turn), toQuat(inWorld.rotation)))};
}

}  // namespace scree
