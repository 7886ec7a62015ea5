#pragma once

// The ground under a leg or a wheel. It is pushed back once a step, and cannot answer within that step, so a body much
// lighter than what stands on it is spared the share of the push that would shake it.

#include "rigid/step/controllers/ground_probes.h"

namespace scree {

/// What one character or vehicle reads and writes in a step.
struct ControlledBody {
    const ControllerStage& stage;
    const StepSettings& settings;
    u32 slot;
    const Controller& own;
    const ControllerState& state;
    ControllerState& next;
    const GroundHit* hits;
    float mass;
    Vec3 gravity;  ///< With whatever else accelerates it.

    [[nodiscard]] SCREE_HD Vec3 centre() const { return stage.bodies.centreOf(slot, stage.bodies.transform[slot]); }
};

class Ground {
public:
    /// `arm` is from the controlled body's centre of mass to where it pushes.
    SCREE_HD Ground(const ControlledBody& body, u32 slot, Vec3 arm)
        : bodies_(body.stage.bodies),
          slot_(slot),
          arm_(arm + (body.centre() - bodies_.centreOf(slot, bodies_.transform[slot]))) {
        const InverseMass inverse = bodies_.inverseMass[slot];
        const float ratio = body.mass * mad(largest(inverse.angular), squared(arm_), inverse.linear);
        massRatio = min(ratio, kMostFeedback);
        shareOfEffort = ratio > kMostFeedback ? kMostFeedback / ratio : 1;
        shareOfWeight = body.mass * inverse.linear > kMostWeights ? kMostWeights / (body.mass * inverse.linear) : 1;
    }

    /// Of the surface at the point that is under the body after this time, if the body rides with it.
    [[nodiscard]] SCREE_HD Twist velocityAfter(float time) const {
        Twist twist = twistOf(bodies_.velocity[slot_]) * shareOfEffort;
        twist.linear += cross(twist.angular, mad(cross(twist.angular, arm_), time, arm_));
        if (bodies_.shapeData[slot_].isConveyor) {
            twist.linear +=
                axesOf(toQuat(bodies_.transform[slot_].rotation)).toWorld(bodies_.surfaceVelocity[slot_].value);
        }
        return twist;
    }

    /// The forces are those on the controlled body.
    SCREE_HD void bear(Vec3 weight, Vec3 effort, MassSplitSum* pushes) const {
        if (const float inverseMass = bodies_.inverseMass[slot_].linear; inverseMass > 0) {
            const Vec3 force = mad(weight, -shareOfWeight, effort * -shareOfEffort);
            pushes[slot_].add({force * inverseMass, bodies_.inverseInertiaOf(slot_) * cross(arm_, force)});
        }
    }

    float massRatio;  ///< How much more than the body the ground gives way to the effort that it is passed.
    float shareOfEffort, shareOfWeight;

private:
    static constexpr float kMostFeedback = 4;
    static constexpr float kMostWeights = 50;

    const BodyArrays& bodies_;
    u32 slot_;
    Vec3 arm_;
};

}  // namespace scree
