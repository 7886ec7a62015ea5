#pragma once

#include "collision/dome.h"
#include "collision/primitives/box_face.h"

namespace scree {

/// The patch on which a box or a capsule rests on a far larger sphere or capsule: its corners or ends, drawn in toward
/// the nearest point until the dome bulges little between them. Those on the far side are drawn no farther than its
/// middle, so that it cannot roll past its balance within a step. `isOnA` says that the dome is A.
SCREE_HD ContactPoints collideWithDome(const Primitive& round, const Primitive& small, const Separation& apart,
                                       bool isOnA, float slop) {
    const Vec3 outward = select(isOnA, apart.normal, -apart.normal);
    const Vec3 onSmall = mad(outward, isOnA ? -small.radius : round.radius + apart.distance, apart.onCore);
    BoxFace face = faceToward(small, -outward);
    if (small.isRound()) {
        face = {mad(outward, -small.radius, small.centre), {small.axes.y, small.axes.z, small.axes.x}, small.core.y, 0};
    }
    const bool isOnSide = round.core.y > 0 && abs(dot(round.axes.y, outward)) < tolerance::kDomeSideSine;
    const Dome dome{face.axes.toLocal(outward), select(isOnSide, face.axes.toLocal(round.axes.y), Vec3(0)),
                    round.radius};

    // In the face's frame, where the dome's size takes nothing from the points' precision.
    const Vec3 half{face.halfX, face.halfY, 0};
    const Vec3 nearest = clamp(face.toLocal(onSmall), -half, half);
    ContactPoints points;
    SCREE_UNROLL
    for (u32 i = 0; i < kMaxPoints; ++i) {
        const Vec3 corner = half * Vec3{i % 2 == 0 ? 1 : -1, i == 0 || i == 3 ? 1 : -1, 0};
        const Vec3 away = dome.offAxis(corner - nearest);
        const float distance = max(length(away), slop);
        const float allowed = max(dome.patchRadius(slop), -dot(nearest, away) / distance);
        const Vec3 point = clamp(mad(away, min(allowed / distance - 1, 0.0F), corner), -half, half);
        const float gap = apart.distance + dot(point - nearest, dome.outward) + dome.sagAt(point - nearest);
        if (i < 2 || !small.isRound()) {
            points.set(i, face.toWorld(point), outward, gap);
        }
    }
    return points;
}

}  // namespace scree
