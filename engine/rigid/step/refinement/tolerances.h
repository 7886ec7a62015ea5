#pragma once

// When a body is refined, and how far, with the unit and reason of each threshold. demand.h says what refinement is.

#include "exec/portable.h"

namespace scree::tolerance {

/// The most doublings of the substeps.
inline constexpr u32 kMaxLevel = 6;
/// The thresholds of speed fall with the substep by up to this much, which suits a body of a millimetre. A finer
/// substep is for a load or a spin.
inline constexpr float kLeastSpeedScale = 0.125F;
/// Per second: a refined contact removes its overlap no faster than one at the usual substep does. One that had sunk
/// under a load before it was refined would otherwise throw that load.
inline constexpr float kMostRecoveryRate = 77;
/// Share of its half thickness by which a body may fall in a substep, which is about how far it sinks for each weight.
inline constexpr float kSinkShare = 4e-4F;
/// A contact between bodies of at least this mass ratio may give by this share of the thinner one's half thickness,
/// and by no more than kMaxSag metres. One that gives kSpreadingSags times that passes a need for refinement on.
inline constexpr float kSagMassRatio = 8;
inline constexpr float kSagShare = 0.01F;
inline constexpr float kMaxSag = 0.002F;
inline constexpr float kSpreadingSags = 4;
/// Outside a crowd the load counts this many times. Before it is known, it is taken for this many weights of the heavy
/// body, since more may stand on that. A contact that stiffened only after it had sunk would throw its load.
inline constexpr float kSagMargin = 4;
/// The share for a body in a column or a chain, whatever the masses.
inline constexpr float kColumnSagShare = 0.03F;
/// Share of a body's half thickness by which rotation may carry a surface away from its manifold before that is made
/// again. A stout body, whose size is at most kStoutRatio half thicknesses, cannot swing through anything, and is let
/// off kStoutTolerance times as much.
inline constexpr float kRotationErrorShare = 0.05F;
inline constexpr float kStoutRatio = 5;
inline constexpr float kStoutTolerance = 4;
/// Where a body has more than kCrowdContacts contacts, or is stout and has angular damping, such detail is lost anyway.
/// It is then refined only at kCrowdTolerance times the error, and only if it could go through something: if its size
/// is over kSlenderRatio half thicknesses, or the other body is fixed and thin.
inline constexpr float kSlenderRatio = 10;
inline constexpr u32 kCrowdContacts = 4;
inline constexpr float kCrowdTolerance = 16;
/// Radians that a refined body may turn in a substep, and between manifolds, unless its spin changes nothing.
inline constexpr float kSubstepTurn = 0.1F;
inline constexpr float kManifoldTurn = 0.3F;
/// Share of its half thickness that a bouncing body may close between manifolds, and the most manifolds for that reason
/// in a step. Likewise for any refined body's own travel.
inline constexpr float kBounceTravelShare = 0.1F;
inline constexpr float kMostBounceManifolds = 16;
inline constexpr float kMostTravelManifolds = 64;
/// Share of its half thickness by which a body may close on another in a substep, if it has more contacts than that
/// one. Bodies whose half thickness is below kGrainHalfThickness metres pass their rate on to each other, since a blow
/// would crush those beyond the first. Earth's gravity has them all refined anyway.
inline constexpr float kPileUpShare = 0.5F;
inline constexpr float kGrainHalfThickness = 0.025F;
/// Share of its speed that a rolling cone may lose in a second, and the most manifolds in a step for that reason.
inline constexpr float kRollingLoss = 1e-3F;
inline constexpr float kMostRollingManifolds = 256;
/// Radians by which a link of a taut chain may swing on its neighbours in a step, or once it is refined, in a substep.
inline constexpr float kLinkSwing = 0.2F;
/// A body this many times the size of another carries it when it turns. At the second ratio it is a floor or a vessel,
/// whose turning errs the same way in every step, so that no crowd hides it.
inline constexpr float kCarrierSizeRatio = 2;
inline constexpr float kVesselSizeRatio = 4;
/// An impact with at least this restitution is refined, and in a crowd one with the second. A weaker bounce is made at
/// the step's end, which leaves its speed right and its time up to a step late.
inline constexpr float kRefinedRestitution = 0.3F;
inline constexpr float kRefinedCrowdRestitution = 0.8F;
/// The lasting stretch of a joint in the sweep, over its bodies' size, that has it refined; and the share of each step
/// in that running mean, which keeps a single impact from counting.
inline constexpr float kJointStrain = 0.006F;
inline constexpr float kStrainSmoothing = 0.04F;
/// Radians in a step. The sweep slowly damps jointed bodies that turn faster, unless their own damping hides that, up
/// to kMostSweptTurn. A damped mechanism of kLimpBodies or more only flails, and its bodies may turn by kMostLimpTurn.
inline constexpr float kSweptTurn = 0.03F;
inline constexpr float kMostSweptTurn = 1;
inline constexpr u32 kLimpBodies = 6;
inline constexpr float kMostLimpTurn = 3;
/// Radians of a spring's oscillation in a substep, and the most substeps that a spring may ask for in place of one.
inline constexpr float kSpringPhase = 0.1F;
inline constexpr float kMostSpringDivisions = 4;
/// Times the demand that the finest rate meets, at which a body is reported as past the limit.
inline constexpr float kWarningDemand = 16;
/// Steps for which a level outlasts the load that asked for it: this many for each step of the load, up to the most.
/// Each change of level changes how far the contacts give, but a single jolt is over before its level takes effect.
inline constexpr u32 kHoldStepsPerStep = 6;
inline constexpr u32 kMostHoldSteps = 60;
/// Share of sqrt(g half thickness) below which a body's mass may be scaled. That jolts its neighbours a little, so they
/// and it may then move together kStirringFactor times as fast. Outside a heap it may slip at only kRestingSlipShare of
/// that speed.
inline constexpr float kRestingSpeedShare = 0.05F;
inline constexpr float kStirringFactor = 4;
inline constexpr float kRestingSlipShare = 0.01F;

}  // namespace scree::tolerance
