// Where a deformable is, and which of its points are in a region.

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "exec/math.h"
#include "scree/deformable_makers.h"

namespace scree {
namespace {

/// The rounding of a made point follows the object's largest coordinate, and not its own.
float roundingAllowance(const DeformableDef& deformable) {
    float reach = 0;
    for (const Float3 point : deformable.points) {
        reach = max(largest(abs(toVec3(point))), reach);
    }
    return 1e-6F * reach;
}

template <class Holds>
std::vector<u32> pointsWhere(const DeformableDef& deformable, const Holds& holds) {
    std::vector<u32> found;
    for (u32 i = 0; i < deformable.points.size(); ++i) {
        if (holds(toVec3(deformable.points[i]))) {
            found.push_back(i);
        }
    }
    return found;
}

}  // namespace

DeformableDef placed(DeformableDef deformable, const Pose& pose) {
    if (pose == Pose{}) {
        return deformable;
    }
    const Axes axes = axesOf(unit(toQuat(pose.rotation)));
    for (std::vector<Float3>* list : {&deformable.points, &deformable.restPoints}) {
        for (Float3& point : *list) {
            point = toFloat3(toVec3(pose.position) + axes.toWorld(toVec3(point)));
        }
    }
    // It maps the rest shape's directions to themselves, so both its columns and its rows turn.
    const glm::mat3 turn(axes.x, axes.y, axes.z);
    for (std::size_t i = 0; i + 9 <= deformable.plasticStrain.size(); i += 9) {
        const glm::mat3 strain = turn * glm::make_mat3(&deformable.plasticStrain[i]) * glm::transpose(turn);
        std::copy_n(glm::value_ptr(strain), 9, &deformable.plasticStrain[i]);
    }
    if (deformable.model) {
        auto moved = std::make_shared<Model>();
        moved->append(*deformable.model, pose);
        deformable.model = std::move(moved);
    }
    return deformable;
}

std::vector<u32> pointsInBox(const DeformableDef& deformable, Float3 corner, Float3 opposite) {
    const float allowance = roundingAllowance(deformable);
    const Vec3 low = min(toVec3(corner), toVec3(opposite)) - allowance;
    const Vec3 high = max(toVec3(corner), toVec3(opposite)) + allowance;
    return pointsWhere(deformable, [&](Vec3 point) { return clamp(point, low, high) == point; });
}

std::vector<u32> pointsInBall(const DeformableDef& deformable, Float3 centre, float radius) {
    const float reach = radius + roundingAllowance(deformable);
    return pointsWhere(deformable, [&](Vec3 point) { return length(point - toVec3(centre)) <= reach; });
}

}  // namespace scree
