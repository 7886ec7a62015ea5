#pragma once

// One substep of a group that has implicit objects, by Houbolt's method (1950). It is of second order, and wipes out
// vibrations that the substep cannot resolve. With e for the last substep's elastic acceleration, the new velocities
// satisfy
//
//   M (v - v0) = h M (g + e / 2) + h f(x + h v, v) / 2 + J^T L(v).
//
// The contacts' impulses L are augmented Lagrangians, so the explicit objects and the bodies that touch are among the
// unknowns. Each of Newton's steps is solved by conjugate gradients with a diagonal preconditioner (Baraff and Witkin,
// "Large Steps in Cloth Simulation", 1998).

#include "deformable/step/solver/contact_solver.h"

namespace scree::soft {

struct alignas(16) PointUnknown {
    Vec3 free;              ///< Its velocity without the new elastic forces and the contacts.
    float inverseDiagonal;  ///< Zero for a pin.
    Vec3 residual;
    float mass;
    Vec3 product;
    float leeway;     ///< The residual that may be left.
    Vec3 start;       ///< Its velocity before the substep.
    float rounding;   ///< The residual that the rounding of its elements' forces may make.
    WideSum impulse;  ///< Over its mass.
};

/// All but `direction` are impulses. `momentum` is the one that would give it that velocity.
struct BodyUnknown {
    Twist taken, residual, product, momentum, direction;
};

struct ContactPenalty {
    Vec3 impulse;
    float normal, tangent;  ///< How the impulse changes with the velocity.
};

struct ImplicitArrays {
    static constexpr u32 kSums = 3;

    PointUnknown* points;
    PointMotion* directions;
    BodyUnknown* bodies;
    ContactPenalty* penalties;
    ExactSum* sums;  ///< Three for each object, of which a group uses its root's.
};

SCREE_HD float dotOf(Twist a, Twist b) {
    return dot(a.linear, b.linear) + dot(a.angular, b.angular);
}

template <class Team>
class ImplicitSolver {
public:
    SCREE_HD ImplicitSolver(const SolverStage& stage, const ImplicitArrays& arrays, Vector* offsets, u32 root,
                            Team& team, Range contacts, float substep)
        : stage_(stage),
          arrays_(arrays),
          offsets_(offsets),
          group_(stage.groups[root]),
          sums_(arrays.sums + std::size_t{ImplicitArrays::kSums} * root),
          team_(team),
          contacts_(contacts),
          substep_(substep) {}

    /// For each of the group's points, once `free` is known.
    SCREE_HD void beginPoint(PointRef point, Vec3 start, Vec3 free) const {
        PointMotion& motion = stage_.all.motions[point.index];
        const Object& object = stage_.all.objects[stage_.objectOf(point.index)];
        const float mass = motion.inverseMass > 0 ? 1 / motion.inverseMass : 0;
        const float stiffness =
            0.5F * substep_ * (substep_ + object.stability.damping) * stage_.all.rest[point.index].stiffness;
        // With this much left, even the softest mode, which has only the mass to resist it, is within the tolerance.
        const float leeway = mass * tuning::kSolveTolerance * substep_;
        const float rounding =
            tuning::kRoundingShare * stiffness * (object.cell / (substep_ + object.stability.damping) + length(start));
        arrays_.points[point.index] = {.free = free,
                                       .inverseDiagonal = mass > 0 ? 1 / (mass + stiffness) : 0,
                                       .mass = mass,
                                       .leeway = leeway,
                                       .start = start,
                                       .rounding = rounding};
        motion.velocity = mad(stage_.all.accelerations[point.index].total, substep_, start);
        setOffset(point);
    }

    /// For each of its proxies, which has been given this impulse as a first guess.
    SCREE_HD void beginBody(u32 proxy, Twist impulse) const { arrays_.bodies[proxy] = {.taken = impulse}; }

    /// `evaluate()` writes the implicit elements' forces at the present velocities.
    template <class Evaluate>
    SCREE_HD void solve(const Evaluate& evaluate) {
        team_.forEach({0, max(contacts_.size(), 1U)}, [&](u32 i) {
            if (i == 0) {
                sums_[0] = {};
            }
            if (i < contacts_.size() && contactAt(i).response != 0) {
                solver().weigh(contactAt(i),
                               [&](u32 k) { return arrays_.points[contactAt(i).key.pointAt(k)].inverseDiagonal; });
            }
        });
        const double tolerance =
            sum([&](PointRef point) { return square(unknown(point).leeway) * unknown(point).inverseDiagonal; },
                [](u32 /*proxy*/) { return 0.0F; });
        const double noise =
            sum([&](PointRef point) { return square(unknown(point).rounding) * unknown(point).inverseDiagonal; },
                [](u32 /*proxy*/) { return 0.0F; });
        bool isLast = false;
        double before = 0;
        SCREE_ROLLED
        for (u32 step = 0;; ++step) {
            evaluate();
            team_.forEach({0, contacts_.size()}, [&](u32 i) { penalise(i); });
            const double residual = findResidual();
            if (isLast || !(residual > tolerance)) {
                break;
            }
            // It is solved about as well as the last step's linear model turned out to be (Eisenstat and Walker, 1996).
            const double progress = step == 0 ? tuning::kFirstProgress : residual / before;
            const double share = residual < noise ? 0 : min(progress * progress, tuning::kMostResidualShare);
            const double aim = max(tolerance, residual * max(share, tuning::kLeastResidualShare));
            const bool isSmall = !(descend(residual, aim) > tolerance * square(tuning::kLastStepTolerances));
            isLast = step + 1 == tuning::kMostNewtonSteps || residual < noise || (isSmall && aim == tolerance);
            before = residual;
        }
        finish();
    }

private:
    [[nodiscard]] SCREE_HD ContactSolver solver() const { return {stage_, substep_}; }
    [[nodiscard]] SCREE_HD u32 contactIndex(u32 i) const { return stage_.members.contacts[contacts_.begin + i]; }
    [[nodiscard]] SCREE_HD Contact& contactAt(u32 i) const { return stage_.contacts[contactIndex(i)]; }
    [[nodiscard]] SCREE_HD PointUnknown& unknown(PointRef point) const { return arrays_.points[point.index]; }
    SCREE_HD static bool isImplicit(u32 integrator) { return integrator == static_cast<u32>(Integrator::Implicit); }

    SCREE_HD void setOffset(PointRef point) const {
        if (isImplicit(point.integrator)) {
            offsets_[point.index] = {stage_.all.motions[point.index].velocity * substep_, 0};
        }
    }

    /// Half the impulse of the forces that its elements have written.
    [[nodiscard]] SCREE_HD Vec3 elasticImpulse(PointRef point) const {
        return isImplicit(point.integrator) ? stage_.all.elements.forceOn(point.index) * (0.5F * substep_) : Vec3(0);
    }

    template <class OnPoint, class OnBody>
    SCREE_HD void forUnknowns(const OnPoint& onPoint, const OnBody& onBody) {
        const u32 points = group_.points.size();
        team_.forEach({0, points + group_.proxies.size()}, [&](u32 i) {
            i < points ? onPoint(stage_.members.points[group_.points.begin + i])
                       : onBody(stage_.members.proxies[group_.proxies.begin + (i - points)]);
        });
    }

    /// The sums take turns, so that one can be cleared while a slow thread still reads another.
    template <class OfPoint, class OfBody>
    SCREE_HD double sum(const OfPoint& ofPoint, const OfBody& ofBody) {
        ExactSum& total = sums_[turn_];
        turn_ = (turn_ + 1) % ImplicitArrays::kSums;
        const u32 first = stage_.members.points[group_.points.begin].index;
        forUnknowns(
            [&](PointRef point) {
                total.add(ofPoint(point));
                if (point.index == first) {
                    sums_[turn_] = {};
                }
            },
            [&](u32 proxy) { total.add(ofBody(proxy)); });
        return total.get();
    }

    SCREE_HD void spread(const Contact& contact, Vec3 impulse) const {
        if (squared(impulse) > 0) {
            ContactSolver::forPoints(contact, [&](u32 i, float weight) {
                const u32 point = contact.key.points[i];
                arrays_.points[point].impulse.add(impulse * (weight * stage_.all.motions[point].inverseMass));
            });
            if (Proxy* proxy = solver().movedBy(contact)) {
                proxy->receive(-impulse, contact.arm, false);
            }
        }
    }

    /// Sliding friction gets the slope of its secant, with which Newton's steps do not jump back and forth.
    SCREE_HD void penalise(u32 i) const {
        const Contact& contact = contactAt(i);
        ContactPenalty penalty{Vec3(0), 0, 0};
        if (contact.response != 0) {
            const Vec3 wanted = solver().wantedImpulse(
                contact, solver().velocityOf(contact, contact.key.gather(stage_.all.motions)), tuning::kPenalty);
            penalty = {ContactSolver::withinCone(contact, wanted), 0, tuning::kPenalty / contact.tangentResponse};
            if (contact.key.kind != ContactKind::BodyAnchor) {
                const float load = max(dot(wanted, contact.normal), 0.0F);
                penalty.normal = load > 0 ? tuning::kPenalty / contact.response : 0;
                penalty.tangent *=
                    min(contact.friction * load / max(length(perpendicular(wanted, contact.normal)), 1e-30F), 1.0F);
            }
            spread(contact, penalty.impulse);
        }
        arrays_.penalties[contactIndex(i)] = penalty;
    }

    SCREE_HD void multiplyContact(u32 i) const {
        const ContactPenalty penalty = arrays_.penalties[contactIndex(i)];
        if (penalty.normal + penalty.tangent > 0) {
            const Contact contact = loadWide(contactAt(i));
            const Vec3 rate = ContactSolver::rateOf(contact, contact.key.gather(arrays_.directions),
                                                    [&](u32 proxy) { return arrays_.bodies[proxy].direction; });
            const Vec3 along = contact.key.kind == ContactKind::BodyAnchor ? Vec3(0) : contact.normal;
            spread(contact, mad(along, (penalty.normal - penalty.tangent) * dot(along, rate), rate * penalty.tangent));
        }
    }

    /// Returns its product with the preconditioned residual.
    SCREE_HD double findResidual() {
        return sum(
            [&](PointRef point) {
                PointUnknown& own = unknown(point);
                const Vec3 lacking = own.free - stage_.all.motions[point.index].velocity + own.impulse.take();
                own.residual = mad(lacking, own.mass, elasticImpulse(point));
                return squared(own.residual) * own.inverseDiagonal;
            },
            [&](u32 proxy) {
                BodyUnknown& own = arrays_.bodies[proxy];
                own.residual = stage_.proxies[proxy].takeImpulse(false) - own.taken;
                return dotOf(own.residual, stage_.proxies[proxy].responseTo(own.residual));
            });
    }

    /// One of Newton's steps. Returns its length, squared, as the matrix measures it.
    SCREE_HD double descend(double residual, double tolerance) {
        double gained = 0;
        float kept = 0;
        SCREE_ROLLED
        for (u32 step = 0; step < tuning::kMostGradientSteps && residual > tolerance; ++step) {
            turnDirection(kept);
            const double curvature = multiply();
            if (!(curvature > 0)) {
                break;
            }
            const double stride = residual / curvature;
            const double next = advance(static_cast<float>(stride));
            gained += stride * residual;
            kept = static_cast<float>(next / residual);
            residual = next;
        }
        team_.forEach(group_.points, [&](u32 i) { setOffset(stage_.members.points[i]); });
        return gained;
    }

    SCREE_HD void turnDirection(float kept) {
        forUnknowns(
            [&](PointRef point) {
                Vec3& direction = arrays_.directions[point.index].velocity;
                direction =
                    mad(unknown(point).residual, unknown(point).inverseDiagonal, kept > 0 ? direction * kept : Vec3(0));
            },
            [&](u32 proxy) {
                BodyUnknown& own = arrays_.bodies[proxy];
                own.momentum = own.residual + own.momentum * kept;
                own.direction = stage_.proxies[proxy].responseTo(own.momentum);
            });
    }

    SCREE_HD double multiply() {
        const u32 elements = group_.elements.size();
        team_.forEach({0, elements + contacts_.size()}, [&](u32 i) {
            if (i >= elements) {
                multiplyContact(i - elements);
            } else if (const ElementRef ref = stage_.members.elements[group_.elements.begin + i];
                       isImplicit(ref.integrator)) {
                stage_.all.elements.multiply(ref, {stage_.all.positions, offsets_, arrays_.directions, substep_, 1});
            }
        });
        return sum(
            [&](PointRef point) {
                PointUnknown& own = unknown(point);
                const Vec3 direction = arrays_.directions[point.index].velocity;
                own.product = mad(direction + own.impulse.take(), own.mass, -elasticImpulse(point));
                return dot(direction, own.product);
            },
            [&](u32 proxy) {
                BodyUnknown& own = arrays_.bodies[proxy];
                own.product = own.momentum + stage_.proxies[proxy].takeImpulse(false);
                return dotOf(own.direction, own.product);
            });
    }

    SCREE_HD double advance(float stride) {
        return sum(
            [&](PointRef point) {
                PointUnknown& own = unknown(point);
                Vec3& velocity = stage_.all.motions[point.index].velocity;
                velocity = mad(arrays_.directions[point.index].velocity, stride, velocity);
                own.residual = mad(own.product, -stride, own.residual);
                return squared(own.residual) * own.inverseDiagonal;
            },
            [&](u32 index) {
                BodyUnknown& own = arrays_.bodies[index];
                Proxy& proxy = stage_.proxies[index];
                proxy.velocity = proxy.velocity + own.direction * stride;
                proxy.changed = proxy.changed + own.direction * stride;
                own.taken = own.taken + own.momentum * stride;
                own.residual = own.residual - own.product * stride;
                return dotOf(own.residual, proxy.responseTo(own.residual));
            });
    }

    SCREE_HD void finish() {
        const u32 points = group_.points.size();
        team_.forEach({0, points + contacts_.size()}, [&](u32 i) {
            if (i >= points) {
                contactAt(i - points).impulse = arrays_.penalties[contactIndex(i - points)].impulse;
                return;
            }
            const PointRef point = stage_.members.points[group_.points.begin + i];
            const PointMotion motion = stage_.all.motions[point.index];
            PastAcceleration& past = stage_.all.accelerations[point.index];
            // Less the residual, it is what the point has really had, which stays in bounds if the solve has not
            // converged.
            past.elastic = mad(elasticImpulse(point) - unknown(point).residual, motion.inverseMass / substep_,
                               past.elastic * 0.5F);
            past.total = (motion.velocity - unknown(point).start) / substep_;
            if (isImplicit(point.integrator)) {
                offsets_[point.index] = {Vec3(0), 0};
            }
        });
    }

    const SolverStage& stage_;
    const ImplicitArrays& arrays_;
    Vector* offsets_;
    const Group& group_;
    ExactSum* sums_;
    Team& team_;
    Range contacts_;
    float substep_;
    u32 turn_ = 0;
};

}  // namespace scree::soft
