#pragma once

// What a joint demands of its bodies' rates.

#include "rigid/step/refinement/demand.h"
#include "rigid/step/solver/joint.h"

namespace scree {

class JointDemands {
public:
    SCREE_HD JointDemands(const Joint& joint, const BodyArrays& bodies, const StepSettings& settings)
        : joint_(joint), bodies_(bodies), settings_(settings) {}

    /// Returns the joint's new JointState::strain.
    [[nodiscard]] SCREE_HD float raise(Demand* demands, const JointState& state) const {
        const Mechanism mechanism = joint_.mechanism;
        const float perNewton = (inverseMassOf(joint_.a) + inverseMassOf(joint_.b)) * square(settings_.substep);
        const float force = length(state.force);
        // In a sweep, a joint is only as stiff as its lighter body allows.
        const float strainPerNewton = perNewton / (tolerance::kStiffness * joint_.span * tolerance::kJointStrain);
        const float strain = mad(min(force * strainPerNewton, mad(4, state.strain, 6)) - state.strain,
                                 tolerance::kStrainSmoothing, state.strain);
        // The heaviest weight counts before it hangs on the joint, and counts twice, as a sudden load does.
        const float sag = max(strain, 2 * mechanism.heaviest * length(settings_.gravity) * strainPerNewton);
        const float spring = min(joint_.springRate * square(settings_.substep / tolerance::kSpringPhase),
                                 square(tolerance::kMostSpringDivisions));
        const float swing = max(spring, 4 * force * perNewton / joint_.ropeLength);
        const bool isRefined = mechanism.isDirect != 0 && (mechanism.needsDirect != 0 || sag > 1);

        const auto raiseAt = [&](const JointEnd& end) {
            if (end.isDynamic()) {
                Demand& demand = demands[end.slot];
                relaxedStore(demand.isJointed, 1U);
                demand.sag.raise(mechanism.isDirect == 0 && sag > 1 ? sag : 0);
                demand.swing.raise(swing > 1 ? swing : 0);
                demand.manifolds.raise(isRefined || swing > 1 || turnsFast(joint_.a) || turnsFast(joint_.b) ? 1 : 0);
            }
        };
        raiseAt(joint_.a);
        raiseAt(joint_.b);
        return strain;
    }

private:
    [[nodiscard]] SCREE_HD float inverseMassOf(const JointEnd& end) const {
        return end.isDynamic() ? bodies_.inverseMass[end.slot].linear : 0;
    }

    /// See tolerance::kSweptTurn.
    [[nodiscard]] SCREE_HD bool turnsFast(const JointEnd& end) const {
        if (end.slot == kNone) {
            return false;
        }
        const float dt = settings_.timestep;
        const float damping = bodies_.hasExtras(end.slot) ? bodies_.extras[end.slot].angularDamping : 0;
        // A sweep loses the square of a substep's turn in each substep, as a share of the energy.
        const float hidden = 4 * damping * dt * static_cast<float>(settings_.substeps);
        const float allowed = joint_.mechanism.isDirect != 0 ? square(tolerance::kSweptTurn) + hidden : kFar;
        const float turn = squared(bodies_.velocity[end.slot].angular.value * dt);
        return turn > (joint_.mechanism.isLimp != 0 ? square(tolerance::kMostLimpTurn)
                                                    : min(allowed, square(tolerance::kMostSweptTurn)));
    }

    const Joint& joint_;
    const BodyArrays& bodies_;
    const StepSettings& settings_;
};

}  // namespace scree
