#pragma once

// A vehicle's springs and tyres, solved together for the velocity at the step's end by projected Gauss-Seidel. With x
// for a wheel's compression, c for the cosine of the ground's slope under it, and v for the velocity of its contact:
//
//   load = (k x - (k dt + d) v.n / c) / c >= 0,   v.side = -slip angle |v.ahead| side force / grip,
//
// and the side force, the drive and the brake share one circle of friction, whose radius is the grip.

#include "rigid/step/controllers/ground.h"

namespace scree {

/// One wheel's rows. They are in memory, since a thread has too few registers for eight wheels.
struct TyreRows {
    Axes axes;  ///< Sideways, along the normal, and ahead.
    Vec3 carried;
    Vec3 response;
    Vec3 impulse;
    float spring, gain;  ///< The spring's impulse at rest, and what it loses for each unit of opening speed.
    float drive, brake;  ///< Impulses.
    float friction;
    float give;  ///< The ground's response.
    u32 slides;
};

class VehicleStep {
public:
    SCREE_HD VehicleStep(const ControlledBody& body, TyreRows* rows)
        : body_(body),
          rows_(rows),
          dt_(body.settings.timestep),
          locks_(body.stage.bodies.locksOf(body.slot)),
          inverseInertia_(body.stage.bodies.inverseInertiaOf(body.slot)),
          velocity_(twistOf(body.stage.bodies.velocity[body.slot])) {
        velocity_.linear += locks_.travel(body.gravity) * dt_;
    }

    /// Returns the vehicle's acceleration.
    [[nodiscard]] SCREE_HD Twist run() {
        constexpr u32 kPasses = 16;
        forWheelsOnGround([&](u32 i) { prepare(i); });
        SCREE_ROLLED
        for (u32 pass = 0; pass < kPasses; ++pass) {
            forWheelsOnGround([&](u32 i) { relax(i); });
        }
        SCREE_ROLLED
        for (u32 i = 0; i < body_.own.wheelCount; ++i) {
            body_.next.wheels[i].compression = 0;
            body_.next.footings[i] = {};
        }
        forWheelsOnGround([&](u32 i) { finish(i); });
        return change_ * (1 / dt_);
    }

private:
    static constexpr float kStopStiffness = 20;  ///< In its wheel's springs.
    static constexpr float kStopDamping = 20;    ///< Over twice the critical, so that the stop gives back little.
    static constexpr float kRollingResistance = 0.015F;

    template <class Work>
    SCREE_HD void forWheelsOnGround(const Work& work) {
        SCREE_ROLLED
        for (u32 i = 0; i < body_.own.wheelCount; ++i) {
            if (body_.hits[i].slot != kNone) {
                work(i);
            }
        }
    }

    [[nodiscard]] SCREE_HD float compressionOf(u32 i) const {
        const WheelDef& wheel = body_.own.wheels[i];
        return mad(kStopShare, wheel.radius, wheel.travel) - body_.hits[i].distance;
    }

    /// Along the axes of its rows.
    [[nodiscard]] SCREE_HD Vec3 slipOf(u32 i) const {
        const Twist now = velocity_ + change_;
        return rows_[i].axes.toLocal(now.linear + cross(now.angular, body_.hits[i].arm) - rows_[i].carried);
    }

    SCREE_HD void prepare(u32 i) const {
        const WheelDef& wheel = body_.own.wheels[i];
        const GroundHit& hit = body_.hits[i];
        const Control& control = body_.state.control;
        const Ground ground(body_, hit.slot, hit.arm);
        const Axes steered =
            axesOf(compose(toQuat(body_.stage.bodies.transform[body_.slot].rotation), steeringOf(wheel, control)));
        const Vec3 ahead = directionOr(cross(steered.x, hit.normal), steered.z);
        const auto responseAlong = [&](Vec3 way) {
            const Vec3 lever = cross(hit.arm, way);
            return 1 / body_.mass + dot(lever, inverseInertia_ * lever);
        };
        TyreRows& rows = rows_[i];
        rows.axes = {cross(hit.normal, ahead), hit.normal, ahead};
        rows.carried = ground.velocityAfter(dt_).linear;
        rows.response = {responseAlong(rows.axes.x), responseAlong(hit.normal), responseAlong(ahead)};
        rows.impulse = Vec3(0);
        rows.friction = sqrt(wheel.friction * hit.friction);
        rows.give = ground.massRatio / body_.mass;

        const float share = body_.mass / static_cast<float>(body_.own.wheelCount);
        const float rate = kFullTurn * wheel.frequency;
        const float compression = compressionOf(i);
        const float stop = compression > wheel.travel ? kStopStiffness : 0;
        const float cosine = dot(hit.normal, steered.y);
        rows.spring = share * rate * rate * mad(stop, compression - wheel.travel, compression) * dt_ / cosine;
        const float damping = 2 * wheel.dampingRatio + (stop > 0 ? kStopDamping : 0);
        rows.gain = share * rate * mad(rate * dt_, 1 + stop, damping) * dt_ / (cosine * cosine);
        // A wheel pushes for the whole step. It leaves a fall that it has no room to stop to the vehicle's own shape,
        // or the rest of its push would throw the vehicle up again.
        const float mostSinking = 2 * max(hit.distance - kStopShare * wheel.radius, 0.1F * wheel.travel) / dt_;
        rows.carried -= hit.normal * max(-slipOf(i).y - mostSinking, 0.0F);

        const float fade = clamp(1 - signOf(control.throttle) * slipOf(i).z / wheel.topSpeed, 0.0F, 1.0F);
        rows.drive = control.throttle * fade * wheel.driveTorque / wheel.radius * dt_;
        rows.brake = control.brake * wheel.brakeTorque / wheel.radius * dt_;
    }

    SCREE_HD void relax(u32 i) {
        TyreRows& rows = rows_[i];
        const Vec3 old = rows.impulse;
        const float load =
            max(old.y + (rows.spring - rows.gain * slipOf(i).y - old.y) / mad(rows.gain, rows.response.y, 1), 0.0F);
        apply(i, {0, load - old.y, 0});

        const Vec3 slip = slipOf(i);
        const float grip = rows.friction * load;
        const float drag = mad(kRollingResistance, load, rows.brake);
        const float ahead = clamp(mad(rows.response.z, old.z, -slip.z) / (rows.response.z + rows.give),
                                  rows.drive - drag, rows.drive + drag);
        const float side =
            mad(rows.response.x, old.x, -slip.x) * grip /
            max(mad(rows.response.x + rows.give, grip, body_.own.wheels[i].slipAngle * abs(slip.z)), 1e-30F);
        const Vec3 wanted{side, 0, ahead};
        const Vec3 held = limitLength(wanted, grip);
        apply(i, {held.x - old.x, 0, held.z - old.z});
        rows.impulse = {held.x, load, held.z};
        rows.slides = squared(wanted) > grip * grip ? 1 : 0;
    }

    SCREE_HD void apply(u32 i, Vec3 local) {
        const Vec3 impulse = rows_[i].axes.toWorld(local);
        change_ =
            change_ + Twist{locks_.travel(impulse) / body_.mass, inverseInertia_ * cross(body_.hits[i].arm, impulse)};
    }

    SCREE_HD void finish(u32 i) const {
        const TyreRows& rows = rows_[i];
        const GroundHit& hit = body_.hits[i];
        const Vec3 force = rows.impulse / dt_;
        Ground(body_, hit.slot, hit.arm)
            .bear(hit.normal * force.y, rows.axes.toWorld({force.x, 0, force.z}), body_.stage.pushes);

        const bool isLocked = rows.slides != 0 && rows.brake > rows.friction * rows.impulse.y;
        const float angle =
            body_.state.wheels[i].angle + (isLocked ? 0 : slipOf(i).z * dt_ / body_.own.wheels[i].radius);
        body_.next.wheels[i] = {compressionOf(i), mad(-kFullTurn, floorf(angle / kFullTurn + 0.5F), angle)};
        body_.next.footings[i] = {body_.stage.bodies.id[hit.slot], toFloat3(body_.centre() + hit.arm),
                                  toFloat3(hit.normal), force.y, rows.slides != 0};
    }

    const ControlledBody& body_;
    TyreRows* rows_;
    float dt_;
    AxisLocks locks_;
    Symmetric inverseInertia_;
    Twist velocity_;  ///< At the step's end, without the wheels.
    Twist change_{};
};

}  // namespace scree
