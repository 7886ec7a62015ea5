#pragma once

// A character's legs. On the ground they give it, by the step's end, the velocity that keeps it at its height and
// takes it where it is told to walk.

#include "rigid/step/controllers/ground.h"

namespace scree {

class CharacterStep {
public:
    SCREE_HD explicit CharacterStep(const ControlledBody& body)
        : body_(body),
          def_(body.own.character),
          rate_(1 / body.settings.timestep),
          velocity_(twistOf(body.stage.bodies.velocity[body.slot])) {}

    /// Returns the character's acceleration.
    [[nodiscard]] SCREE_HD Twist run() const {
        const Control& control = body_.state.control;
        const Vec3 walk = level(toVec3(control.walk));
        if (control.turn != 0) {
            const Vec3 turned = axesOf(turnBy({0, control.turn / rate_, 0})).toWorld(toVec3(control.walk));
            body_.next.control.walk = toFloat3(turned * (length(toVec3(control.walk)) / max(length(turned), 1e-20F)));
        }
        Twist acceleration{inAir(walk), Vec3(0)};
        float spin = facingSpin(walk);
        body_.next.isAirborne = 1;
        body_.next.footings[0] = {};
        if (const GroundHit& hit = body_.hits[0]; hit.slot != kNone) {
            const Ground ground(body_, hit.slot, {0, -hit.distance, 0});
            const Twist carried = ground.velocityAfter(body_.settings.timestep);
            if (stands(hit, carried.linear)) {
                acceleration.linear = onGround(hit, ground, carried.linear, walk);
                spin += carried.angular.y;
            }
        }
        acceleration.angular.y = (spin - velocity_.angular.y) * rate_;
        return acceleration;
    }

private:
    /// Per second: how fast the legs bring it back to its height, and how fast it turns to face its way.
    static constexpr float kLegRate = 20;
    static constexpr float kFacingRate = 10;
    /// Step heights a second. Faster than this away from where its legs would have it, it has left the ground.
    static constexpr float kLeavingRate = 8;

    SCREE_HD static Vec3 level(Vec3 v) { return {v.x, 0, v.z}; }

    /// Above zero if it is too low.
    [[nodiscard]] SCREE_HD float sinkOf(const GroundHit& hit) const {
        return body_.own.bottom + def_.stepHeight - hit.distance;
    }
    [[nodiscard]] SCREE_HD float recoveryOf(const GroundHit& hit) const {
        return sinkOf(hit) * min(kLegRate, 0.5F * rate_);
    }
    /// The upward speed that keeps this velocity along the slope.
    SCREE_HD static float climbOf(Vec3 velocity, Vec3 normal) { return -dot(level(velocity), normal) / normal.y; }

    [[nodiscard]] SCREE_HD bool stands(const GroundHit& hit, Vec3 carried) const {
        const Vec3 relative = velocity_.linear - carried;
        const float rising = relative.y - climbOf(relative, hit.normal);
        const float allowed = max(recoveryOf(hit), 0.0F);
        if (body_.state.isAirborne != 0) {
            return sinkOf(hit) * rate_ >= min(rising, 0.0F) && rising <= allowed;
        }
        // The edge of a stair can turn all of its pace upward.
        const float pace = length(level(toVec3(body_.state.control.walk)));
        return min(rising, relative.y) <= mad(kLeavingRate, def_.stepHeight, allowed + pace);
    }

    [[nodiscard]] SCREE_HD Vec3 onGround(const GroundHit& hit, const Ground& ground, Vec3 carried, Vec3 walk) const {
        const Vec3 relative = velocity_.linear - carried;
        const float gain = rate_ / (1 + ground.massRatio);
        Vec3 effort = limitLength(level(walk - relative) * gain - level(body_.gravity), def_.acceleration);
        const float climb = climbOf(relative + (effort + body_.gravity) / rate_, hit.normal);
        const bool jumps = body_.state.control.jump;
        effort.y = jumps ? (def_.jumpSpeed + max(climb, 0.0F) - relative.y) * rate_
                         : (climb + recoveryOf(hit) - relative.y) * gain;
        // Legs push for the whole step. If its shape strikes the ground first, the rest of their push would throw it
        // up.
        const float sinking = climbOf(relative, hit.normal) - relative.y;
        effort.y = sinking > 2 * max(hit.distance - body_.own.bottom, 0.1F * def_.stepHeight) * rate_ ? 0 : effort.y;
        // Legs that reach down a stair do not pull on it.
        const Vec3 weight{0, -body_.gravity.y, 0};
        const float load = max(effort.y + weight.y, 0.0F);
        ground.bear(weight * body_.mass, Vec3{effort.x, load - weight.y, effort.z} * body_.mass, body_.stage.pushes);
        body_.next.isAirborne = jumps ? 1 : 0;
        body_.next.footings[0] = {body_.stage.bodies.id[hit.slot], toFloat3(body_.centre() - Vec3{0, hit.distance, 0}),
                                  toFloat3(hit.normal), load * body_.mass, false};
        return effort + weight;
    }

    /// It gains speed along its walk up to the walk's own, and keeps what a jump from a platform has given it.
    [[nodiscard]] SCREE_HD Vec3 inAir(Vec3 walk) const {
        const Vec3 way = directionOr(walk, Vec3(0));
        return way * clamp((length(walk) - dot(velocity_.linear, way)) * rate_, 0.0F, def_.airAcceleration);
    }

    [[nodiscard]] SCREE_HD float facingSpin(Vec3 walk) const {
        const Vec3 ahead = axesOf(toQuat(body_.stage.bodies.transform[body_.slot].rotation)).z;
        const float angle = squared(walk) > 0 ? angleOf(cross(ahead, walk).y, dot(ahead, walk)) : 0;
        return angle * min(kFacingRate, 0.5F * rate_);
    }

    const ControlledBody& body_;
    const CharacterDef& def_;
    float rate_;
    Twist velocity_;
};

}  // namespace scree
