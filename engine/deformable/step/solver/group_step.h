#pragma once

// The order of a group's work in one of the world's substeps. Every thread of its team runs this, and each call on the
// team ends in a barrier.

#include "deformable/step/solver/implicit_solver.h"
#include "deformable/step/solver/proxies.h"
#include "deformable/step/solver/wall_solver.h"
#include "deformable/step/surroundings.h"

namespace scree::soft {

/// A point between the stages of the classical Runge-Kutta method.
struct RungeKuttaSums {
    Vec3 startVelocity;
    Vec3 steady;  ///< The acceleration from outside and from the contacts' warm start.
    Vec3 velocities, accelerations;
};

struct GroupStage : SolverStage {
    const u32 *large, *small;
    Vector* offsets;  ///< See ElementInput. After RK4: what its path has beyond its new velocity.
    RungeKuttaSums* rungeKutta;
    ImplicitArrays implicit;
    bool hasPressure;
};

/// Without kGeneral it knows only explicit Euler, and takes far fewer registers.
template <bool kGeneral, class Team>
class GroupStep {
public:
    SCREE_HD GroupStep(const GroupStage& stage, u32 root, Team& team)
        : stage_(stage), root_(root), group_(stage.groups[root]), team_(team) {}

    SCREE_HD void run() {
        contacts_ = {group_.contacts.begin, group_.contacts.begin + group_.contactCount};
        const bool isAwake = begin();
        substeps_ = isAwake ? relaxedLoad(group_.substeps) : 0;
        length_ = isAwake ? stage_.settings().substep / static_cast<float>(substeps_) : 1;
        SCREE_ROLLED
        for (substep_ = 0; substep_ < substeps_; ++substep_) {
            accelerate();
            bool isLast = false;
            SCREE_ROLLED
            for (u32 pass = contacts_.size() > 0 ? 0 : tuning::kMostContactPasses; !isLast; ++pass) {
                isLast = relax(pass);
                collect(pass, isLast);
            }
        }
        team_.forEach(isAwake ? Range{} : points_,
                      [&](u32 i) { stage_.all.motions[stage_.members.points[i].index].velocity = Vec3(0); });
        finish();
    }

private:
    [[nodiscard]] SCREE_HD ContactSolver solver() const { return {stage_, length_}; }
    [[nodiscard]] SCREE_HD ImplicitSolver<Team> implicit() const {
        return {stage_, stage_.implicit, stage_.offsets, root_, team_, contacts_, length_};
    }
    [[nodiscard]] SCREE_HD Contact& contactAt(u32 i) const { return stage_.contacts[stage_.members.contacts[i]]; }
    [[nodiscard]] SCREE_HD u32 proxyAt(u32 i) const { return stage_.members.proxies[group_.proxies.begin + i]; }
    [[nodiscard]] SCREE_HD bool uses(Integrator integrator) const {
        return kGeneral && (group_.integrators >> static_cast<u32>(integrator) & 1U) != 0;
    }

    /// Returns whether it is awake.
    SCREE_HD bool begin() {
        const u32 objects = group_.objects.size();
        return team_.any({0, objects + proxyCount_}, [&](u32 i) {
            if (i >= objects) {
                Proxy& proxy = stage_.proxies[proxyAt(i - objects)];
                beginProxy(proxy, stage_.world);
                return proxy.inverseMass > 0;
            }
            const u32 index = stage_.members.objects[group_.objects.begin + i];
            ObjectState& state = stage_.all.states[index];
            const float volume =
                abs(static_cast<float>(stage_.work[index].volumeSum)) / SurroundingsStage::kVolumeScale;
            stage_.work[index].volumeSum = 0;
            state.pressure = state.hasTorn != 0 ? 0 : stage_.all.objects[index].pressure / max(volume, 1.0F);
            fetchMax(group_.substeps, stage_.substepsOf(index, state.stiffening, contacts_.size() > 0));
            return stage_.isRestless(index);
        });
    }

    /// Writes the forces of the elements whose integrators have a bit in `integrators`. With `beginsContacts` those
    /// are begun beside them.
    SCREE_HD void evaluate(u32 integrators, bool beginsContacts) {
        const u32 elements = elements_.size();
        team_.forEach({0, elements + (beginsContacts ? contacts_.size() : 0)}, [&](u32 i) {
            if (i >= elements) {
                return solver().begin(contactAt(contacts_.begin + (i - elements)), substep_ == 0,
                                      !uses(Integrator::Implicit));
            }
            const ElementRef ref = stage_.members.elements[elements_.begin + i];
            if (kGeneral && (integrators >> ref.integrator & 1U) == 0) {
                return;
            }
            stage_.all.elements.evaluate(
                ref, ForceInput{stage_.all.positions, kGeneral ? stage_.offsets : nullptr, stage_.all.motions},
                [&](u32 point) { return stage_.hasPressure ? stage_.all.states[stage_.objectOf(point)].pressure : 0; },
                beginsContacts && substep_ + 1 == substeps_,
                [&](u32 object, float times) {
                    AtomicMaximum& most = stage_.work[object].stiffening;
                    if (times > max(AtomicMaximum{relaxedLoad(most.bits)}.get(), 1.0F)) {
                        most.raise(times);
                    }
                });
        });
    }

    SCREE_HD static u32 bitOf(Integrator integrator) { return 1U << static_cast<u32>(integrator); }

    SCREE_HD void accelerate() {
        const u32 points = points_.size();
        const u32 stages = uses(Integrator::Rk4) ? 4 : 1;
        SCREE_ROLLED
        for (u32 stage = 0; stage < stages; ++stage) {
            evaluate(bitOf(Integrator::Rk4) | (stage == 0 ? bitOf(Integrator::ExplicitEuler) : 0), stage == 0);
            team_.forEach({0, points + (stage == 0 ? proxyCount_ : 0)}, [&](u32 i) {
                if (i < points) {
                    return acceleratePoint(stage_.members.points[points_.begin + i], stage);
                }
                const Twist impulse = accelerateProxy(stage_.proxies[proxyAt(i - points)], stage_.world, substep_,
                                                      substeps_, stage_.done == 0);
                if (uses(Integrator::Implicit)) {
                    implicit().beginBody(proxyAt(i - points), impulse);
                }
            });
        }
        if constexpr (kGeneral) {
            if (uses(Integrator::Implicit)) {
                implicit().solve([&] { evaluate(bitOf(Integrator::Implicit), false); });
            }
        }
    }

    SCREE_HD void acceleratePoint(PointRef point, u32 stage) const {
        const auto integrator = kGeneral ? static_cast<Integrator>(point.integrator) : Integrator::ExplicitEuler;
        if (stage > 0 && integrator != Integrator::Rk4) {
            return;
        }
        const PointMotion motion = loadWide(stage_.all.motions[point.index]);
        const Vector external = loadWide(stage_.external[point.index]);
        const PackedSum sum = loadWide(stage_.sums[point.index]);
        const Vec3 elastic = integrator == Integrator::Implicit
                                 ? stage_.all.accelerations[point.index].elastic * 0.5F
                                 : stage_.all.elements.forceOn(point.index) * motion.inverseMass;
        const Vec3 acceleration = mad(motion.velocity, -min(external.extra, 1 / length_), elastic);
        Vec3 steady(0);
        bool isPressed = false;
        if (stage == 0) {
            const PackedSum::Total warm = stage_.sums[point.index].take(sum);
            stage_.shares[point.index] = warm.weight;
            isPressed = warm.weight > 0 && integrator == Integrator::ExplicitEuler;
            steady = select(motion.inverseMass > 0, mad(warm.value, 1 / length_, external.value), Vec3(0));
        }
        Vec3 start = motion.velocity;
        const Vec3 velocity = integrator == Integrator::Rk4 ? takeStage(point.index, stage, steady, acceleration, start)
                                                            : mad(acceleration + steady, length_, start);
        PointMotion next{velocity, motion.inverseMass};
        // Where a load has not been repeated, the wall's answer to it would throw the point at what lies on it.
        if (isPressed && stage_.all.histories[point.index].borrowed > 0 && stage_.firstWall[point.index] != kNone) {
            WallSolver(stage_, length_, stage_.firstWall[point.index]).solve(next);
        }
        storeWide(stage_.all.motions[point.index], next);
        if constexpr (kGeneral) {
            if (uses(Integrator::Implicit) && (integrator != Integrator::Rk4 || stage == 3)) {
                implicit().beginPoint(point, start, velocity);
            }
        }
    }

    /// Returns the velocity for the next stage, or the new one. `velocity` is this stage's, and becomes the first's.
    SCREE_HD Vec3 takeStage(u32 point, u32 stage, Vec3 steady, Vec3 acceleration, Vec3& velocity) const {
        RungeKuttaSums sums =
            stage == 0 ? RungeKuttaSums{velocity, steady, Vec3(0), Vec3(0)} : stage_.rungeKutta[point];
        const float weight = stage == 0 || stage == 3 ? 1.0F / 6 : 1.0F / 3;
        const float ahead = stage < 2 ? 0.5F * length_ : length_;
        acceleration += sums.steady;
        sums.velocities = mad(velocity, weight, sums.velocities);
        sums.accelerations = mad(acceleration, weight, sums.accelerations);
        stage_.rungeKutta[point] = sums;
        const Vec3 next = mad(select(stage < 3, acceleration, sums.accelerations), ahead, sums.startVelocity);
        const Vec3 course = select(stage < 3, velocity, sums.velocities - next);
        // Contacts are solved only after the last stage. A point that has any may be held, so it coasts until then.
        const bool coasts = stage_.shares[point] > 0 || stage_.firstWall[point] != kNone;
        stage_.offsets[point] = {select(coasts && stage == 3, Vec3(0), course * ahead), 0};
        velocity = sums.startVelocity;
        return select(coasts && stage < 3, velocity, next);
    }

    /// Returns whether it is the last pass.
    SCREE_HD bool relax(u32 pass) {
        const auto relaxOne = [&](u32 i) { return solver().relax(contactAt(i), pass); };
        if (pass + 1 < tuning::kContactPasses) {
            team_.forEach(contacts_, relaxOne);
            return false;
        }
        return pass == tuning::kMostContactPasses || !team_.any(contacts_, relaxOne);
    }

    /// Applies what a pass over the contacts has summed.
    SCREE_HD void collect(u32 pass, bool moves) {
        const u32 points = points_.size();
        team_.forEach({0, points + proxyCount_}, [&](u32 i) {
            if (i >= points) {
                Proxy& proxy = stage_.proxies[proxyAt(i - points)];
                applyImpulses(proxy);
                return moves ? moveProxy(proxy, length_) : void();
            }
            const u32 point = stage_.members.points[points_.begin + i].index;
            collectPoint(point, pass, moves);
        });
    }

    SCREE_HD void collectPoint(u32 point, u32 pass, bool moves) const {
        PointMotion motion = loadWide(stage_.all.motions[point]);
        const PackedSum sum = loadWide(stage_.sums[point]);
        const PackedSum shifts = moves ? loadWide(stage_.shifts[point]) : PackedSum{};
        Position position = moves ? loadWide(stage_.all.positions[point]) : Position{};
        const u32 firstWall = stage_.firstWall[point];
        // After the first pass the walls' warm start will do, except under a heavy load.
        const bool isDue = pass > 0 || stage_.all.histories[point].borrowed > 0;
        const bool hasWalls = isDue && firstWall != kNone && motion.inverseMass > 0;
        const WallSolver walls(stage_, length_, firstWall);
        motion.velocity += stage_.sums[point].take(sum).value;
        if (hasWalls) {
            stage_.tracks[point].wallVelocity = walls.solve(motion);
        }
        storeWide(stage_.all.motions[point], motion);
        if (!moves) {
            return;
        }
        const Vec3 shift = stage_.shifts[point].take(shifts).value;
        Vec3 step = (motion.velocity + (hasWalls ? walls.steer(motion.velocity, shift) : shift)) * length_;
        if constexpr (kGeneral) {
            step += stage_.offsets[point].value;
            stage_.offsets[point] = {Vec3(0), 0};
        }
        position.moveBy(step);
        storeWide(stage_.all.positions[point], position);
    }

    SCREE_HD void finish() {
        const u32 objects = group_.objects.size();
        const u32 others = objects + proxyCount_;
        team_.forEach({0, others + contacts_.size()}, [&](u32 i) {
            if (i == 0) {
                group_.contactCount = group_.substeps = 0;
            }
            if (i >= others) {
                const u32 index = stage_.members.contacts[contacts_.begin + (i - others)];
                const Contact contact = loadWide(stage_.contacts[index]);
                storeWide(stage_.cache[index],
                          {contact.key, contact.normal, contact.impulse / length_, contact.opening});
                if (substeps_ > 0 && !uses(Integrator::Implicit)) {
                    noteBurdens(stage_, contact);
                }
            } else if (i >= objects) {
                finishProxy(stage_.proxies[proxyAt(i - objects)], stage_.world);
            } else if (substeps_ > 0) {
                finishObject(stage_.members.objects[group_.objects.begin + i]);
            }
        });
    }

    /// A stiffening that is rising is taken to go on rising.
    SCREE_HD void finishObject(u32 index) const {
        ObjectState& state = stage_.all.states[index];
        const float measured = min(stage_.work[index].stiffening.get(), tuning::kMostStiffening);
        stage_.work[index].stiffening = {};
        state.stiffening = max(max(mad(measured - state.stiffening, 0.5F, measured), measured),
                               mad(1 - state.stiffening, tuning::kStiffeningDecay, state.stiffening));
        state.substeps += substeps_;
    }

    const GroupStage& stage_;
    u32 root_;
    Group& group_;
    Team& team_;
    // Copies, since each phase would otherwise begin by waiting for them.
    Range points_ = group_.points, elements_ = group_.elements;
    u32 proxyCount_ = group_.proxies.size();
    Range contacts_{};
    u32 substeps_ = 0, substep_ = 0;
    float length_ = 0;  ///< Of a substep.
};

/// For each group.
template <bool kGeneral>
struct StepGroups : GroupStage {
    static constexpr const char* kName = "step deformables";
    static constexpr u32 kMinBlocks = kGeneral ? 2 : 4;

    template <class Team>
    SCREE_HD void operator()(u32 group, Team& team) const {
        GroupStep<kGeneral, Team>(*this, team.isWhole() ? large[group] : small[group], team).run();
    }
};

}  // namespace scree::soft
