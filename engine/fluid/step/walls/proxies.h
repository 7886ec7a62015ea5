#pragma once

// The fluids move a proxy of each body, and of each point of a deformable, through an interval, and then hand over the
// impulse. A proxy has its owner's mass but none of its constraints, so it ends a little off its owner. It keeps that
// offset and makes up for it in the next interval. It therefore never jumps across a particle, and an owner that is
// held acts on the fluid as a stiff spring would.
//
// A cloth is so light that this spring would be slack. So the particles that touch a point lend it inertia, in both
// solvers, and afterwards get back the momentum that the loan has taken up. A point is also damped toward the
// velocity that it began the interval with, since the exchanges would feed a vibration that is faster than they are.
//
// A body that is far lighter than the particles around it would rattle among them. So it gets their impulses spread
// over a few substeps, which keeps momentum and a steady load as they are.

#include "deformable/step/surface_coupling.h"
#include "fluid/step/walls/buoyancy.h"

namespace scree::fluid {

/// A body's centre of mass and rotation.
struct BodyFrame {
    Vec3 centre;
    Quat rotation;
};

struct alignas(16) BodyProxy {
    static constexpr float kScale = 256;

    u32 slot;
    u32 moves;  ///< If not, it is as fixed as a dormant body.
    BodyFrame frame;
    Twist velocity;  ///< In this substep, before the fluids' impulses.
    Twist own;       ///< The body's, when the interval began.
    Twist steady;    ///< What gravity and fields add in a substep.
    Twist gained;    ///< What the fluids have added in this interval.
    Twist handed;    ///< The change, in SI units, that the bodies' solver repeats in each of its substeps.
    Twist owed;      ///< What the fluids' impulses have yet to add.
    float inverseMass;
    Symmetric inverseInertia;
    AxisLocks locks;
    u32 contacts, isWet;
    u32 wetness;  ///< The mass of the particles that lie on it, in units of 1 / kScale.
    WideSum linear, angular;
    float mostVolume;  ///< That it can displace. It is exact for a box, a ball and a capsule.
    Buoyancy buoyancy;

    /// The share of what is owed that it gets in a substep.
    [[nodiscard]] SCREE_HD float promptness() const {
        return 1 / max(static_cast<float>(wetness) * (1 / (tuning::kMostPromptLoad * kScale)) * inverseMass, 1.0F);
    }
    /// With this substep's impulses.
    [[nodiscard]] SCREE_HD Twist owedNow() const {
        return owed + Twist{locks.travel(linear.get() * inverseMass), locks.turn(inverseInertia * angular.get())};
    }
    [[nodiscard]] SCREE_HD Twist change() const { return owedNow() * promptness(); }
};

struct alignas(16) PointProxy {
    static constexpr float kScale = 0x1p16F;  ///< Of `contacts` and `wetness`.

    Vec3 place;
    float ownInverseMass;
    Vec3 velocity;
    float inverseMass;  ///< With the loan.
    Vec3 own;           ///< The point's velocity when the interval began, with the jolt.
    float loan;
    Vec3 refund;       ///< The momentum that the particles get back from the last interval.
    float neededLoan;  ///< For the load that it has lately borne.
    Vec3 gained;       ///< What the fluids' impulses have added to its velocity in this interval.
    float immersion;   ///< The wet mass, over that and its own together.
    Vec3 jolt;         ///< What new loans have added.
    u32 isWet;
    u32 contacts;  ///< The sum of its weights in them.
    u32 wetness;   ///< The mass of the particles that lie on it.
    WideSum wetMomentum, impulse;

    [[nodiscard]] SCREE_HD float wetMass() const { return static_cast<float>(wetness) * (1 / kScale); }
};

/// A place on a wall.
struct alignas(16) Foot {
    Vec3 lever;  ///< From a body's centre of mass, or the weights of a primitive's points.
    u32 mover;   ///< A primitive, or after those a body's proxy. kNone for a wall that is fixed.
};

struct Proxies {
    BodyCoupling world;
    soft::SurfaceCoupling surfaces;
    List<u32> slots;  ///< Of the bodies that are not dormant.
    BodyProxy* bodies;
    PointProxy* points;
    SolidBuoyancy* solids;  ///< By deformable.

    [[nodiscard]] SCREE_HD u32 firstBodyMover() const { return surfaces.all.primitiveCount; }

    [[nodiscard]] SCREE_HD const soft::Object& objectOf(u32 point) const {
        const soft::DeformableArrays& all = surfaces.all;
        return all.objects[all.primitives[all.primitivesOfPoints[all.rest[point].firstPrimitive]].object];
    }
    [[nodiscard]] SCREE_HD Vec3 originOf(const soft::Object& object) const { return points[object.points.begin].place; }
    /// Null unless the point is free, particles touch it, and it belongs to a solid that has wet faces.
    [[nodiscard]] SCREE_HD SolidBuoyancy* buoyancyOf(u32 point) const {
        if (points[point].contacts == 0 || points[point].inverseMass == 0 ||
            surfaces.all.rest[point].primitiveCount == 0) {
            return nullptr;
        }
        SolidBuoyancy* solid = solids + (&objectOf(point) - surfaces.all.objects);
        return solid->wet.get().y > 0 ? solid : nullptr;
    }

    /// Without this substep's impulses.
    [[nodiscard]] SCREE_HD Vec3 foreseenVelocity(const Foot& foot) const {
        return velocityAt(
            foot, [](const PointProxy& point) { return point.velocity; },
            [](const BodyProxy& body) { return body.velocity; });
    }
    [[nodiscard]] SCREE_HD Vec3 presentVelocity(const Foot& foot) const {
        return velocityAt(
            foot, [](const PointProxy& point) { return mad(point.impulse.get(), point.inverseMass, point.velocity); },
            [](const BodyProxy& body) { return body.velocity + body.change(); });
    }
    /// Without what makes up for the offset, which is no motion of the wall.
    [[nodiscard]] SCREE_HD Vec3 ownVelocity(const Foot& foot) const {
        return velocityAt(
            foot, [](const PointProxy& point) { return point.own + point.gained; },
            [](const BodyProxy& body) { return body.own; });
    }
    /// The velocity that a particle which lies on the wall gets back, in an interval's first substep.
    [[nodiscard]] SCREE_HD Vec3 refundAt(const Foot& foot) const {
        return velocityAt(
            foot,
            [](const PointProxy& point) {
                return point.refund / max(max(point.wetMass(), point.loan / tuning::kMostLoan), 1e-6F);
            },
            [](const BodyProxy&) { return Twist{}; });
    }

    SCREE_HD void touch(const Foot& foot, float wetMass, Vec3 velocity) const {
        visit(
            foot,
            [&](PointProxy& point, float weight) {
                fetchAdd(point.contacts, static_cast<u32>(ceilf(weight * PointProxy::kScale)));
                const auto units = static_cast<u32>(weight * wetMass * PointProxy::kScale);
                fetchAdd(point.wetness, units);
                point.wetMomentum.add(velocity * (static_cast<float>(units) * (1 / PointProxy::kScale)));
            },
            [&](BodyProxy& body) {
                atomicIncrement(body.contacts);
                fetchAdd(body.wetness, static_cast<u32>(wetMass * BodyProxy::kScale));
            });
    }

    /// The speed that a unit impulse gives the wall, if all its contacts give one at once (Tonge et al. 2012).
    [[nodiscard]] SCREE_HD float responseAlong(const Foot& foot, Vec3 normal) const {
        float response = 0;
        visit(
            foot,
            [&](const PointProxy& point, float weight) {
                const float contacts = static_cast<float>(point.contacts) * (1 / PointProxy::kScale);
                response = mad(weight * contacts, point.inverseMass, response);
            },
            [&](const BodyProxy& body) {
                const Vec3 turn = cross(foot.lever, normal);
                response = static_cast<float>(body.contacts) * body.promptness() *
                           (body.inverseMass + dot(turn, body.inverseInertia * turn));
            });
        return response;
    }

    SCREE_HD void push(const Foot& foot, Vec3 impulse) const {
        if (squared(impulse) > 0) {
            visit(
                foot, [&](PointProxy& point, float weight) { point.impulse.add(impulse * weight); },
                [&](BodyProxy& body) {
                    if (body.inverseMass > 0) {
                        body.linear.add(impulse);
                        body.angular.add(cross(foot.lever, impulse));
                    }
                });
        }
    }

private:
    template <class OnPoint, class OnBody>
    SCREE_HD void visit(const Foot& foot, const OnPoint& onPoint, const OnBody& onBody) const {
        if (foot.mover < firstBodyMover()) {
            SCREE_ROLLED
            for (u32 i = 0; i < 3; ++i) {
                if (const float weight = dot(foot.lever, bitsOf(1U << i)); weight > 0) {
                    onPoint(points[surfaces.all.primitives[foot.mover].points[i]], weight);
                }
            }
        } else if (foot.mover != kNone) {
            onBody(bodies[foot.mover - firstBodyMover()]);
        }
    }

    template <class OfPoint, class OfBody>
    [[nodiscard]] SCREE_HD Vec3 velocityAt(const Foot& foot, const OfPoint& ofPoint, const OfBody& ofBody) const {
        Vec3 velocity(0);
        visit(
            foot, [&](const PointProxy& point, float weight) { velocity = mad(ofPoint(point), weight, velocity); },
            [&](const BodyProxy& body) {
                const Twist twist = ofBody(body);
                velocity = twist.linear + cross(twist.angular, foot.lever);
            });
        return velocity;
    }
};

struct ProxyStage : StepStage {
    Proxies proxies;

    [[nodiscard]] SCREE_HD BodyFrame frameOf(const CoupledPose& pose) const {
        return {space().toOffset(pose.origin, pose.offset), pose.rotation};
    }
};

}  // namespace scree::fluid
